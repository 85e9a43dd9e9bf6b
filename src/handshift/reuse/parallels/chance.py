"""How many parallels of a given score two unrelated texts have.

The values were fitted to pairs of texts by different authors, in five languages and of 200 to
150,000 words. `benchmarks.reuse.parallels` checks them on other authors.
"""

#: Nothing is known of lower scores, and nearly all their parallels are chance.
LEAST_SCORE = 5.0
#: The parallels of `LEAST_SCORE` or more for each trial, and the power by which they thin out.
RATE, POWER = 9.2, 6.5
#: In units. Texts that are shorter together have too few rivals to raise a unit's level.
SHORT_PAIR = 1000


def trials_between(one: int, other: int) -> float:
    """The chances to match that two texts of so many units have.

    For short texts this grows with the product of the lengths. A long text also gives each unit of
    the other closer rivals, so that for two books it grows only with the root of their length.
    """
    return float(one * other / (SHORT_PAIR + one + other) ** 1.5)


def by_chance(score: float, trials: float) -> float:
    """The expected number of parallels of this score or more: an E-value."""
    return float(trials * RATE * (LEAST_SCORE / score) ** POWER)
