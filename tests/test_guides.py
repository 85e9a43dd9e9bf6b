"""The manual's examples, run as a reader would run them, beside a copy of `examples/`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))


def blocks(guide):
    tokens = MarkdownIt().parse(guide.read_text(encoding="utf-8"))
    return [(token.info, token.content) for token in tokens if token.type == "fence"]


def commands(block):
    """Each command after a `$ `, with the lines shown beneath it."""
    for entry in f"\n{block}".replace("\\\n", "").split("\n$ ")[1:]:
        command, *shown = entry.splitlines()
        yield command, shown


def runnable(page):
    return [(kind, code) for kind, code in blocks(page) if kind in ("console", "python")]


# The example in formats.md is of a file that does not ship.
PAGES = [p for p in sorted(ROOT.glob("docs/*.md")) if runnable(p) and p.stem != "formats"]


@pytest.mark.parametrize("guide", GUIDES + PAGES, ids=lambda guide: guide.stem)
def test_every_example_runs_and_prints_the_lines_shown(guide, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("COLUMNS", "80")
    examples = runnable(guide)
    assert examples
    namespace = {"__name__": "__main__"}
    for kind, code in examples:
        if kind == "python":
            exec(compile(code, guide.name, "exec"), namespace)
            continue
        for command, shown in commands(code):
            run = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
            assert run.returncode == 0, f"{command}\n{run.stderr}"
            printed = " ".join((run.stdout + run.stderr).split())
            for line in shown:
                assert line.strip() in ("…", "...") or " ".join(line.split()) in printed, command


def test_there_is_a_guide_for_each_kind_of_reader():
    readers = {"teacher", "officer", "editor", "scholar", "researcher"}
    assert {guide.stem for guide in GUIDES} >= readers


def test_the_readme_shows_what_its_first_command_prints(cli, monkeypatch):
    (_, command), (_, shown), *_ = blocks(ROOT / "README.md")
    monkeypatch.chdir(ROOT)
    printed = cli(*command.partition(".venv/bin/handshift ")[2].split()).out
    lines = [line for line in shown.splitlines() if line != "…"]
    assert lines
    assert [line for line in map(str.rstrip, printed.splitlines()) if line in lines] == lines
