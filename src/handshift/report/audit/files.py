"""The files that an audit can be saved as."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from handshift.outputs import PAGE, OutputKind, Outputs
from handshift.report.audit import exports
from handshift.report.audit.page import audit_page, sample_page
from handshift.report.audit.tables import Audit, audit_tables, column_names


class AuditFiles(NamedTuple):
    """None is a file that was not asked for."""

    html: Path | None
    csv: Path | None
    latex: Path | None
    sheet: Path | None

    def kinds(self) -> list[tuple[Path | None, OutputKind]]:
        return [
            (self.html, PAGE),
            (self.csv, exports.CSV_TABLES),
            (self.latex, exports.LATEX_TABLES),
            (self.sheet, exports.CSV_SAMPLE if self._sheet_is_csv() else PAGE),
        ]

    def write(self, outputs: Outputs, audits: Sequence[Audit], seed: int) -> Path | None:
        """Write them all, and return the sheet if there were cases to put on it."""
        if self.html:
            outputs.write(self.html, audit_page(audits))
        if self.csv:
            outputs.write(self.csv, exports.tables_csv(audit_tables(audits)))
        if self.latex:
            outputs.write(self.latex, exports.tables_latex(audit_tables(audits)))
        samples = [
            (name, pair)
            for name, audit in zip(column_names(audits), audits, strict=True)
            if audit.task == "text-alignment"
            for pair in audit.sample
        ]
        if not (self.sheet and samples):
            return None
        as_csv = self._sheet_is_csv()
        outputs.write(
            self.sheet, exports.sample_csv(samples) if as_csv else sample_page(samples, seed)
        )
        return self.sheet

    def _sheet_is_csv(self) -> bool:
        return self.sheet is not None and self.sheet.suffix.lower() == ".csv"
