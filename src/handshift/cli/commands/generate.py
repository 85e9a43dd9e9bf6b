"""`handshift generate`: seeded corpora in PAN's layouts, from the user's own texts."""

import math
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from handshift.cli.output import complain
from handshift.report.terminal import printable

MOST_ITEMS = 100_000

app = typer.Typer(no_args_is_help=True, add_completion=False)

Output = Annotated[Path, typer.Option("--output", "-o", help="A new or empty folder.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same corpus.")]


class Recipe(StrEnum):
    MULTI = "multi"
    INSERTION = "insertion"
    SINGLE = "single"


class Strategy(StrEnum):
    VERBATIM = "verbatim"
    LOOK_ALIKE = "look-alike"
    RANDOM = "random"
    SUMMARY = "summary"
    UNRELATED = "unrelated"


@app.callback()
def generate() -> None:
    """Build a seeded corpus in PAN's layout from your own texts."""


@app.command()
def style(
    authors: Annotated[Path, typer.Argument(help="A folder that holds a folder per author.")],
    output: Output,
    recipe: Annotated[
        list[Recipe] | None,
        typer.Option(
            metavar="NAME",
            help="multi, insertion or single. Repeat it for several; by default all take turns.",
        ),
    ] = None,
    count: Annotated[
        int, typer.Option(min=1, max=MOST_ITEMS, metavar="N", help="Problems in all.")
    ] = 90,
    seed: Seed = 0,
    min_words: Annotated[
        int, typer.Option(min=1, metavar="N", help="Leave out shorter paragraphs.")
    ] = 30,
    match_topic: Annotated[
        bool, typer.Option("--match-topic", help="Choose guests near the host in topic.")
    ] = False,
    match_names: Annotated[
        bool, typer.Option("--match-names", help="Give all authors the same proper names.")
    ] = False,
    match_dialogue: Annotated[
        bool, typer.Option("--match-dialogue", help="Give all authors a like share of dialogue.")
    ] = False,
) -> None:
    """A style change corpus: Brooke and Hirst's two recipes, and one-author controls."""
    from handshift.corpora.generate.style import StyleOptions, generate_style

    recipes = _chosen(recipe, Recipe)
    options = StyleOptions(
        recipes, count, seed, min_words, match_topic, match_names, match_dialogue
    )
    _report(generate_style(authors, output, options), count, "problem", output)


@app.command()
def reuse(
    sources: Annotated[Path, typer.Argument(help="A folder of documents.")],
    output: Output,
    strategy: Annotated[
        list[Strategy] | None,
        typer.Option(
            metavar="NAME",
            help="verbatim, look-alike, random, summary or unrelated. "
            "Repeat it for several; by default all take turns.",
        ),
    ] = None,
    count: Annotated[
        int, typer.Option(min=1, max=MOST_ITEMS, metavar="N", help="Pairs in all.")
    ] = 100,
    seed: Seed = 0,
    degree: Annotated[
        float, typer.Option(metavar="SHARE", help="The share of words that random edits alter.")
    ] = 0.3,
    mix: Annotated[
        str, typer.Option(metavar="WEIGHTS", help="The weight of each kind of random edit.")
    ] = "add=1, delete=1, replace=1, reorder=1",
) -> None:
    """A text alignment corpus, with exact offsets for every case."""
    from handshift.corpora.generate.reuse import ReuseOptions, generate_reuse

    if not 0 <= degree <= 1:
        raise typer.BadParameter("give a share from 0 to 1, such as 0.3", param_hint="--degree")
    options = ReuseOptions(_chosen(strategy, Strategy), count, seed, degree, _weights(mix))
    _report(generate_reuse(sources, output, options), count, "pair", output)


def _chosen(given: Any, choices: type[StrEnum]) -> tuple[Any, ...]:
    return tuple(choice.value for choice in given or choices)


def _weights(mix: str) -> dict[str, float]:
    from handshift.reuse.result import OPERATIONS

    weights: dict[str, float] = dict.fromkeys(OPERATIONS, 0.0)
    for part in mix.split(","):
        name, equals, weight = (each.strip() for each in part.partition("="))
        try:
            weights[name] = float(weight) if equals else 1.0
        except ValueError:
            weights[name] = math.nan
    values = weights.values()
    if len(weights) > len(OPERATIONS) or not 0 < sum(values) < 1e100 or min(values) < 0:
        raise typer.BadParameter(
            "give weights for add, delete, replace or reorder, such as delete=1,replace=2",
            param_hint="--mix",
        )
    return weights


def _report(left_out: list[str], count: int, noun: str, output: Path) -> None:
    for line in left_out:
        complain(line)
    print(printable(f"Wrote {count:,} {noun}{'s' * (count != 1)} to {output}."))
