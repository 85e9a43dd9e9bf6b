"""Publish the frozen evaluation's figures for whole classes, which a case file quotes.

Run this after `python -m benchmarks.frozen --record`. It measures nothing itself.
"""

from benchmarks.frozen.figures import recorded
from benchmarks.measure import publish

#: For each language, what a reader calls each kind of text.
_KINDS = {
    "en": {"use": "Second-language students' essays", "seeflex": "Second-language pupils' exams"},
    "es": {"cows": "Learners' Spanish", "cows, corrected": "Learners' Spanish, corrected"},
}
_TASKS = {"class": "", "class-left-out": ", left out of training"}
_MEASURES = {"honest_flagged": "Honest, with any flag of style", "bought_caught": "Bought, caught"}


def class_rates() -> dict[str, dict[str, dict[str, float]]]:
    values = {(task, *each[:2]): each.value for task in _TASKS for each in recorded()[task]}
    return {
        language: {
            key: {
                label + ending: values[task, kind, measure]
                for kind, label in kinds.items()
                for task, ending in _TASKS.items()
            }
            for key, measure in _MEASURES.items()
        }
        for language, kinds in _KINDS.items()
    }


if __name__ == "__main__":
    publish({"known_in_classes": class_rates()})
