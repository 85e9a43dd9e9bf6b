"""An audit in the terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich import table as grid
from rich.console import Console
from rich.padding import Padding

from handshift.corpora.audit.result import ReuseAudit, StyleAudit
from handshift.report.audit.columns import Table
from handshift.report.audit.tables import Audit, audit_tables, column_names
from handshift.report.terminal import opening_words, printable

DEFECTS_SHOWN = 3
WIDEST_COLUMN, LABEL_WIDTH = 24, 26


def show_audits(screen: Console, audits: Sequence[Audit]) -> None:
    *tables, defects = audit_tables(audits)
    named = list(zip(column_names(audits), audits, strict=True))
    for table in tables:
        _show_table(screen, table)
        if table.chart == "examples":
            for name, audit in named:
                _show_list(screen, f"Examples from {name}", [*_examples(audit, screen.width)])
    for name, audit in named:
        if isinstance(audit, StyleAudit):
            _show_list(screen, f"Findings for {name}", [[each] for each in audit.findings])
    if not any(audit.defects for audit in audits):
        screen.print("No defects.", style="bold")
        return
    _show_table(screen, defects)
    for name, audit in named:
        _show_list(screen, f"Defects of {name}", [*_defects(audit)])


def _show_table(screen: Console, table: Table) -> None:
    """Corpora that do not fit side by side continue below."""
    screen.print(table.title, style="bold")
    if table.note:
        screen.print(table.note, style="dim")
    cells = [*table.columns, *(cell for line in table.lines for cell in line.cells)]
    fitting = max(1, (screen.width - LABEL_WIDTH) // (2 + min(WIDEST_COLUMN, max(map(len, cells)))))
    for start in range(0, len(table.columns), fitting):
        part = slice(start, start + fitting)
        names = (
            grid.Column(printable(n), justify="right", overflow="fold") for n in table.columns[part]
        )
        drawn = grid.Table(grid.Column(overflow="fold"), *names, box=None)
        for line in table.lines:
            drawn.add_row(*map(printable, (line.label, *line.cells[part])))
        screen.print(drawn)
        screen.print()


def _show_list(screen: Console, title: str, items: Sequence[Sequence[str]]) -> None:
    """Each item is one or more lines."""
    if items:
        screen.print(printable(title), style="bold")
        bullets = grid.Table.grid(grid.Column(), grid.Column(overflow="fold"), padding=(0, 1))
        for lines in items:
            bullets.add_row("-", "\n".join(map(printable, lines)))
        screen.print(Padding(bullets, (0, 0, 0, 1), expand=False), "")


def _examples(audit: Audit, width: int) -> Iterator[list[str]]:
    if isinstance(audit, ReuseAudit) and audit.rewriting:
        for cluster in audit.rewriting.ngram_clusters["mean"]:
            if cluster.label and (pair := cluster.example):
                texts = pair.source_text, pair.suspicious_text
                source, suspicious = (opening_words(text, max(20, width - 16)) for text in texts)
                yield [cluster.label, f"Source:     {source}", f"Suspicious: {suspicious}"]


def _defects(audit: Audit) -> Iterator[list[str]]:
    for kind, alike in groupby(audit.defects, lambda defect: defect.kind):
        defects = list(alike)
        yield from ([defect.file, defect.cause] for defect in defects[:DEFECTS_SHOWN])
        if len(defects) > DEFECTS_SHOWN:
            yield [f"{len(defects) - DEFECTS_SHOWN:,} more {kind}; --json and --html list all."]
