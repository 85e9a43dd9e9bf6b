"""The style engine's tunable values.

They were chosen on held-out `train` authors, or as noted. The rest is fitted by `training.known`.
"""

#: From 0, which leaves counts as they are, to 1, which makes z-scores of them.
SPREAD_POWER = 0.35
#: From 0.1 to 3: the less, the more of a similarity the other texts may explain away.
RIDGE = 0.2
#: From 2 to 1,000: the same in a shared task's collection. It was chosen on PAN's training sets.
COLLECTION_RIDGE = 30
#: From 20 to 200: how many texts of the cohort join the user's.
COHORT_RIVALS = 100
#: From 0 to 0.3: how much of a similarity in kind is taken off a score.
KIND_WEIGHT = 0.1
#: From 1 to 2: how untypical of a corpus texts may be, and still be of its kind.
MOST_MISFIT = 1.5
#: From 0 to 0.05: a higher score is not flagged in an unfamiliar kind, unless there are rivals.
HIGHEST_BLIND_THRESHOLD = 0.03
#: From 0.2 to 1: the share of the rate at which passages are flagged in an unfamiliar kind, if the
#: known texts differ widely or there is only one. With `use` left out of training, the full rate
#: flagged twice the stated share of its honest essays. No rate goes below 0.005.
UNFAMILIAR_SHARE = 0.2
#: From 0.2 to 0.6: the prior probability that the writer is none of the candidates.
NONE_PRIOR = 0.4
#: From 0.5 to 0.95: the probability from which a candidate is named, or all are ruled out.
ATTRIBUTED = 0.75
