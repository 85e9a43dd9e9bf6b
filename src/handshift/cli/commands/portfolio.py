"""`handshift portfolio`: did one hand write all of this person's works?"""

from pathlib import Path
from typing import Annotated

import typer

from handshift.cli.documents import Encoding, Page
from handshift.cli.known_writing import read_known
from handshift.cli.output import print_result
from handshift.cli.path_lists import PathListCommand
from handshift.defaults import STYLE_RATE
from handshift.outputs import PAGE, Job, check_outputs

app = typer.Typer(add_completion=False)


@app.command(cls=PathListCommand)
def portfolio(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="Files or folders that one person handed in."),
    ],
    supervised: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH...", help="Work that the person was seen to write."),
    ] = None,
    population: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH...", help="Other people's writing on the same tasks."),
    ] = None,
    false_alarm_rate: Annotated[
        float,
        typer.Option(metavar="RATE", help="The share of honest portfolios to flag by mistake."),
    ] = STYLE_RATE,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    html: Page = None,
    encoding: Encoding = None,
) -> None:
    """Tell whether one person wrote all the works that they handed in."""
    from handshift import check_style_options, portfolio

    check_style_options(false_alarm_rate=false_alarm_rate)
    given = paths, supervised or [], population or []
    outputs = check_outputs([(html, PAGE)], [*given[1], *given[2]], Job("portfolio", paths))
    read = (read_known(each, encoding, html) for each in given)
    (works, seen, others), statuses = zip(*read, strict=True)
    result = portfolio(
        works or (), population=others, supervised=seen, false_alarm_rate=false_alarm_rate
    )
    # The page comes first, since printing ends the command if its reader has gone.
    if html:
        from handshift import to_html

        outputs.write(html, to_html(result))
    if as_json:
        print_result(result)
    else:
        from handshift.report.portfolio.terminal import show_portfolio

        show_portfolio(result)
    raise typer.Exit(max(statuses))
