"""`handshift verify`: did this person write it?"""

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
def verify(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The questioned text; - is standard input.")
    ],
    known: Annotated[
        list[Path],
        typer.Option(metavar="PATH...", help="Files or folders that the person did write."),
    ],
    population: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH...", help="Other people's writing on the same task."),
    ] = None,
    false_alarm_rate: Annotated[
        float, typer.Option(metavar="RATE", help="The share of honest texts to flag by mistake.")
    ] = STYLE_RATE,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    html: Page = None,
    encoding: Encoding = None,
) -> None:
    """Tell whether the writer of some known texts also wrote this one."""
    from handshift import check_style_options, read, verify

    check_style_options(false_alarm_rate=false_alarm_rate)
    outputs = check_outputs([(html, PAGE)], [*known, *(population or [])], Job("verify", [file]))
    questioned = read(file, encoding=encoding)
    own, own_status = read_known(known, encoding, html)
    others, others_status = read_known(population or [], encoding, html)
    result = verify(questioned, own or (), population=others, false_alarm_rate=false_alarm_rate)
    # The page comes first, since printing ends the command if its reader has gone.
    if html:
        from handshift import to_html

        outputs.write(html, to_html(result))
    if as_json:
        print_result(result)
    else:
        from handshift.report.known.terminal import show_verification

        show_verification(result)
    raise typer.Exit(own_status or others_status)
