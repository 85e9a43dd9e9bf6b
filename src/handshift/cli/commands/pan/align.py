"""`handshift pan align`: PAN's text alignment task."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import typer

from handshift.cli.exclusions import NoReworded

app = typer.Typer(add_completion=False)
_KEPT_TEXTS = 64


@app.command()
def align(
    corpus: Annotated[
        Path,
        typer.Option(
            "-i", "--input", metavar="CORPUS", help="A folder or zip with pairs, src/ and susp/."
        ),
    ],
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="OUT", help="The folder for the XML files.")
    ],
    no_reworded: NoReworded = False,
) -> None:
    """Find reused passages in every pair of a corpus, and write PAN's detection XML."""
    from rich.progress import track

    from handshift.cli.output import complain
    from handshift.corpora.alignment_layout import (
        DETECTIONS_FILE,
        AlignmentCorpus,
        detections_xml,
    )
    from handshift.errors import HandshiftError
    from handshift.outputs import Job, check_outputs
    from handshift.report.terminal import console
    from handshift.reuse.locate.alignment import locate
    from handshift.reuse.locate.spans import whole_passages
    from handshift.reuse.matching.prepared import Prepared

    texts = AlignmentCorpus(corpus, follow_links=True)
    # An annotation without a case looks like an empty detection, but lies in a numbered folder.
    truths = (corpus / name for name in texts.annotation_files() if re.match(r"\d\d-", name))
    detections = ((output / pair.xml_name, DETECTIONS_FILE) for pair in texts.pairs())
    outputs = check_outputs(detections, truths, Job("pan align", [corpus]), folder=output)
    source = lru_cache(_KEPT_TEXTS)(lambda name: Prepared(texts.source_text(name)))
    suspicious = lru_cache(1)(lambda name: Prepared(texts.suspicious_text(name)))
    progress = console(stderr=True)
    problems: set[str] = set()
    for pair in track(
        sorted(texts.pairs()), "Aligning", console=progress, transient=True,
        disable=not progress.is_terminal,
    ):  # fmt: skip
        try:
            matches = locate(
                source(pair.source), suspicious(pair.suspicious), reworded=not no_reworded
            )
        except HandshiftError as error:
            if str(error) not in problems:
                complain(error)
            problems.add(str(error))
        else:
            outputs.write(output / pair.xml_name, detections_xml(pair, whole_passages(matches)))
    if problems:
        raise typer.Exit(1)
