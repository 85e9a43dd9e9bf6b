"""`handshift train`: adapt the style method to labelled problems."""

from pathlib import Path
from typing import Annotated

import typer

from handshift.cli.output import complain
from handshift.outputs import check_outputs

app = typer.Typer(add_completion=False)


@app.command()
def train(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="problem-N.txt files with truth-problem-N.json.")
    ],
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="MODEL", help="The model file to write.")
    ],
) -> None:
    """Fit a model to labelled problems in PAN's layout, for use with --model."""
    from handshift.corpora.style_layout import read_labelled
    from handshift.models.archive import save_arrays
    from handshift.report.progress_bars import progress_bars
    from handshift.report.terminal import printable
    from handshift.style.adaptation import FEWEST_OF_A_KIND, adapt
    from handshift.style.adapted import FORMAT, MODEL_FILE

    check_outputs([(output, MODEL_FILE)], [folder])
    labelled, misfits = read_labelled(folder)
    if misfits:
        complain(
            f"{folder}: left out {len(misfits)} problem(s) whose labels do not match their lines, "
            f"such as problem-{misfits[0]}.txt. `handshift audit` lists them."
        )
    problems = [(problem.units, labels.changes) for problem, labels in labelled]
    with progress_bars() as track:
        model, score = adapt(problems, str(folder), track)
    save_arrays(output, *FORMAT, model)
    print(f"Wrote {printable(output)} from {len(problems):,} problems.")
    print(f"Macro F1, cross-validated on them: {score:.3f}")
    if "verdict_weights" not in model:
        print(
            f"Fewer than {FEWEST_OF_A_KIND} have one author, so the model gives no probability,\n"
            "and no false-alarm rate applies."
        )
