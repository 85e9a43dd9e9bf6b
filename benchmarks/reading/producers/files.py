"""The benchmark's PDFs and their true body paragraphs, typeset once and kept in the cache."""

import json
import random
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.reading import layouts
from benchmarks.reading.essays import Essay, body_of
from benchmarks.reading.producers import latex, pandoc, web
from benchmarks.reading.producers.papers import plain, random_paper
from training.datasets import CACHE

PRODUCERS = (
    "pdflatex",
    "xelatex",
    "libreoffice",
    "libreoffice-tagged",
    "chromium",
    "chromium-tagged",
    "pandoc-latex",
    "pandoc-docx",
)
HELD_OUT_PRODUCERS = ("pandoc-groff",)
_TAGGED = 'pdf:writer_pdf_Export:{"UseTaggedPDF":{"type":"boolean","value":"true"}}'

Job = tuple[Path, Essay, random.Random]


def typeset_files(producer: str, count: int, held_out: bool) -> Iterator[tuple[Path, list[str]]]:
    """Held-out files have other authors, and classes, fonts and columns of their own."""
    part = "held-out" if held_out else "development"
    folder = CACHE / "typeset" / part / producer
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{number}.pdf" for number in range(count)]
    with tempfile.TemporaryDirectory() as scratch:
        jobs = []
        for path in paths:
            if not path.exists():
                chance = random.Random(f"{part} {producer} {path.stem}")
                paper = random_paper(chance, "dev" if held_out else "train")
                path.with_suffix(".json").write_text(json.dumps(body_of(plain(paper))))
                jobs.append((Path(scratch, path.name), paper, chance))
        try:
            if jobs:
                _typeset(producer, jobs, held_out)
        finally:
            for made, _, _ in jobs:
                if made.exists():
                    shutil.move(made, folder)
    return ((path, json.loads(path.with_suffix(".json").read_text())) for path in paths)


def _typeset(producer: str, jobs: list[Job], held_out: bool) -> None:
    program, _, variant = producer.partition("-")
    folder = jobs[0][0].parent
    if program == "libreoffice":
        documents = {
            path.stem: (paper, _office_layout(chance, held_out)) for path, paper, chance in jobs
        }
        layouts.save(documents, [_TAGGED if variant else "pdf"], folder)
    elif program == "chromium":
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            for path, paper, chance in jobs:
                web.print_page(paper, chance, path, tab, bool(variant), held_out)
    elif variant == "docx":
        for path, paper, chance in jobs:
            pandoc.convert(paper, chance, path.with_suffix(".docx"), None)
        layouts.convert(sorted(folder.glob("*.docx")), "pdf", folder)
    else:
        for path, paper, chance in jobs:
            if program == "pandoc":
                pandoc.convert(paper, chance, path, "pdfroff" if variant == "groff" else "pdflatex")
            else:
                latex.typeset(paper, chance, path, program, held_out)


def _office_layout(chance: random.Random, held_out: bool) -> layouts.Layout:
    layout = replace(
        layouts.random_layout(chance),
        font=chance.choice(["Liberation Serif", "Liberation Sans", "Carlito", "DejaVu Serif"]),
        ruled=chance.random() < 0.7,
        line_numbers=chance.choice([0] * 8 + [1, 5]),
        drop_cap=chance.random() < 0.15,
        picture_side=chance.choice(["left", "right"]),
    )
    if chance.random() < 0.3:
        layout = replace(layout, header=layouts.CHAPTER)
    if held_out:
        wide = layout.page[0] > layout.page[1]
        font = chance.choice(["Caladea", "DejaVu Sans", "Liberation Mono", "Liberation Serif"])
        layout = replace(layout, font=font, columns=3 if wide else layout.columns)
    return layout
