"""Links between students in words. The terminal, the class's page and the app all use them."""

from collections import defaultdict
from typing import NamedTuple

from handshift.classroom.class_report import ClassReport
from handshift.classroom.result import CheckedDocument, Link
from handshift.report.facts.file import moment
from handshift.report.pages import counted

_CAUTIONS = {
    "style": "Essays can also be alike through one tutor, one writing aid, or a subject that the "
    "rest of the class did not write on.",
    "file": "What a file says of itself is easily wrong or changed. A borrowed computer, or a "
    "form that a few students passed around, leaves the same traces.",
}


class LinkedGroup(NamedTuple):
    documents: list[CheckedDocument]
    reasons: list[str]


class LinksView(NamedTuple):
    """The argument of the macro `linked` in `classroom/links.html`."""

    groups: list[LinkedGroup]
    notes: list[str]

    @property
    def students(self) -> int:
        return len({each.student for group in self.groups for each in group.documents})


def links_view(report: ClassReport) -> LinksView:
    """All that links the same files is said together."""
    reasons = defaultdict(list)
    for link in report.links:
        reasons[link.files].append(reason_for(link))
    groups = [LinkedGroup(list(map(report.document, each)), reasons[each]) for each in reasons]
    kinds = {"style" if each.kind == "style" else "file" for each in report.links}
    notes = [caution for kind, caution in _CAUTIONS.items() if kind in kinds]
    if groups:
        notes.append(
            "A link is a reason to ask, and does not show who wrote what. Allowing for the number "
            f"of pairs, up to about {100 * report.false_alarm_rate:g} in 100 honest classes show "
            "one by chance."
        )
    machine_like = {each.student for each in report.documents if each.is_flagged("machine")}
    if len(machine_like) > 1 and not report.is_collection:
        notes.append(
            f"The essays of {len(machine_like):,} students read like a language model’s writing. "
            "Such essays are alike whoever asked for them, so their style is no link."
        )
    elif "style" in kinds and not report.machine_rate:
        notes.append("Machine writing was not looked for, and a model’s essays read as one hand.")
    return LinksView(groups, notes)


def links_in_brief(document: CheckedDocument, report: ClassReport) -> list[str]:
    """For its student's row."""
    said = []
    for is_style, by in ((True, "its style"), (False, "what the file says of itself")):
        links = (each for each in document.links if (each.kind == "style") == is_style)
        linked = {report.document(file).student for each in links for file in each.files}
        if others := len(linked - {document.student}):
            said.append(f"Linked to {counted(others, 'other student')} by {by}.")
    return said


def reason_for(link: Link) -> str:
    """It may name a person, so no student is shown it."""
    match link.kind:
        case "style":
            return "Each essay is unlike its student’s earlier work, and they read like one hand."
        case "name":
            return (
                f"Each file has “{link.shared}” as its author, as its last editor or on inserted "
                "text, and no other student’s does."
            )
        case "created":
            return (
                f"The files were created at the same time ({moment(link.shared)}), as copies are."
            )
        case "sessions":
            return (
                f"The files list {counted(int(link.shared or 0), 'editing session')} in common "
                "that no other student’s has, as files do that began as one."
            )
