"""The paper's recipes with guests chosen to resemble the host in topic and share of dialogue."""

from random import Random

import numpy as np

from handshift.corpora import cues, recipes
from handshift.corpora.recipes import Library, MixedText, Recipe
from handshift.models.archive import Floats, Integers

DIALOGUE_TOLERANCE = 0.05
CHOICES = 3
"""One of this many best matches is taken, so that the texts of a corpus do not repeat."""


class Matcher:
    """Works on paragraph numbers: the library is laid end to end, author by author."""

    def __init__(self, library: Library[str], *, topic: bool, dialogue: bool) -> None:
        self._paragraphs: list[str] = []
        self._works: dict[str, list[range]] = {}
        for author, works in sorted(library.items()):
            for work in works:
                start = len(self._paragraphs)
                self._paragraphs += work
                self._works.setdefault(author, []).append(range(start, len(self._paragraphs)))
        self._rows = {
            author: np.arange(works[0].start, works[-1].stop)
            for author, works in self._works.items()
        }
        self._topic = topic
        if topic:
            names = cues.proper_names(self._paragraphs)
            self._vectors = cues.content_vectors(self._paragraphs, names)
            self._usual = self._centre(np.arange(len(self._paragraphs)))
        self._dialogue = np.array(
            [cues.dialogue_share(each) if dialogue else 0.0 for each in self._paragraphs]
        )

    def mixed_text(self, recipe: Recipe, random: Random) -> MixedText[str]:
        text = recipes.mixed_text(self._works, recipe, random)
        if recipe in ("insertion", "same-author"):
            text = self._with_matched_insertion(text, random)
        elif recipe == "multi":
            text = self._with_matched_paragraphs(text, random)
        return MixedText(tuple(self._paragraphs[row] for row in text.paragraphs), text.authors)

    def _with_matched_insertion(self, text: MixedText[int], random: Random) -> MixedText[int]:
        """The insertion exchanged for the closest run of its length by any other author.

        A splice by one author, which says its works, takes the run from another of the host's.
        """
        host, rows = text.authors[0], np.array(text.paragraphs)
        origins = np.array(text.works or text.authors)
        is_guest = origins != origins[0]
        length = int(is_guest.sum())
        places = [
            (author, np.arange(work.start, work.stop - length + 1))
            for author, works in self._works.items()
            for work in works
            if (author == host) == bool(text.works) and text.paragraphs[0] not in work
        ]
        starts = np.concatenate([each for _, each in places])
        authors = np.repeat([author for author, _ in places], [len(each) for _, each in places])

        def run_means(values: Floats) -> Floats:
            sums = np.append(np.float64(0), values.cumsum())
            return np.asarray((sums[starts + length] - sums[starts]) / length)

        wanted = self._dialogue[rows[~is_guest]].mean()
        gaps = abs(run_means(self._dialogue) - wanted)
        best = self._best(gaps, run_means(self._nearness(rows[~is_guest])), random)
        rows[is_guest] = starts[best] + np.arange(length)
        guest = str(authors[best])
        return MixedText(tuple(rows), tuple(guest if each else host for each in is_guest))

    def _with_matched_paragraphs(self, text: MixedText[int], random: Random) -> MixedText[int]:
        """Each paragraph exchanged for a close one by the same author.

        The host's are chosen in the same way as the guests', or the choosing would mark them.
        """
        cast = list(dict.fromkeys(text.authors))
        host = self._rows[cast[0]]
        start = random.randrange(max(1, len(host) - recipes.FEWEST_PARAGRAPHS))
        scene = host[start : start + recipes.FEWEST_PARAGRAPHS]
        recast = self._nearest_guests(text, self._nearness(scene)) if self._topic else {}
        authors = tuple(recast.get(author, author) for author in text.authors)
        cast = list(dict.fromkeys(authors))
        nearness = self._nearness(scene, shared_by=cast)
        # Every author can match the dialogue of the one who writes least of it.
        quietest = min((self._rows[each] for each in cast), key=lambda r: self._dialogue[r].mean())
        chosen: list[int] = []
        for author in authors:
            free = self._rows[author][~np.isin(self._rows[author], chosen)]
            wanted = self._dialogue[quietest[random.randrange(len(quietest))]]
            best = self._best(abs(self._dialogue[free] - wanted), nearness[free], random)
            chosen.append(int(free[best]))
        return MixedText(tuple(chosen), authors)

    def _nearest_guests(self, text: MixedText[int], nearness: Floats) -> dict[str, str]:
        """For each guest, the author nearest in topic who has enough paragraphs."""
        host, *guests = dict.fromkeys(text.authors)
        others = sorted(
            set(self._rows) - {host}, key=lambda a: (-nearness[self._rows[a]].mean(), a)
        )
        recast = {}
        for guest in sorted(guests, key=text.authors.count, reverse=True):
            share = text.authors.count(guest)
            recast[guest] = next(each for each in others if len(self._rows[each]) >= share)
            others.remove(recast[guest])
        return recast

    def _nearness(self, rows: Integers, shared_by: list[str] | None = None) -> Floats:
        """How much closer each paragraph is to these than to the library as a whole."""
        if not self._topic:
            return np.zeros(len(self._paragraphs))
        topic = self._centre(rows) - self._usual
        if shared_by:
            rates = np.array([self._centre(self._rows[author]) for author in shared_by])
            topic *= rates.min(axis=0) / np.maximum(rates.max(axis=0), 1e-12)
        return np.asarray(self._vectors @ topic)

    def _centre(self, rows: Integers) -> Floats:
        return np.asarray(self._vectors[rows].mean(axis=0)).ravel()

    def _best(self, dialogue_gaps: Floats, nearness: Floats, random: Random) -> int:
        close = np.flatnonzero(dialogue_gaps <= dialogue_gaps.min() + DIALOGUE_TOLERANCE)
        if self._topic:
            close = close[np.argsort(-nearness[close], kind="stable")[:CHOICES]]
        return int(close[random.randrange(len(close))])
