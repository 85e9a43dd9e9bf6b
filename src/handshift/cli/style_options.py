"""The options of every command that runs the style analysis."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from handshift.style.settings import Settings


class MethodName(StrEnum):
    learned = "learned"
    brooke = "brooke"
    rolling = "rolling"


class Unit(StrEnum):
    paragraph = "paragraph"
    section = "section"


class Expectation(StrEnum):
    any = "any"
    insertion = "insertion"
    several = "several"


MethodOption = Annotated[
    MethodName,
    typer.Option(
        help="learned hands long texts over to rolling, the method for books. "
        'brooke is the 2012 paper\'s; it cannot answer "one author".'
    ),
]
ExpectOption = Annotated[
    Expectation,
    typer.Option(help="insertion: exactly one passage by a second author. several: two or more."),
]
AuthorCountOption = Annotated[
    int | None, typer.Option(metavar="K", help="The number of authors, if you know it.")
]
RateOption = Annotated[
    float,
    typer.Option(metavar="RATE", help="The share of one-author documents to flag by mistake."),
]
ModelOption = Annotated[
    Path | None, typer.Option("--model", metavar="MODEL", help="A file from `handshift train`.")
]
EverythingOption = Annotated[
    bool,
    typer.Option(
        "--everything", help="Also analyse headings, quotations, references and the like."
    ),
]


def style_settings(
    method: MethodName,
    expect: Expectation,
    author_count: int | None,
    false_alarm_rate: float,
    model: Path | None,
    everything: bool,
    by: Unit = Unit.paragraph,
) -> Settings:
    """Options at odds are a wrong call; a bad model is reported once, before any document."""
    from handshift.style.methods import choose_method

    try:
        settings = Settings(
            method.value, expect.value, author_count, false_alarm_rate, everything, by=by.value
        )
        if model:
            choose_method(settings, model)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error
    return settings
