"""The style engine's tunable values.

They were chosen on held-out `train` authors, or as noted. The rest is fitted by `training.known`.
"""

from math import inf

#: From 0, which leaves counts as they are, to 1, which makes z-scores of them.
SPREAD_POWER = 0.35
#: From 0.1 to 3: the less, the more of a similarity the other texts may explain away.
RIDGE = 0.2
#: From 2 to 1,000: the same in a shared task's collection. It was chosen on PAN's training sets.
COLLECTION_RIDGE = 30
#: From 20 to 200: how many texts of the cohort join the user's.
COHORT_RIVALS = 100
#: From 0 to 0.3: how much of a likeness in kind is taken off a score.
KIND_WEIGHT = 0.1
#: The most `Scorer.kind_gap`, `subject_gap` and `remoteness` at which rivals can show what a
#: likeness is worth. Only a familiar kind has rivals in the cohort. Its first limit was
#: narrowed after `dev` news passed for familiar in a space that lacked it.
WIDEST_GAPS = {
    "familiar": (0.06, 2.5, inf),
    "unfamiliar": (0.15, 1.3, 0.89),
    "untrained": (0.25, 1.2, inf),
}
#: From 0 to 0.05: a higher score is not flagged in an unfamiliar kind, unless there are rivals.
HIGHEST_BLIND_THRESHOLD = 0.03
