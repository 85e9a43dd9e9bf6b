"""`handshift pan style`: solve PAN's style change problems."""

from pathlib import Path
from typing import Annotated

import typer

from handshift.cli import style_options as options
from handshift.cli.output import complain
from handshift.errors import HandshiftError
from handshift.outputs import check_outputs
from handshift.style.settings import DEFAULT_RATE

app = typer.Typer(add_completion=False)


@app.command()
def style(
    problems: Annotated[
        Path, typer.Option("-i", "--input", metavar="DIR", help="A folder of problem-N.txt files.")
    ],
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="OUT", help="The folder for the solutions.")
    ],
    method: options.MethodOption = options.MethodName.learned,
    expect: options.ExpectOption = options.Expectation.any,
    author_count: options.AuthorCountOption = None,
    false_alarm_rate: options.RateOption = DEFAULT_RATE,
    model: options.ModelOption = None,
    everything: options.EverythingOption = False,
) -> None:
    """Give every line of each style change problem an author."""
    from handshift.api.find_authors import label_units
    from handshift.corpora import style_layout as layout
    from handshift.corpora.storage import CorpusFiles

    settings = options.style_settings(
        method, expect, author_count, false_alarm_rate, model, everything
    )
    files = CorpusFiles(problems, follow_links=True)
    numbers = layout.required_numbers(files, layout.PROBLEM)
    solutions = (output / layout.SOLUTION.format(number) for number in numbers)
    check_outputs(((each, layout.SOLUTION_FILE) for each in solutions), [problems, model])
    solved = 0
    for number in numbers:
        try:
            units = layout.read_problem(files, number).units
            authors = label_units(
                units, settings, model, str(problems / layout.PROBLEM.format(number))
            )
        except HandshiftError as error:
            complain(error)
            continue
        layout.write_solution(output, number, authors)
        solved += 1
    complain(f"Wrote {solved} of {len(numbers)} solutions to {output}.")
    raise typer.Exit(int(solved < len(numbers)))
