"""What builds each shipped file, and from what. Every step comes after those that it needs."""

from typing import NamedTuple

from training.datasets import GENRES, KNOWN_CORPORA, NOVELS, STUDENT_GENRES


class Step(NamedTuple):
    """`outputs` and `needs` are patterns for shipped files. `data` is in the research data."""

    command: str
    outputs: tuple[str, ...]
    data: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    #: It runs only when it is named. Users' models from `handshift train` presuppose the tagger and
    #: the word table, and the weights for reuse measure a little worse when they are rebuilt.
    is_pinned: bool = False


def _authors(*corpora: str) -> tuple[str, ...]:
    return tuple(f"authors/{each}.jsonl.xz" for each in corpora)


_PASSAGES, _REWORDED = "reuse/passages.tar.xz", "reuse/reworded.jsonl.xz"

STEPS = {
    "tagger": Step("training.english.tagger", ("tagger.npz",), _authors(*GENRES), is_pinned=True),
    "words": Step(
        "training.english.words",
        ("words.npz",),
        (*_authors("blogs", "books", "news"), "words.tar.xz"),
        is_pinned=True,
    ),
    "encoder": Step(
        "training.encoder",
        ("style-encoder.npz",),
        _authors(*GENRES),
        ("tagger.npz", "words.npz"),
    ),
    "judge": Step(
        "training.style.judge",
        ("style-judge.npz",),
        _authors(*STUDENT_GENRES, *GENRES),
        ("tagger.npz", "words.npz", "style-encoder.npz"),
    ),
    "known": Step(
        "training.known",
        ("style-space-*.npz", "style-calibration.npz"),
        _authors(*KNOWN_CORPORA, "novels-en"),
        ("tagger.npz", "words.npz", "style-encoder.npz", "style-judge.npz"),
    ),
    "portfolio": Step(
        "training.portfolio",
        ("portfolio.npz",),
        _authors(*KNOWN_CORPORA, "novels-en"),
        ("tagger.npz", "style-space-*.npz", "style-calibration.npz"),
    ),
    "books": Step(
        "training.books", ("book-*.npz",), _authors("books", "plays", "novels-en", *NOVELS)
    ),
    "machine": Step(
        "training.machine",
        ("machine.npz",),
        (
            "machine/texts.jsonl.xz",
            *_authors("argugpt", *STUDENT_GENRES, *GENRES),
            *(_REWORDED, "reuse/pan13-train.tar.xz", "style/pan22.tar.xz"),
        ),
        ("tagger.npz",),
    ),
    "roles": Step(
        "training.roles",
        ("roles.npz",),
        _authors(*STUDENT_GENRES, *GENRES, "cows", *NOVELS),
    ),
    "rarity": Step("training.reuse.word_rarity", ("word-rarity.npz",)),
    "vectors": Step(
        "training.reuse.word_vectors", ("word-vectors.npz",), ("words.tar.xz",), is_pinned=True
    ),
    "linker": Step(
        "training.reuse.word_linker",
        ("word-linker.npz",),
        (_PASSAGES,),
        ("word-rarity.npz", "word-vectors.npz"),
        is_pinned=True,
    ),
    "aligner": Step(
        "training.reuse.aligner",
        ("aligner.npz",),
        ("reuse/pan13-train.tar.xz", _PASSAGES, *_authors("students", "use")),
        ("word-rarity.npz",),
        is_pinned=True,
    ),
    "rewording": Step(
        "training.reuse.rewording --hold-back 0",
        ("rewording.npz",),
        ("reuse/pan13-train.tar.xz", _PASSAGES, _REWORDED, *_authors("students", "use", "books")),
        ("word-rarity.npz", "word-vectors.npz", "aligner.npz"),
        is_pinned=True,
    ),
}
