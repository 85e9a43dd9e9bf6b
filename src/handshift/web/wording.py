"""The app's own words for jobs, files, stages and times."""

from datetime import datetime

KINDS = {
    "check": "Class check",
    "authors": "Who wrote which part?",
    "verify": "Did this person write it?",
    "compare": "How do two texts differ?",
    "sources": "Published sources",
    "past": "Past students’ work",
}
ROLES = {
    "essays": "Essays",
    "sources": "Sources",
    "assignment": "Assignment",
    "known": "Earlier work",
    "roster": "Class list",
    "text": "Text",
    "others": "Other people’s writing",
    "original": "Original",
    "documents": "Documents",
}
STAGES = {
    "Reading": "Reading the files",
    "Searching": "Searching the sources",
    "Aligning": "Comparing passages",
    "Analysing": "Looking at each essay’s style",
    "Comparing with known writing": "Comparing with earlier work",
    "Done": "Finishing",
}
FLAGS = {
    "style": "Change of style",
    "known": "Unlike earlier work",
    "disguises": "Disguised characters",
    "quotation": "Much is quoted",
    "set-aside": "Text that was set aside",
}
DELETED_COLLECTION = "A library collection that was ticked has been deleted, and was not searched."
# The library's remedies are for someone who types paths.
_REMEDIES = {
    "Name a course download, or a folder of": "Add a course download, or",
    "Unpack it, and name the folder.": "Unpack it, and add the folder.",
    "Unpack the zip, and name the folder.": "Unpack the zip, and add the folder.",
    "Unpack it, and name its files too.": "Unpack it, and add its files.",
    "Check the path.": "Remove it, and add another file.",
    "Make room, or choose another path.": "Make room on the disk, and try again.",
    "Check the path, its permissions and the disk.": "Check that the disk has room.",
    ", or raise the time limit.": ".",
    " (for example: tesseract page.png page)": "",
}


def for_the_app(message: str) -> str:
    for typed, clicked in _REMEDIES.items():
        message = message.replace(typed, clicked)
    return message


def time_left(seconds: float | None) -> str:
    """Only as exact as the estimate deserves."""
    if seconds is None:
        return "Working out the time left"
    if seconds < 10:
        return "A few seconds left"
    if seconds < 55:
        return f"About {round(seconds, -1):.0f} seconds left"
    return "About a minute left" if seconds < 90 else f"About {seconds / 60:.0f} minutes left"


def day(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp)
    return f"{moment.day} {moment:%B %Y}"


def size(count: int) -> str:
    if count < 1_000_000:
        return f"{max(1, round(count / 1000))} kB"
    return f"{count / 1e6:.0f} MB" if count < 1e9 else f"{round(count / 1e9, 1):g} GB"
