"""What a file says of itself, in words."""

from datetime import datetime

from handshift.report.pages import counted
from handshift.text.document import Properties


def property_rows(properties: Properties | None) -> list[tuple[str, str]]:
    if properties is None:
        return []
    minutes, revisions = properties.editing_minutes, properties.revisions
    rows = {
        "Author": properties.author,
        "Last saved by": properties.last_editor,
        "Created": _moment(properties.created),
        "Last saved": _moment(properties.modified),
        "Editing time": None if minutes is None else _duration(minutes),
        "Times saved": None if revisions is None else f"{revisions:,}",
        "Program": properties.application,
    }
    return [(label, value) for label, value in rows.items() if value]


def _moment(written: str | None) -> str | None:
    try:
        moment = datetime.fromisoformat(written or "")
    except ValueError:
        return written
    day = f"{moment.day} {moment:%B} {moment.year}"
    return f"{day}, {moment:%H:%M %Z}".strip() if "T" in (written or "") else day


def _duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        # Many programs never count, and leave a zero.
        return counted(rest, "minute") if rest else "none recorded"
    return counted(hours, "hour") + (f" {counted(rest, 'minute')}" if rest else "")
