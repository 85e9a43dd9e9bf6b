"""Signs that a style change corpus follows another year's rules than those it is read by.

The year is never guessed: a blank line is a unit in one corpus and a separator in the next.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from handshift.corpora import style_layout, years
from handshift.corpora.storage import CorpusFileError, CorpusFiles


def likely_misreadings(files: CorpusFiles, year: int | None) -> list[str]:
    """A sentence or two for each sign, with what to do about it."""
    texts = []
    for number in style_layout.numbers(files, style_layout.PROBLEM):
        with suppress(CorpusFileError):  # Whoever reads the problem reports it.
            texts.append(files.text(style_layout.PROBLEM.format(number)).replace("\r\n", "\n"))
    return [*_of_truth_files(files, year)] or [*_of_separators(texts, year)]


def _of_truth_files(files: CorpusFiles, year: int | None) -> Iterator[str]:
    whole = bool(style_layout.numbers(files, style_layout.DOCUMENT_TRUTH))
    by_unit = bool(style_layout.numbers(files, style_layout.TRUTH))
    if whole and not by_unit and year not in years.WHOLE_DOCUMENT_YEARS:
        yield (
            "The truth is in problem-N.truth files, which answer for a whole document. "
            "Give --year 2018 or --year 2019."
        )
    elif by_unit and not whole and year in years.WHOLE_DOCUMENT_YEARS:
        yield (
            f"The truth is in truth-problem-N.json files, which {year} did not have. "
            "Give a later --year, or none."
        )


def _of_separators(texts: Sequence[str], year: int | None) -> Iterator[str]:
    if year in years.WHOLE_DOCUMENT_YEARS:
        return
    spaced = sum(map(_has_blank_separators, texts))
    lined = sum("\n" in text.strip() and "\n\n" not in text for text in texts)
    ended = sum(text.endswith("\n") for text in texts)
    if year in years.BLANK_LINE_YEARS:
        if lined > spaced:
            yield (
                f"In {lined:,} of {len(texts):,} problems there are several lines but no blank "
                f"one, so {year}'s verifier counts one paragraph. If each line is a paragraph, "
                "leave out --year."
            )
    elif spaced > lined:
        yield (
            f"In {spaced:,} of {len(texts):,} problems blank lines separate the paragraphs, and "
            "each was counted as a unit. If they are only separators, give --year 2020 or 2021."
        )
    elif ended and year is None:
        yield (
            f"In {ended:,} of {len(texts):,} problems the text ends with a newline, which PAN's "
            "verifiers of 2022 to 2025 count as one more boundary. Give --year to count as they do."
        )


def _has_blank_separators(text: str) -> bool:
    """Whether every paragraph is followed by a blank line, or most are where a few have lines."""
    gaps = re.findall(r"\n\s*", text.strip())
    return 2 * sum(gap.count("\n") > 1 for gap in gaps) >= len(gaps) > 0
