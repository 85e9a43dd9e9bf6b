"""`handshift pan score`: PAN's measures for every task."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Column, Table

from handshift.cli.output import print_json
from handshift.cli.pan_options import StyleYear
from handshift.corpora import scoring
from handshift.corpora.known_scores import score_known
from handshift.report.terminal import console, printable

SCHEMA = 1

app = typer.Typer(add_completion=False)


@app.command()
def score(
    truth: Annotated[Path, typer.Argument(help="The labelled corpus: a folder or a zip.")],
    out: Annotated[Path, typer.Argument(help="A system's solutions or detections.")],
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    year: StyleYear = None,
) -> None:
    """Score a system's answers with PAN's measures. The truth's files tell the task."""
    if measures := score_known(truth, out, year):
        if json:
            print_json({"schema": SCHEMA, **measures})
        else:
            _show_known(measures)
        return
    if year:
        _score_year(truth, out, year, json)
        return
    result = scoring.score(truth, out)
    if json:
        print_json({"schema": SCHEMA, **_record(result)})
    elif isinstance(result, scoring.StyleScore):
        _show_style(result)
    else:
        _show_alignment(result)


def _score_year(truth: Path, out: Path, year: int, json: bool) -> None:
    from handshift.api.score_year import score_year

    splits = score_year(truth, out, year)
    if json:
        print_json({"schema": SCHEMA, "task": "style-change", "year": year, "splits": splits})
        return
    for split, measures in splits.items():
        figures = [f"{name} {value:.5f}" for name, value in measures.items()]
        print(printable("  ".join(filter(None, [split, *figures]))))


def _record(result: scoring.StyleScore | scoring.AlignmentScore) -> dict[str, Any]:
    if isinstance(result, scoring.StyleScore):
        bcubed = result.bcubed and result.bcubed._asdict()
        return {"task": "style-change", **asdict(result), "bcubed": bcubed}
    classes = {name: asdict(each) for name, each in result.classes.items()}
    overall = asdict(result.overall)
    return {"task": "text-alignment", "pairs": result.pairs, **overall, "classes": classes}


def _show_known(measures: dict[str, Any]) -> None:
    for problem, value in measures.get("by_problem", {}).items():
        print(f"{printable(problem)}  {value:.5f}")
    names = {"macro_f1": "Macro F1", "auc": "AUC", "c_at_1": "c@1", "final": "AUC × c@1"}
    names |= {"f_05_u": "F0.5u", "f1": "F1", "brier": "Brier", "overall": "Overall"}
    for key, name in names.items():
        if measures.get(key) is not None:
            print(f"{name:10}{measures[key]:.5f}")
    unanswered = f", {measures['unanswered']:,} unanswered" if "unanswered" in measures else ""
    print(f"{measures['problems']:,} problems{unanswered}")


def _show_style(result: scoring.StyleScore) -> None:
    print(f"Macro F1  {result.macro_f1:.5f}", end="  ")
    print(f"({result.boundaries:,} boundaries of {result.problems:,} problems, pooled)")
    if result.bcubed:
        precision, recall, f = result.bcubed
        print(f"BCubed F  {f:.5f}  (precision {precision:.5f}, recall {recall:.5f})")
    else:
        print('BCubed    needs "paragraph-authors" in every truth and solution')


def _show_alignment(result: scoring.AlignmentScore) -> None:
    for weighing, prefix in (("Macro (by passage)", ""), ("Micro (by character)", "micro_")):
        measures = ("plagdet", "precision", "recall", "granularity")
        columns = (Column(name, justify="right") for name in measures)
        table = Table(Column(weighing, overflow="fold"), *columns, box=None, pad_edge=False)
        for name, scores in [("all", result.overall), *result.classes.items()]:
            values = (getattr(scores, prefix + measure) for measure in measures[:3])
            cells = (f"{value:.5f}" for value in (*values, scores.granularity))
            table.add_row(printable(name), *cells)
        console().print(table, "")
    overall = result.overall
    print(f"{result.pairs:,} pairs, {overall.cases:,} cases, {overall.detections:,} detections")
