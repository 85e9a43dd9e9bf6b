"""The style engine's tunable values. They were chosen on held-out `train` authors."""

#: From 0, which leaves counts as they are, to 1, which makes z-scores of them.
SPREAD_POWER = 0.35
#: From 0 to 1: the weight of a space fitted on the texts at hand, beside the language's own.
LOCAL_WEIGHT = 0.3
#: From 10 to 50: how many texts it takes for such a space to help.
FEWEST_FOR_LOCAL = 24
#: From 0.1 to 3: the less, the more of a similarity the other texts may explain away.
RIDGE = 0.2
#: From 0.2 to 3: the same without a trained space, where the texts are few.
UNTRAINED_RIDGE = 2
#: From 2 to 1,000: the same in a shared task's collection. It was chosen on PAN's training sets.
COLLECTION_RIDGE = 30
#: From 20 to 200: how many texts of the cohort join the user's.
COHORT_RIVALS = 100
#: From 0 to 0.3: how much of a likeness in kind is taken off a score.
KIND_WEIGHT = 0.1
#: From 0.03 to 0.15: the widest `Scorer.kind_gap` at which rivals are of the texts' own kind.
WIDEST_KIND_GAP = 0.09
#: From 0.1 to 0.4: the same without a trained space, where the texts at hand set the scale.
WIDEST_UNTRAINED_GAP = 0.3
#: From 0.06 to 0.15: the share of terms that two texts of 700 tokens have in common by chance.
UNRELATED_OVERLAP = 0.09
#: From 1 to 2: the widest `Scorer.subject_gap` at which rivals are on the texts' own subject.
WIDEST_SUBJECT_GAP = 1.5
