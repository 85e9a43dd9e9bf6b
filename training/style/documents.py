"""Documents of known authorship, mixed from the shelf as real ones might be.

Most guests write in the host's genre and on the nearest subject. One-author documents include
those that change subject, by running on into the author's next text.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate
from math import exp, log
from random import Random

import numpy as np

from handshift.models.archive import Integers
from training.style.corpus import MACHINE
from training.style.sources import LAYOUTS, Section, Shelf

GENRE_SHARES = {"blogs": 0.27, "books": 0.35, "news": 0.19, "students": 0.14, "stories": 0.05}
KIND_SHARES = {"single": 0.38, "insertion": 0.34, "turns": 0.2, "shuffled": 0.08}
FEWEST_PARAGRAPHS, MOST_PARAGRAPHS = 2, 6000


@dataclass(frozen=True)
class Generated:
    """Rows of the shelf, and the author of each: 0 is the host."""

    rows: Integers
    authors: Integers
    genre: str
    kind: str


class Mixer:
    def __init__(self, shelf: Shelf, *, for_calibration: bool, seed: int) -> None:
        self.shelf, self.chance = shelf, Random(seed)
        self.pools: dict[tuple[str, int, bool], list[int]] = defaultdict(list)
        for number, section in enumerate(shelf.sections):
            if section.is_for_calibration == for_calibration and len(section.rows) >= 2:
                self.pools[section.genre, section.layout, section.author == MACHINE].append(number)
        self.genres = sorted({genre for genre, _, _ in self.pools})
        # Long texts are preferred, or nearly every document would be stitched from short posts.
        self.weights = {
            key: list(accumulate(min(len(shelf.sections[each].rows), 10) ** 2 for each in pool))
            for key, pool in self.pools.items()
        }

    def document(self, kind: str = "", genre: str = "", paragraphs: int = 0) -> Generated:
        """What is not given is drawn. A host with too little text gives a shorter document."""
        chance = self.chance
        kind = kind or chance.choices(list(KIND_SHARES), list(KIND_SHARES.values()))[0]
        genre = (
            genre or chance.choices(self.genres, [GENRE_SHARES.get(g, 0.2) for g in self.genres])[0]
        )
        while True:
            layout = chance.choice(LAYOUTS)
            host = self._sections(genre, layout, 1, machine=chance.random() < 0.08)[0]
            section = self.shelf.sections[host]
            length = paragraphs or self._length(section)
            stays = len(section.text) >= 5 and chance.random() < 0.75
            length = min(length, len(section.text if stays else section.voice))
            if length < FEWEST_PARAGRAPHS:
                continue
            plan = np.array(self._plan(kind, length, section))
            cast = [host]
            for _ in range(plan.max()):
                cast.append(self._guest(cast))
            rows = np.full(len(plan), -1)
            for role, number in enumerate(cast):
                places = np.flatnonzero(plan == role)
                taken = self._read(self.shelf.sections[number], len(places), kind == "shuffled")
                rows[places[: len(taken)]] = taken
            rows, plan = rows[rows >= 0], plan[rows >= 0]
            if self.shelf.words[rows].sum() >= 120:
                return Generated(rows, plan, genre, kind)

    def _length(self, host: Section) -> int:
        draw = self.chance.random()
        if draw < (0.25 if host.genre == "books" else 0.08):
            return self._between(40, MOST_PARAGRAPHS)
        if draw > 0.97:
            return self.chance.randint(FEWEST_PARAGRAPHS, 4)
        return (
            self._between(4, 45) if host.layout == 0 or draw > 0.7 else self.chance.randint(5, 15)
        )

    def _plan(self, kind: str, length: int, host: Section) -> list[int]:
        chance = self.chance
        if kind == "single":
            return [0] * length
        if kind == "insertion":
            shortest = 1 if chance.random() < 0.25 else 2
            longest = length if chance.random() < 0.2 else max(shortest, length // 2 + 1)
            size = self._between(shortest, longest + 1)
            kept = max(1, length - size * (chance.random() < 0.7))
            start = kept if chance.random() < 0.1 else chance.randint(0, kept)
            return [0] * start + [1] * size + [0] * (kept - start)
        authors = chance.choices((2, 3, 4, 5, 6), (36, 30, 26, 5, 3))[0]
        if kind == "shuffled":
            plan = [*range(authors), *chance.choices(range(authors), k=chance.randint(5, 30))]
            chance.shuffle(plan)
            return plan
        turns = list(range(authors))
        for _ in range(chance.randint(0, 5 if length <= 45 else 20)):
            turns.insert(place := chance.randint(2, len(turns)), -1)
            others = [role for role in range(authors) if role not in turns[place - 1 : place + 2]]
            turns[place] = chance.choice(others or [turns[place - 1]])
        scale = max(1, length // (3 * len(turns))) * chance.choice((1, 1, 1, 2))
        shortest, longest = chance.choice(((1, 3), (2, 4), (2, 4), (2, 6)))
        return [
            role for role in turns for _ in range(chance.randint(shortest * scale, longest * scale))
        ]

    def _guest(self, cast: list[int]) -> int:
        chance, sections = self.chance, self.shelf.sections
        host, taken = sections[cast[0]], {sections[number].author for number in cast}
        genre = host.genre if chance.random() < 0.92 else chance.choice(self.genres)
        machine = MACHINE not in taken and chance.random() < 0.25
        while True:
            drawn = self._sections(genre, host.layout, chance.choice((3, 20, 60)), machine=machine)
            if others := [number for number in drawn if sections[number].author not in taken]:
                return others[np.argmax(self.shelf.topics[others] @ self.shelf.topics[cast[0]])]
            genre = chance.choice([genre, *self.genres])

    def _sections(self, genre: str, layout: int, count: int, *, machine: bool) -> list[int]:
        key = genre, layout, machine and (genre, layout, True) in self.pools
        return self.chance.choices(self.pools[key], cum_weights=self.weights[key], k=count)

    def _read(self, section: Section, wanted: int, scattered: bool) -> list[int]:
        """Paragraphs from the section on, staying inside its text if that is long enough."""
        source = section.text if len(section.text) >= wanted else section.voice
        wanted = min(wanted, len(source))
        if scattered and self.chance.random() < 0.6:
            return self.chance.sample(source, wanted)
        start = min(
            self.chance.choice(section.rows[: len(section.rows) // 2]), source.stop - wanted
        )
        return list(range(start, start + wanted))

    def _between(self, low: int, high: int) -> int:
        """Log-uniform, from `low` up to but not including `high`."""
        return max(low, int(exp(self.chance.uniform(log(low), log(high)))))
