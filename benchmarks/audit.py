"""The figures of docs/benchmarks/audit.md: all of them, or the sections named."""

import os
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

import handshift
from benchmarks.measure import print_table
from handshift.api.audit import read_corpora
from handshift.corpora.alignment_layout import SOURCES, SUSPICIOUS
from handshift.corpora.annotations import Case
from handshift.corpora.audit.detecting import PairTask, detect
from handshift.corpora.audit.predictors import measure_cues
from handshift.corpora.audit.result import Spread
from handshift.corpora.audit.reuse import UNRELATED_BELOW
from handshift.corpora.audit.reuse_defects import shared_documents
from handshift.corpora.audit.reuse_reading import pair_of
from handshift.corpora.generate.reuse import ReuseOptions, reuse_corpus
from handshift.corpora.generate.style import StyleOptions, style_texts
from handshift.files import write_whole
from handshift.metrics.changes import changes_between
from handshift.parallel.executor import usable_cores
from handshift.reuse.result import OPERATIONS
from training.datasets import corpus_path, read_works, unpacked

PLANTED = 100
GENERATED_PROBLEMS, GENERATED_PAIRS = 200, 30


def joined(values: Iterable[float], form: str) -> str:
    return " / ".join(format(value, form) for value in values)


def truncated(spread: Spread) -> str:
    return joined((spread.min, int(spread.mean), spread.max), ",")


def paper() -> None:
    """Palkovskii15 beside Zarrabi et al.'s figures, and the time that its audit takes."""
    folder = unpacked("reuse/palkovskii15")
    started, before = time.perf_counter(), sum(os.times()[:4])
    result = handshift.audit(folder)
    wall, cpu = time.perf_counter() - started, sum(os.times()[:4]) - before
    documents, cases, strategies = result.documents, result.cases, result.rewriting_by_strategy
    clusters = strategies["summary"].top_word_clusters
    centroids = (each.centroid for each in clusters)
    counts = map(cases.strategies.get, ("none", "random", "translation"))
    print_table(["", "Paper", "Handshift"], [
        ["Suspicious documents", "1,175", f"{documents.suspicious:,}"],
        ["Source documents", "1,950", f"{documents.source:,}"],
        ["Document length, min / mean / max", "519 / 6,512 / 517,925", truncated(documents.length)],
        ["Case length, source side", "157 / 782 / 14,336", truncated(cases.source_length)],
        ["Case length, suspicious side", "", truncated(cases.suspicious_length)],
        ["Suspicious document length", "", truncated(documents.suspicious_length)],
        ["None / random / translation", "624 / 626 / 618", joined(counts, ",")],
        ["Summary cases", "1,292", cases.strategies["summary"]],
        ["All cases", "3,160", f"{cases.count:,}"],
        ["Cases per suspicious document", "2.68", f"{cases.per_suspicious_document:.2f}"],
        ["Formula (1), pooled lengths", "32.18%", f"{cases.formula_share_pooled:.2%}"],
        ["Plagiarised share", "", f"{cases.plagiarised_share:.2%}"],
        ["Section 5.2, centroids", "0.25 / 0.42 / 0.56", joined(centroids, ".2f")],
        ["Section 5.2, shares", "29% / 41% / 31%", joined((c.share for c in clusters), ".0%")],
    ])  # fmt: skip
    measures = "restructured", "keywords", "altered", "operations"
    print_table(["Strategy", "Structure", "Keywords", "Altered", "Operations", "Plagdet"], [
        [
            name,
            *(joined(getattr(each, measure).values(), ".0%") for measure in measures),
            f"{result.difficulty_by_strategy[name].plagdet:.3f}",
        ]
        for name, each in strategies.items()
    ])  # fmt: skip
    print_table(["Defect", "Count"], Counter(defect.kind for defect in result.defects).items())
    print(f"{wall:.0f} s on {usable_cores()} cores; {cpu:.0f} s of CPU time.\n")


def damage() -> None:
    """The damaged copy of palkovskii15, and what PAN 2013's test shares with its training set."""
    result = handshift.audit(unpacked("reuse/palkovskii15-damaged"))
    print_table(["Defect", "Count"], Counter(defect.kind for defect in result.defects).items())
    print(f"{result.cases.verbatim_matching} of {result.cases.count} verbatim cases match.")
    (train,) = read_corpora(unpacked("reuse/pan13-train"))
    (test,) = read_corpora(unpacked("reuse/pan13-test-half") / "pan13-test-half")
    shared, _ = shared_documents(test, train)
    sources = sum(name.startswith(SOURCES) for name in test.texts)
    print(f"{shared.source:,} of the test half's {sources:,} sources are in the training corpus.\n")


