from .api.align import align as align
from .api.audit import audit as audit
from .api.compare import compare as compare
from .api.feature_table import feature_table as feature_table
from .api.find_authors import find_authors as find_authors
from .api.find_reuse import find_reuse as find_reuse
from .corpora.audit.result import Defect as Defect
from .corpora.audit.result import ReuseAudit as ReuseAudit
from .corpora.audit.result import StyleAudit as StyleAudit
from .errors import HandshiftError as HandshiftError
from .readers import read as read
from .reuse.matching.rarity import DocumentFrequencies as DocumentFrequencies
from .reuse.result import Comparison as Comparison
from .reuse.result import Edit as Edit
from .reuse.result import Passage as Passage
from .reuse.result import Reuse as Reuse
from .spans import Span as Span
from .style.represent.feature_table import FeatureTable as FeatureTable
from .style.result import AttributedParagraph as AttributedParagraph
from .style.result import Authorship as Authorship
from .style.result import Group as Group
from .text.disguises import Disguise as Disguise
from .text.document import Document as Document
from .text.document import Paragraph as Paragraph

__version__: str
