import dataclasses
from pathlib import Path

import handshift
from handshift.summaries import short_repr

EXAMPLES = Path(__file__).parent.parent / "examples"
# Their fields are a few numbers and names, so the usual repr is short.
SMALL = {"Span", "Edit", "Properties", "Section", "Revision"}


def test_every_public_result_has_a_short_repr():
    classes = [getattr(handshift, name) for name in set(handshift.__all__) - SMALL]
    long = [c for c in classes if dataclasses.is_dataclass(c) and c.__repr__ is not short_repr]
    assert not long


def test_a_repr_gives_the_findings_and_counts_the_rest():
    essay = handshift.read(EXAMPLES / "essays/kings.txt")
    reuse = handshift.find_reuse(essay, [essay])
    authorship = handshift.find_authors(essay, method="brooke")
    for result in (essay, reuse, reuse.passages[0], authorship, handshift.feature_table(essay)):
        assert len(repr(result)) < 600 < len(essay.text)
    assert "verdict='several-authors'" in repr(authorship)
    assert f"paragraphs=<{len(essay.paragraphs)} items>" in repr(essay)
