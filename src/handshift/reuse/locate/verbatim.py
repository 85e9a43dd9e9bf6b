"""The exact runs that are reported whatever the models say, with their exact edges."""

from bisect import bisect_left

from handshift.reuse.locate.candidates import Candidate
from handshift.reuse.locate.seeds import Seeds
from handshift.reuse.matching.prepared import OPENS_SENTENCE, Prepared
from handshift.reuse.matching.runs import Box, exact_runs, overlap

#: Independent writers on one topic share shorter runs: names, titles and set phrases.
SHORTEST_COPY = 16
#: For a text that is copied whole.
SHORTEST_TEXT = 8
#: A run that spills this many words into a neighbouring sentence does so by chance.
_CHANCE_WORDS = 2
#: The log odds, beside a run, that make it part of a longer, edited passage.
LEAST_ODDS_BESIDE = 8.0


class Copies:
    def __init__(self, seeds: Seeds) -> None:
        source, suspicious = seeds.texts
        shortest = max(SHORTEST_TEXT, min(SHORTEST_COPY, len(source), len(suspicious)))
        is_possible = seeds.may_have_run(shortest)
        runs = exact_runs(source.words.keys, suspicious.words.keys, shortest) if is_possible else []
        self.runs = [_without_overhang(run, source, suspicious) for run in runs]
        self._stops = [run.reused.stop for run in self.runs]

    def explain(self, candidate: Candidate) -> bool:
        """Whether a candidate has little more to it than one of the runs."""
        words = candidate.box.reused
        at = bisect_left(self._stops, (words.start + words.stop) / 2)
        if at == len(self.runs) or 2 * overlap(words, self.runs[at].reused) < len(words):
            return False
        run, odds = self.runs[at].reused, candidate.odds
        beside = odds[: max(0, run.start - words.start)], odds[run.stop - words.start :]
        return bool(sum(max(part.sum(), 0) for part in beside if len(part)) < LEAST_ODDS_BESIDE)


def _without_overhang(run: Box, source: Prepared, suspicious: Prepared) -> Box:
    shift = run.source.start - run.reused.start
    start, stop = run.reused.start, run.reused.stop
    old_marks, new_marks = source.gap_marks, suspicious.gap_marks

    def between_sentences(at: int) -> bool:
        return bool((new_marks.item(at) | old_marks.item(at + shift)) & OPENS_SENTENCE)

    start = next(filter(between_sentences, range(start, start + _CHANCE_WORDS + 1)), start)
    stop = next(filter(between_sentences, range(stop, stop - _CHANCE_WORDS - 1, -1)), stop)
    return Box(range(start + shift, stop + shift), range(start, stop))
