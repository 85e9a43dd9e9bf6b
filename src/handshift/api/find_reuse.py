"""`find_reuse`: the passages of a document that come from its possible sources."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from handshift.api.documents import Text, Texts, as_document, each_text
from handshift.parallel.threads import one_thread
from handshift.reuse.documents import assemble
from handshift.reuse.exclusions import is_excluded
from handshift.reuse.locate.alignment import locate, locate_in_any_language
from handshift.reuse.parallels.options import check_parallels
from handshift.reuse.paratext import Searchable, locate_apart_from_paratext
from handshift.reuse.result import Reuse


@one_thread
def find_reuse(
    document: Text,
    sources: Texts,
    *,
    everything: bool = False,
    across_languages: bool = False,
    reworded: bool = True,
    min_words: int = 0,
    exclude_sources: Iterable[str] = (),
    parallels: bool = False,
    min_score: float | None = None,
) -> Reuse:
    """Find the passages of a document that come from other texts.

    Every word is searched. Matching references, tables of contents, running headers and boilerplate
    are listed in `excused`, and do not count. Running prose counts whatever its role.

    Args:
        document: The text to be checked.
        sources: The texts that it may draw on. A string is called `source 1` and so on, by its
            place. If a folder holds the document's own file, that is left out.
        everything: Count what would be excused too.
        across_languages: Also find translated passages. It needs the `multilingual` extra.
        reworded: Whether to look for passages that match in meaning only.
        min_words: Leave out passages of fewer words.
        exclude_sources: Leave out the sources whose name or folder fits one of these patterns.
        parallels: Look for short and loose parallels instead, each with a `score`.
        min_score: The least score of a parallel, by default 10.

    Example:
        >>> essay = handshift.read("examples/essays/kings.txt")
        >>> found = handshift.find_reuse(essay, Path("examples/library"))
        >>> Path(found.passages[0].matched_file).name
        'mill-on-liberty.txt'
    """
    check_parallels(parallels, min_score, across_languages)
    patterns = [exclude_sources] if isinstance(exclude_sources, str) else list(exclude_sources)
    essay = Searchable(as_document(document), everything=everything)
    count = 0

    def searched() -> Iterator[Searchable]:
        nonlocal count
        for number, text in enumerate(each_text(sources, but=essay.document.file), 1):
            source = as_document(text)
            if isinstance(text, str):
                source = replace(source, file=f"source {number}")
            if not is_excluded(source.file or "", patterns):
                count += 1
                yield Searchable(source, everything=everything)

    if parallels:
        from handshift.reuse.parallels.ranking import find_parallels

        found = find_parallels(essay, searched(), min_score, min_words, by_meaning=reworded)
    else:
        search = partial(locate_in_any_language if across_languages else locate, reworded=reworded)
        located = ((e.document, locate_apart_from_paratext(e, essay, search)) for e in searched())
        found = assemble(
            essay, [(source, each) for source, each in located if any(each)], min_words
        )
    return replace(_with_texts(found), source_count=count)


def _with_texts(found: Reuse) -> Reuse:
    text, ranking = found.document.text, found.ranking
    if ranking:
        ranking = replace(ranking, weaker=tuple(each.in_text(text) for each in ranking.weaker))
    return replace(found, passages=tuple(p.in_text(text) for p in found.passages), ranking=ranking)
