"""`handshift pan align`: PAN's text alignment task."""

import re
from pathlib import Path
from typing import Annotated

import typer

from handshift.cli.exclusions import NoReworded

app = typer.Typer(add_completion=False)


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
    from handshift.corpora.batches import in_order_of_use, prepared_batches
    from handshift.errors import HandshiftError
    from handshift.outputs import Job, check_outputs
    from handshift.report.terminal import console
    from handshift.reuse.locate.alignment import locate_all
    from handshift.reuse.locate.spans import whole_passages

    texts = AlignmentCorpus(corpus, follow_links=True)
    # An annotation without a case looks like an empty detection, but lies in a numbered folder.
    truths = (corpus / name for name in texts.annotation_files() if re.match(r"\d\d-", name))
    paths = {pair: output / pair.xml_name for pair in texts.pairs()}
    detections = ((path, DETECTIONS_FILE) for path in paths.values())
    outputs = check_outputs(detections, truths, Job("pan align", [corpus]), folder=output)
    problems: set[str] = set()

    def refused(error: HandshiftError) -> None:
        if str(error) not in problems:
            complain(error)
        problems.add(str(error))

    progress = console(stderr=True)
    pairs = track(
        in_order_of_use(paths), "Aligning", console=progress, transient=True,
        disable=not progress.is_terminal,
    )  # fmt: skip
    for batch in prepared_batches(texts, pairs, refused):
        found = locate_all(list(batch.values()), reworded=not no_reworded)
        files = map(detections_xml, batch, map(whole_passages, found))
        outputs.write_all(dict(zip(map(paths.__getitem__, batch), files, strict=True)))
    if problems:
        raise typer.Exit(1)
