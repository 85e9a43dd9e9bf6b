"""The aligner on PAN 2013's test half, on people's own rewriting, and on independent essays.

python -m benchmarks.reuse.alignment [--publish]
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

from benchmarks.measure import print_table, publish
from handshift import solve_alignment
from handshift.corpora.alignment_layout import AlignmentCorpus
from handshift.corpora.scoring import score
from handshift.reuse.locate.alignment import locate
from handshift.reuse.matching.prepared import Prepared
from training.reuse import data as reuse_data
from training.reuse.data import TextPair

REUSED_ABOVE = 0.15


def pan_test_half() -> dict[str, float]:
    folder = reuse_data.pan_folder("pan13-test-half")
    with tempfile.TemporaryDirectory() as scratch:
        solve_alignment(folder, Path(scratch))
        corpus = AlignmentCorpus(folder)
        related = {(case.link.suspicious_file, case.link.source_file) for case in corpus.cases()}
        unrelated = [pair.xml_name for pair in corpus.pairs() if pair not in related]
        rows = []
        for name, detections in (
            ("Sanchez-Perez 2015", folder.parent / "sanchez-perez-detections"),
            ("Handshift", Path(scratch)),
        ):
            scores = score(folder, detections)
            classes = {key: value for key, value in scores.classes.items() if value.cases}
            figures = [each.plagdet for each in (*classes.values(), scores.overall)]
            figures += [scores.overall.precision, scores.overall.recall, scores.overall.granularity]
            flagged = sum(b"<feature" in (detections / file).read_bytes() for file in unrelated)
            rows.append([name, *(f"{x:.4f}" for x in figures), f"{flagged} of {len(unrelated):,}"])
    print_table(
        ["", *classes, "all", "precision", "recall", "granularity", "unrelated pairs flagged"], rows
    )
    print_table(
        ["Handshift", *classes], [["recall", *(f"{each.recall:.3f}" for each in classes.values())]]
    )
    return {"Unrelated documents": round(flagged / len(unrelated), 3)}


def reused_shares(pairs: Sequence[TextPair], reworded: bool = True) -> list[float]:
    prepared = cache(Prepared)
    return [
        sum(
            match.reused.length
            for match in locate(prepared(pair.source), prepared(pair.suspicious), reworded=reworded)
        )
        / len(pair.suspicious)
        for pair in pairs
    ]


def short_answers() -> dict[str, float]:
    pairs = reuse_data.short_answers()
    totals = Counter(pair.label for pair in pairs)
    right = Counter(
        pair.label
        for pair, share in zip(pairs, reused_shares(pairs), strict=True)
        if (share > REUSED_ABOVE) == (pair.label != "non")
    )
    labels = ("cut", "light", "heavy", "non")
    row = [f"{right[label]} of {totals[label]}" for label in labels]
    print_table(
        ["Short answers", *labels, "all"],
        [["rightly called", *row, f"{right.total() / len(pairs):.1%}"]],
    )
    names = {"cut": "Copied", "light": "Lightly revised", "heavy": "Heavily revised"}
    return {
        f"{name} ({totals[label]} answers)": round(right[label] / totals[label], 3)
        for label, name in names.items()
    }


def essays() -> dict[str, float]:
    pairs = reuse_data.same_topic_essays("dev")
    rows, matched = [], {}
    for name, quote in (("on one subject", False), ("that quote one reading", True)):
        some = [pair for pair in pairs if reuse_data.quote_one_reading(pair) == quote]
        for label, reworded in ((name, True), ("the same, with `--no-reworded`", False)):
            shares = reused_shares(some, reworded)
            flagged = [fmean(share > least for share in shares) for least in (0, REUSED_ABOVE)]
            rows.append([label, f"{len(shares):,}", *(f"{rate:.1%}" for rate in flagged)])
            if reworded:
                matched[f"School essays {name}"] = round(flagged[0], 3)
    print_table(["School essays", "Pairs", "Any passage", "Over 15% of the text"], rows)
    return matched


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--publish", action="store_true", help="rewrite the rates in reports")
    options = parser.parse_args()
    unrelated, answers, independent = pan_test_half(), short_answers(), essays()
    if options.publish:
        publish({"answers_found": answers, "chance_matches": unrelated | independent})


if __name__ == "__main__":
    main()
