"""An audit as one self-contained page, and the sheet for a review by hand."""

from collections.abc import Sequence
from itertools import groupby

from handshift.corpora.audit.result import PassagePair, ReuseAudit
from handshift.report.audit.exports import REVIEW_QUESTIONS
from handshift.report.audit.tables import Audit, audit_tables, column_names
from handshift.report.pages import render


def audit_page(audits: Sequence[Audit]) -> str:
    named = list(zip(column_names(audits), audits, strict=True))
    *tables, defect_counts = audit_tables(audits)
    return render(
        "audit/audit.html",
        audits=named,
        measured=[(n, a) for n, a in named if isinstance(a, ReuseAudit) and a.rewriting],
        tables=tables,
        defect_counts=defect_counts,
        defects=[
            (name, kind, list(alike))
            for name, audit in named
            for kind, alike in groupby(audit.defects, lambda defect: defect.kind)
        ],
    )


def sample_page(samples: Sequence[tuple[str, PassagePair]], seed: int) -> str:
    """Our own measures are left off, so that they do not sway the reviewer."""
    return render("audit/sample.html", samples=samples, seed=seed, questions=REVIEW_QUESTIONS)
