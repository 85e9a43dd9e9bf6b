"""A style change corpus from a folder per author."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random

from handshift.corpora import recipes
from handshift.corpora.generate.folders import read_paragraphs, require_unused, write_corpus
from handshift.corpora.generate.matching import Matcher
from handshift.corpora.generate.renaming import Renamer
from handshift.corpora.recipes import Library, MixedText, Recipe
from handshift.corpora.style_layout import PROBLEM, TRUTH, labels_record
from handshift.errors import HandshiftError

ATTEMPTS = 100


@dataclass(frozen=True)
class StyleOptions:
    """The recipes take turns until there are `count` problems."""

    recipes: tuple[Recipe, ...] = ("multi", "insertion", "single")
    count: int = 90
    seed: int = 0
    min_words: int = 30
    match_topic: bool = False
    match_names: bool = False
    match_dialogue: bool = False


def generate_style(source: Path, output: Path, options: StyleOptions) -> list[str]:
    """Write the corpus, and return a line for each file that was left out."""
    require_unused(output)
    documents, left_out = read_paragraphs(source)
    library = _by_author(documents, options.min_words)
    left_out += [
        f"{source / name}: left out (not in an author's folder)."
        for name in documents
        if "/" not in name and any("/" in other for other in documents)
    ]
    left_out += [
        f"{source / author}: left out (no paragraph has {options.min_words} words)."
        for author in library
        if not library[author]
    ]
    library = {author: works for author, works in library.items() if works}
    if len(library) < (1 if set(options.recipes) == {"single"} else 2):
        raise HandshiftError(
            f"{source}: has paragraphs of {options.min_words} words or more by {len(library)} "
            "author(s). Give a folder for each of two or more, or lower --min-words."
        )
    try:
        texts = list(style_texts(library, options))
    except HandshiftError as error:
        raise HandshiftError(f"{source}: {error}") from error
    write_style_corpus(output, texts, options)
    return left_out


def style_texts(library: Library[str], options: StyleOptions) -> Iterator[MixedText[str]]:
    """The problems, no two alike. Renaming changes the names and nothing else."""
    random, naming = Random(f"texts {options.seed}"), Random(f"names {options.seed}")
    draw = partial(recipes.mixed_text, library)
    if options.match_topic or options.match_dialogue:
        matcher = Matcher(library, topic=options.match_topic, dialogue=options.match_dialogue)
        draw = partial(matcher.mixed_text)
    renamer = Renamer(library) if options.match_names else None
    seen: set[MixedText[str]] = set()
    for recipe in islice(cycle(options.recipes), options.count):
        drawn = (draw(recipe, random) for _ in range(ATTEMPTS))
        if (text := next((each for each in drawn if each not in seen), None)) is None:
            raise HandshiftError(
                f"too little text for more than {len(seen)} different problems. "
                "Add more, or lower --count."
            )
        seen.add(text)
        yield renamer.renamed(text, naming) if renamer else text


def write_style_corpus(
    output: Path, texts: Sequence[MixedText[str]], options: StyleOptions
) -> None:
    files, origins = {}, {}
    for number, (text, recipe) in enumerate(zip(texts, cycle(options.recipes)), 1):
        files[PROBLEM.format(number)] = "\n".join(text.paragraphs)
        files[TRUTH.format(number)] = json.dumps(labels_record(text.authors)) + "\n"
        origins[PROBLEM.format(number)] = {
            "recipe": recipe,
            "authors": [*dict.fromkeys(text.authors)],
        }
    write_corpus(output, files, {"options": asdict(options), "origins": origins})


def _by_author(documents: Mapping[str, list[str]], min_words: int) -> dict[str, list[list[str]]]:
    """Each folder is an author; where there are no folders, each file is."""
    nested = {name: each for name, each in documents.items() if "/" in name}
    library: dict[str, list[list[str]]] = defaultdict(list)
    for name, paragraphs in (nested or documents).items():
        work = [each for each in paragraphs if len(each.split()) >= min_words]
        library[name.partition("/")[0]] += [work] if work else []
    for author, works in library.items():
        if works and max(map(len, works)) < recipes.MOST_PARAGRAPHS:  # Essays, say: join them.
            library[author] = [[paragraph for work in works for paragraph in work]]
    return library
