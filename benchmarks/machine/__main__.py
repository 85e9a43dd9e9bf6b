"""Measure the detector of machine writing: false alarms, what is found, and speed.

It trains again with each corpus and each family of model left out, as `training.machine` does. The
exit status is 1 if a false-alarm rate is over its ceiling.
"""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from benchmarks.frozen.figures import Figure
from benchmarks.machine import models, people, speed
from benchmarks.machine.texts import never_trained_on
from benchmarks.measure import print_table, publish
from handshift.machine.detector import shipped_detector
from training.machine.examples import Example, read_examples
from training.machine.fitting import Trained, is_long_enough, train

DEV, LEFT_OUT = "dev", "corpus left out"
#: What the reports quote, by its name there.
_QUOTED_ALARMS = {
    "All kinds": "All kinds",
    "Cut to 100 to 200 words": "All kinds, cut short",
    "Second-language pupils": "ellipse",
    "Papers by university students": "micusp",
    "With the grammar fixed by a model": "Grammar fixed",
}
_QUOTED_CATCHES = (
    "Arguments by models of 2026",
    "Students' essays, rewritten",
    "ChatGPT's school essays",
    "Essays paraphrased by DIPPER",
    "Two rewritten paragraphs, located",
    "Short texts, lightly rewritten",
)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--speed", action="store_true", help="measure only the speed")
    parser.add_argument("--publish", action="store_true", help="update what the reports quote")
    options = parser.parse_args()
    is_sound = True
    if not options.speed:
        examples = list(filter(is_long_enough, read_examples()))
        is_sound = measure(examples, train(examples, models.OMISSIONS), options.publish)
    speed.main()
    raise SystemExit(not is_sound)


def measure(examples: Sequence[Example], trained: Trained, is_published: bool) -> bool:
    """Prints the tables, and says whether every ceiling holds."""
    shipped, lacking, dev = shipped_detector(), cache(trained.detector), list(read_examples(DEV))
    both = [*examples, *filter(is_long_enough, dev)]
    on_dev = list(people.outcomes([*filter(is_long_enough, dev), *never_trained_on()], shipped))
    left_out = [
        outcome
        for corpus in trained.held_out
        for outcome in people.outcomes((e for e in both if e.corpus == corpus), lacking(corpus))
    ]
    alarms = [*people.false_alarms(on_dev, DEV), *people.false_alarms(left_out, LEFT_OUT)]
    _show("People's texts, flagged", alarms)
    print(
        "People's texts with a leftover: {:,} of {:,}.".format(
            *people.with_leftovers([*on_dev, *left_out])
        )
    )
    catches = [
        *models.catches(dev, shipped, lacking),
        *models.splices(dev, shipped, DEV),
        *models.splices(both, lacking("revisions"), LEFT_OUT),
    ]
    _show("Models' texts, found", catches)
    if is_published:
        alarm = {each.kind: each.value for each in alarms if each.measure == LEFT_OUT}
        catch = {each.kind: each.value for each in catches if each.measure == DEV}
        publish(
            {
                "machine_false_alarms": {name: alarm[of] for name, of in _QUOTED_ALARMS.items()},
                "machine_by_length": [
                    {"from": low, "length": name, "texts": each.cases, "flagged": each.value}
                    for name, (low, _) in people.LENGTHS.items()
                    for each in alarms
                    if each[:2] == (name, LEFT_OUT)
                ],
                "machine_found": {name: catch[name] for name in _QUOTED_CATCHES},
            }
        )
    broken = [each for each in alarms if each.value > (each.ceiling or 1)]
    for each in broken:
        print(f"Over its ceiling of {each.ceiling:.0%}: {each.kind}, {each.measure}, {each}")
    return not broken


def _show(title: str, figures: Sequence[Figure]) -> None:
    cells: dict[str, dict[str, str]] = defaultdict(dict)
    for each in figures:
        cells[each.kind][each.measure] = f"{each} of {each.cases:,}"
    settings = list(dict.fromkeys(each.measure for each in figures))
    rows = ([kind, *(row.get(each, "") for each in settings)] for kind, row in cells.items())
    print_table([title, *settings], rows)


if __name__ == "__main__":
    main()
