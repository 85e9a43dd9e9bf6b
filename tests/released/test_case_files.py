"""A case file from a report that a release wrote says what that release did not record."""

import shutil

import pytest

from handshift import HandshiftError, case_file
from tests.released.stored import FIRST, SECOND, results


def test_each_student_has_one_that_names_the_gaps():
    shutil.copytree(SECOND / "report", "report")
    old = results("report").values()
    for each in old:
        panel, own = (case_file("report", each["student"], student_copy=c) for c in (False, True))
        for html in (panel, own):
            assert "An earlier release made these findings" in html
            assert "A language model’s writing was not looked for" in html
            assert ('id="finding-known"' in html) == (
                (each["known"] or {}).get("verdict") == "different-author"
            )
        assert panel.count('<section class="passage') == len(each["passages"])
        assert {other["student"] for other in old if other["student"] in own} == {each["student"]}


def test_the_first_release_stored_no_findings():
    shutil.copytree(FIRST / "report", "report")
    with pytest.raises(HandshiftError, match="an earlier release did not store them"):
        case_file("report", "lumber.docx")
