"""Standing in, for the shipped weights, those that training wrote without one corpus."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from handshift.parallel.isolation import Child
from handshift.style import calibration, cohort
from handshift.style.essays import method
from handshift.style.supervised import profiles
from training.datasets import ESSAY_CORPORA, GENRES, KNOWN_CORPORA, LEFT_OUT, MEASURED
from training.known.texts import language_of_corpus

_KNOWN, _ESSAYS = "training --force known", "training.style.left_out"


@contextmanager
def weights_without(corpus: str) -> Iterator[None]:
    """Each part that has learned from the corpus is replaced. None may be missing."""
    if corpus not in (*MEASURED, *ESSAY_CORPORA):
        raise ValueError(f"No weights are trained without {corpus}.")
    with ExitStack() as stack:

        def stand_in(module: object, name: str, value: object) -> None:
            stack.enter_context(patch.object(module, name, value))

        stack.callback(_forget)
        # A child process of `check` would read the shipped weights.
        stand_in(Child, "run", lambda _, function, argument, __: function(argument))
        if corpus in MEASURED:
            stand_in(calibration, "WEIGHTS", written_without(corpus, calibration.WEIGHTS, _KNOWN))
            # A language has no space without its only corpus.
            kept = {language_of_corpus(each) for each in KNOWN_CORPORA if each != corpus}
            for language in kept:
                written_without(corpus, cohort.weights_of(language), _KNOWN)
            stand_in(cohort, "DATA", LEFT_OUT / corpus)
            stand_in(cohort, "LANGUAGES", kept)
        if corpus in ESSAY_CORPORA:
            stand_in(method, "WEIGHTS", written_without(corpus, method.WEIGHTS, _ESSAYS))
            if corpus in GENRES:
                stand_in(profiles, "WEIGHTS", written_without(corpus, profiles.WEIGHTS, _ESSAYS))
        _forget()
        yield


def written_without(corpus: str, shipped: Path, command: str) -> Path:
    if not (path := LEFT_OUT / corpus / shipped.name).exists():
        raise SystemExit(f"{path}: not there. Run `python -m {command}` first.")
    return path


def _forget() -> None:
    cohort.shipped_cohort.cache_clear()
    calibration.shipped_arrays.cache_clear()
    method.shipped_judge.cache_clear()
    profiles.shipped_encoder.cache_clear()