def planted() -> None:
    """How often a fault is found when it is planted in a case of PAN 2013's test half."""
    (corpus,) = read_corpora(unpacked("reuse/pan13-test-half") / "pan13-test-half")
    random, by_strategy, annotated = Random(0), defaultdict(list), defaultdict(list)
    for case in corpus.cases:
        by_strategy[case.strategy].append(case)
        annotated[case.link.suspicious_file].append(case.link.suspicious)

    def is_found_when_withheld(case: Case) -> bool:
        pair, span = pair_of(case), case.link.suspicious
        texts = corpus.texts[SOURCES + pair.source], corpus.texts[SUSPICIOUS + pair.suspicious]
        rest = [each for each in annotated[pair.suspicious] if each != span]
        return any(
            span.overlap(each.suspicious)
            for each in detect(PairTask(pair, *texts, rest)).unannotated
        )

    def is_unrelated(source: Case, reused: Case) -> bool:
        texts = corpus.passages(source).source_text, corpus.passages(reused).suspicious_text
        return handshift.compare(*texts).keyword_share < UNRELATED_BELOW

    rows = []
    for strategy, cases in by_strategy.items():
        drawn = random.sample(cases, min(PLANTED, len(cases)))
        found = (
            map(is_found_when_withheld, drawn),
            map(is_unrelated, drawn[1:] + drawn[:1], drawn),
            map(is_unrelated, drawn, drawn),
        )
        rows.append([strategy, *(f"{fmean(each):.0%}" for each in found)])
    print_table(
        ["Strategy", "Annotation removed", "Source swapped", "Sound, called unrelated"], rows
    )


def style() -> None:
    """The validation halves of PAN 2024 and 2025."""
    rows = []
    for year in ("pan24", "pan25"):
        for level in ("easy", "medium", "hard"):
            folder = unpacked(f"style/{year}") / year / level
            result = handshift.audit(folder / "validation", others=[folder / "train"])
            alike = result.similarity
            rows.append([
                f"{year} {level}", f"{result.change_share:.0%}", result.one_author_problems,
                f"{result.overlaps[0].share:.1%} ({result.overlaps[0].distinct} distinct)",
                *(joined((each.macro_f1, each.auc), ".2f") for each in result.predictors.values()),
                "yes" if alike.ordered else "no", "yes" if alike.inverted else "no",
            ])  # fmt: skip
    cues = "Names", "Content words", "Dialogue"
    print_table(["Set", "Changes", "One author", "In train", *cues, "Ordered", "Inverted"], rows)


def works() -> None:
    """Whether the text alone shows that a corpus's changes of author are changes of work."""
    mixed, pan = unpacked("style/mixed") / "mixed", unpacked("style/pan24") / "pan24"
    folders = {name: mixed / name for name in ("essays-insertion", "news-insertion")}
    folders |= {f"pan24 {level}": pan / level / "validation" for level in ("easy", "hard")}
    rows = []
    for name, folder in folders.items():
        result = handshift.audit(folder, jobs=1)
        alike = result.similarity
        cosines = (f"{each:.3f}" for each in (alike.at_no_change, alike.at_change, alike.unrelated))
        rows.append([name, *cosines, "yes" if result.works.confounded else "no"])
    print_table(["Corpus", "No change", "Change", "Different problems", "Reported"], rows)


def matching() -> None:
    """What each option of `generate style` does to the predictors."""
    library = defaultdict(list)
    for work in read_works(corpus_path("four-authors"), "test"):
        long = (each for each in work.paragraphs if len(each.split()) >= StyleOptions.min_words)
        library[work.author].append(list(dict.fromkeys(long)))
    switches = ["match_names", "match_topic", "match_dialogue"]
    rows = []
    for recipe in ("insertion", "multi"):
        for chosen in ([], *([each] for each in switches), switches):
            options = replace(
                StyleOptions((recipe,), GENERATED_PROBLEMS), **dict.fromkeys(chosen, True)
            )
            texts = style_texts(library, options)
            found, _ = measure_cues([(t.paragraphs, changes_between(t.authors)) for t in texts])
            matched = ", ".join(each.removeprefix("match_") for each in chosen) or "nothing"
            rows.append(
                [recipe, matched, *(joined((p.macro_f1, p.auc), ".2f") for p in found.values())]
            )
    print_table(["Recipe", "Matched", "Names", "Content words", "Dialogue"], rows)


def degrees() -> None:
    """The alteration that `audit` measures in what `generate reuse` was asked for."""
    books = read_works(corpus_path("four-authors"), "test")
    documents = {work.title: work.paragraphs[50:150] for work in books}
    even = ReuseOptions().mix
    settings = [
        *((d, even) for d in (0.1, 0.2, 0.3, 0.5, 0.7)),
        *((0.3, {o: 1}) for o in OPERATIONS),
    ]
    rows = []
    for degree, mix in settings:
        files, _ = reuse_corpus(
            documents, ReuseOptions(("random",), GENERATED_PAIRS, 0, degree, mix)
        )
        with tempfile.TemporaryDirectory() as folder:
            for name, content in files.items():
                write_whole(Path(folder, name), content)
            result = handshift.audit(folder, jobs=1)
        found = result.rewriting
        rows.append([
            degree, "even" if mix is even else f"{next(iter(mix))} only",
            f"{found.mean_altered_share:.2f}", joined(found.operations.values(), ".0%"),
            len(result.defects),
        ])  # fmt: skip
    print_table(["Degree", "Mix", "Altered share", " / ".join(OPERATIONS), "Defects"], rows)


def main() -> None:
    every = paper, damage, planted, style, works, matching, degrees
    sections = {each.__name__: each for each in every}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    for name in parser.parse_args().only:
        print(f"## {sections[name].__doc__}\n")
        sections[name]()


if __name__ == "__main__":
    main()
