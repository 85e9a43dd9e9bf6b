"""The frozen evaluation's record, as tables and as the rates that reports quote."""

from collections.abc import Mapping, Sequence

from benchmarks.frozen.figures import Figure, recorded
from benchmarks.parts import BOOKS, STYLE, Findings, Independence, Quoted, Table, part

_LEFT_OUT = "-left-out"
#: A title and the method for each task, in the page's order. A new task needs none to be shown.
_TASKS = {
    "verify": (
        "One text against known writing",
        "`verify` is given two to five of the writer's other texts. The stranger writes on the "
        "same prompt or, where there are no prompts, is the nearest in subject. A population has "
        "12 texts on that prompt, though the novels' are by only two writers. As a control, one of "
        "another kind has Reddit stories, which must not make strangers pass.",
    ),
    "class": (
        "A class with earlier work",
        "Classes of 30 go through `check --known`. Each student has two to four earlier essays, "
        "and six in each class hand in a stranger's. An honest student counts as flagged if they "
        "are unlike their earlier work, read as two hands, or read like a model.",
    ),
    "attribute": (
        "Attribution",
        "Five or three candidates have up to three texts each, and two have up to eight. Each case "
        "is run with the writer among the candidates, and again without.",
    ),
    "coauthors": (
        "Two writers of one book",
        "Co-authors share a period, a genre and a subject. Each chapter is compared with up to ten "
        "of the other writer's. It is then attributed between the two writers, and between the "
        "other writer and three passages of other books.",
    ),
    "passages": (
        "A passage, given known writing",
        "Two to five paragraphs are put into a text, and `authors --known` is given up to three "
        "other texts by its writer. The passage is located if at least half of it, and at most "
        "half of the host, lies outside the largest group. The control is the writer's own "
        "passage from another work. Left out, the essay method's judge lacks the corpus too, "
        "though the weights that read its output were fitted to the shipped judge's.",
    ),
    "essays": (
        "A passage, from one text alone",
        "This is the same test with no known writing, on hosts of 6 to 14 paragraphs. The stranger "
        "is the nearest in subject. Only the difference between their passage and the writer's own "
        "is authorship. A text that is left undecided counts as not flagged. Training had nothing "
        "like the adults' essays. A judge that lacks a corpus has a sixth of the shipped one's "
        "documents, and a third of its steps for the style spaces. Without news, blogs or books, "
        "the encoder is trained again too, for a quarter of the steps. The judge's smaller budget "
        "itself costs power: in one trial with nothing left out, it located 23% in `use`, 37% in "
        "`micusp`, 27% in blogs and 18% in books.",
    ),
    "books": (
        "The hands of a book",
        "Whole works by one author are the control. A finished book has its last quarter from "
        "another work. Too many hands are over one more than the truth, and over a quarter more.",
    ),
    "pan": (
        "PAN's verification and attribution tasks",
        "These are PAN's training sets, run without their labels. Settings were chosen on them, "
        "and their texts recur between problems, so they count as used in development. The English "
        "essays of 2014 are left out, since they appear to come from `use`.",
    ),
}
#: What a report's reader calls each kind of text.
_USE, _SEEFLEX = "Second-language students' essays", "Second-language pupils' exams"
_ESSAYS = {
    "use": _USE,
    "micusp": "University papers",
    "seeflex": _SEEFLEX,
    "news": "News",
    "blogs": "Blog posts",
    "books": "Books",
}
_CLASSES = {
    "en": {"use": _USE, "seeflex": _SEEFLEX},
    "es": {"cows": "Learners' Spanish", "cows, corrected": "Learners' Spanish, corrected"},
}

Record = Mapping[str, Sequence[Figure]]


@part("frozen", Independence.HELD_OUT, (*STYLE, *BOOKS), is_recorded=True)
def frozen() -> Findings:
    """The frozen evaluation.

    `python -m benchmarks.frozen --record` measures these, on cases that are drawn with fixed seeds
    from `dev` authors. It fails if a figure is past its ceiling, or has fallen by more than its
    sampling error. Each cell has its 95% interval, which is too narrow where cases share a writer.

    "Left out" stands for a kind of text that training lacks: the space, its calibrations and the
    essay method were fitted without that corpus, though it helped to choose the space's features.
    The `train` authors of `use` also guided how far the threshold for a passage rises. Without
    their novels, French and Polish have no space at all.

    The corpus `use` has Swedish students' essays, `seeflex` German pupils' exams, `micusp`
    university papers, and `cows` essays by learners of Spanish.
    """
    record = recorded()
    for task in dict.fromkeys([*_TASKS, *(each.removesuffix(_LEFT_OUT) for each in record)]):
        if task in record:
            title, *method = _TASKS.get(task, [f"The task `{task}`"])
            yield from (f"#### {title}", *method, _table(record, task))
    yield quoted(record)


def _table(record: Record, task: str) -> Table:
    rows: dict[str, dict[str, Figure]] = {}
    for each in record[task]:
        rows.setdefault(each.kind, {})[each.measure] = each
        for other in record.get(task + _LEFT_OUT, ()):
            if other[:2] == each[:2]:
                rows.setdefault(f"{each.kind}, left out", {})[each.measure] = other
    measures = list(dict.fromkeys(each.measure for each in record[task]))

    def cases(row: Mapping[str, Figure]) -> str:
        counts = sorted({each.cases for each in row.values()})
        return " to ".join(map(str, dict.fromkeys([counts[0], counts[-1]])))

    return Table(
        ["Kind", "Cases", *measures],
        [[kind, cases(row), *(row.get(m, "") for m in measures)] for kind, row in rows.items()],
    )


def quoted(record: Record) -> Quoted:
    values = {(task, *each[:2]): each.value for task in record for each in record[task]}

    def essays(measure: str) -> dict[str, float]:
        return {label: values["essays", kind, measure] for kind, label in _ESSAYS.items()}

    def classes(kinds: dict[str, str], measure: str) -> dict[str, float]:
        return {
            label + ending: values[task, kind, measure]
            for kind, label in kinds.items()
            for task, ending in (("class", ""), ("class" + _LEFT_OUT, ", left out of training"))
        }

    return Quoted(
        strangers_located=essays("Located"),
        own_passages_flagged=essays("Own passage, flagged"),
        untouched_flagged=essays("Untouched, flagged"),
        known_in_classes={
            language: {
                "honest_flagged": classes(kinds, "Honest, with any flag of style"),
                "bought_caught": classes(kinds, "Bought, caught"),
            }
            for language, kinds in _CLASSES.items()
        },
    )
