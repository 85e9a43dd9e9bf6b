"""The option that chooses one year's rules for PAN's files."""

from pathlib import Path
from typing import Annotated

import typer

from handshift.corpora.years import ALIGNMENT_YEARS, STYLE_YEARS, check_year


def _year_option(*tasks: range) -> typer.models.OptionInfo:
    def checked(year: int | None) -> int | None:
        try:
            check_year(year, *tasks)
        except ValueError as error:
            raise typer.BadParameter(str(error)) from error
        return year

    option: typer.models.OptionInfo = typer.Option(
        "--year", metavar="YEAR", callback=checked, help="Follow PAN's own verifier of this year."
    )
    return option


StyleYear = Annotated[int | None, _year_option(STYLE_YEARS)]
AnyYear = Annotated[int | None, _year_option(ALIGNMENT_YEARS, STYLE_YEARS)]
Problems = Annotated[
    Path, typer.Option("-i", "--input", metavar="DIR", help="A folder or zip of problems.")
]
Answers = Annotated[
    Path, typer.Option("-o", "--output", metavar="OUT", help="The folder for the answers.")
]
