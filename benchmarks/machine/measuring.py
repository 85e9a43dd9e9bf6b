"""The detector of machine writing, as shipped and as trained again with something left out."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from benchmarks.frozen.figures import Figure
from benchmarks.machine import models, people
from benchmarks.machine.texts import never_trained_on
from benchmarks.parts import MACHINE, Broken, Findings, Independence, Quoted, Table, part
from handshift.machine.detector import shipped_detector
from training.machine.examples import Example, read_examples
from training.machine.fitting import Trained, is_long_enough, train

DEV, LEFT_OUT = "dev", "corpus left out"
_CORPORA = {
    "adults' essays": "Adults' essays, never trained on",
    "biscope-arxiv": "Abstracts",
    "biscope-creative": "BiScope's stories",
    "blogs": "Blog posts",
    "books": "Passages of books",
    "ellipse": "Second-language pupils (ELLIPSE)",
    "herbold": "Second-language students' arguments (Herbold)",
    "l2r": "Short texts of 20 kinds (L2R)",
    "micusp": "University papers (MICUSP)",
    "news": "News",
    "revisions": "University students' arguments (ArgRewrite)",
    "seeflex": "German pupils' exams (SEEFLEX)",
    "short answers": "Short answers, never trained on",
    "stories": "Stories",
    "students": "School essays (OUTFOX)",
    "use": "Swedish students' essays (USE)",
    "web": "Web pages",
    "exchange": "Stack Exchange posts",
}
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


@cache
def _trained() -> tuple[list[Example], list[Example], Trained, models.Lacking]:
    """The `dev` texts, the long enough ones of both splits, and the detectors."""
    examples, dev = list(filter(is_long_enough, read_examples())), list(read_examples(DEV))
    trained = train(examples, models.OMISSIONS)
    return dev, [*examples, *filter(is_long_enough, dev)], trained, cache(trained.detector)


@part("machine-alarms", Independence.HELD_OUT, MACHINE)
def false_alarms() -> Findings:
    """People's texts that are flagged.

    The first columns are the shipped detector on `dev` texts. For the others it is trained again
    with each corpus left out of its weights and its threshold, and judges that corpus's texts from
    both splits. The vocabulary and the constants were chosen with every corpus present, and the
    threshold's margin with Herbold's essays in view, so no column is wholly independent.

    The rate must stay under 1% over all kinds, 2% for each kind, length and level of proficiency,
    and 4% with the grammar fixed by a model. Texts that are cut short have 100 to 200 words.
    Undecided texts are not counted. Proficiency is ELLIPSE's, from 1 to 5.
    """
    dev, both, trained, lacking = _trained()
    texts = [*filter(is_long_enough, dev), *never_trained_on()]
    on_dev = list(people.outcomes(texts, shipped_detector()))
    left_out = [
        outcome
        for corpus in trained.held_out
        for outcome in people.outcomes((e for e in both if e.corpus == corpus), lacking(corpus))
    ]
    alarms = [*people.false_alarms(on_dev, DEV), *people.false_alarms(left_out, LEFT_OUT)]
    yield _table("People's texts", alarms)
    yield "A chatbot's leftovers were reported in {:,} of {:,} people's texts.".format(
        *people.with_leftovers([*on_dev, *left_out])
    )
    for each in alarms:
        if each.value > (each.ceiling or 1):
            yield Broken(f"{each.kind}, {each.measure}: this is over {each.ceiling:.0%}.")
    unseen = {each.kind: each for each in alarms if each.measure == LEFT_OUT}
    yield Quoted(
        machine_false_alarms={name: unseen[of].value for name, of in _QUOTED_ALARMS.items()},
        machine_by_length=[
            {
                "from": low,
                "length": name,
                "texts": unseen[name].cases,
                "flagged": unseen[name].value,
            }
            for name, (low, _) in people.LENGTHS.items()
        ],
    )


@part("machine-found", Independence.HELD_OUT, MACHINE)
def found() -> Findings:
    """Models' texts that are found.

    An undecided text is a miss. With a family left out, the detector saw no text by those models'
    makers or, for DIPPER, no paraphrase of that model's essays. Two rewritten paragraphs, of 150
    words or more, are located if half of their words are marked, and at most a quarter of the rest.

    A lower threshold would find more, and would take polished or corrected essays over their
    ceilings. The data has no exam answers by models, so essays that are cut to 250 words stand in
    for them. It has no QuillBot paraphrases either, which should be expected to pass.
    """
    dev, both, _, lacking = _trained()
    catches = [
        *models.catches(dev, shipped_detector(), lacking),
        *models.splices(dev, shipped_detector(), DEV),
        *models.splices(both, lacking("revisions"), LEFT_OUT),
    ]
    catches.sort(key=lambda each: each.measure != DEV)
    yield _table("Models' texts", catches)
    values = {each[:2]: each.value for each in catches}
    yield Quoted(
        machine_found={name: values[name, DEV] for name in _QUOTED_CATCHES},
        machine_found_unseen={
            "essays": values["ChatGPT's school essays", LEFT_OUT],
            "paraphrased": values["Essays paraphrased by DIPPER", "family left out"],
        },
    )


def _table(title: str, figures: Sequence[Figure]) -> Table:
    cells: dict[str, dict[str, str]] = defaultdict(dict)
    for each in figures:
        kind, is_cut, _ = each.kind.partition(", cut short")
        column = ("Shipped" if each.measure == DEV else each.measure.capitalize()) + is_cut
        cells[_CORPORA.get(kind, kind)][column] = f"{each} of {each.cases:,}"
    columns = list(dict.fromkeys(column for row in cells.values() for column in row))
    rows = ([kind, *(row.get(each, "") for each in columns)] for kind, row in cells.items())
    return Table([title, *columns], rows)
