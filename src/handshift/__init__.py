"""Who wrote which part of a document, and where its passages came from.

Names outside `__all__` are private. Each is imported on first use, so that a command pays only
for what it runs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from handshift.corpora.audit import audit
    from handshift.corpora.audit.result import Defect, ReuseAudit, StyleAudit
    from handshift.errors import HandshiftError
    from handshift.readers import read
    from handshift.reuse.alignment import align
    from handshift.reuse.comparison import compare
    from handshift.reuse.documents import find_reuse
    from handshift.reuse.rarity import DocumentFrequencies
    from handshift.reuse.result import Comparison, Edit, Passage, Reuse
    from handshift.style.analysis import find_authors
    from handshift.style.feature_table import FeatureTable, feature_table
    from handshift.style.result import AttributedParagraph, Authorship, Group
    from handshift.text.disguises import Disguise
    from handshift.text.document import Document, Paragraph, Span

__version__ = "0.1.0"

__all__ = [
    "AttributedParagraph",
    "Authorship",
    "Comparison",
    "Defect",
    "Disguise",
    "Document",
    "DocumentFrequencies",
    "Edit",
    "FeatureTable",
    "Group",
    "HandshiftError",
    "Paragraph",
    "Passage",
    "Reuse",
    "ReuseAudit",
    "Span",
    "StyleAudit",
    "align",
    "audit",
    "compare",
    "feature_table",
    "find_authors",
    "find_reuse",
    "read",
]

_HOMES = {
    "AttributedParagraph": "style.result",
    "Authorship": "style.result",
    "Comparison": "reuse.result",
    "Defect": "corpora.audit.result",
    "Disguise": "text.disguises",
    "Document": "text.document",
    "DocumentFrequencies": "reuse.rarity",
    "Edit": "reuse.result",
    "FeatureTable": "style.feature_table",
    "Group": "style.result",
    "HandshiftError": "errors",
    "Paragraph": "text.document",
    "Passage": "reuse.result",
    "Reuse": "reuse.result",
    "ReuseAudit": "corpora.audit.result",
    "Span": "text.document",
    "StyleAudit": "corpora.audit.result",
    "align": "reuse.alignment",
    "audit": "corpora.audit",
    "compare": "reuse.comparison",
    "feature_table": "style.feature_table",
    "find_authors": "style.analysis",
    "find_reuse": "reuse.documents",
    "read": "readers",
}

if not TYPE_CHECKING:  # A visible __getattr__ would hide users' typos from their type checker.

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'handshift' has no attribute {name!r}")
        return getattr(import_module(f"handshift.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
