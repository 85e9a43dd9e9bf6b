"""The app's own words for jobs, files, stages and times."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from handshift.vocabulary import Say, vocabulary
from handshift.web.storage.job import Status, Upload


class Box(NamedTuple):
    """The place for the files of one role."""

    label: str
    hint: str


_WHY_OTHERS = (
    "They make the answer surer, and a likeness often counts for nothing without them. Languages "
    "other than English, French, German, Polish, Russian and Spanish always need them."
)

KINDS = {
    "check": "Class check",
    "papers": "Collection of papers",
    "authors": "Who wrote which part?",
    "verify": "Did this person write it?",
    "machine": "Is it machine-like?",
    "compare": "How do two texts differ?",
    "parallels": "Where are the parallels?",
    "facts": "What does the file show?",
    "portfolio": "Is it all by one hand?",
    "sources": "Published sources",
    "past": "Past students’ work",
}
DRAFT = "An upload that has not finished"
#: What the files are that a job is named after.
SUBJECTS = {"essays": "Essays", "text": "Text", "works": "Works", "documents": "Documents"}
DOWNLOADS = (
    "A download from Canvas, Moodle, Blackboard, Brightspace, Teams, Sakai or ILIAS, a folder for "
    "each student, a quiz’s answers as CSV or Excel, or single files."
)
_DOCUMENTS = Box("Documents", DOWNLOADS)
_CLASS_LIST = Box("Class list", "A CSV or Excel file of names, to see who handed in nothing.")
#: For each kind of job, by role.
BOXES = {
    "check": {
        "essays": Box("Essays", DOWNLOADS),
        "published": Box(
            "Published sources", "Books, articles and readings. A hand-out may quote them."
        ),
        "sources": Box(
            "Other sources", "Anything that may be a student’s work. A hand-out never shows them."
        ),
        "assignment": Box(
            "The assignment’s text",
            "Wording that everyone was given, so that it never counts as a match.",
        ),
        "known": Box(
            "Students’ earlier work",
            "Downloads of earlier assignments, or a folder for each student.",
        ),
        "roster": _CLASS_LIST,
    },
    "papers": {
        "essays": Box("Documents", "A folder, a zip or single files."),
        "published": Box("Published sources", "Books and articles. A hand-out may quote them."),
        "sources": Box("Other sources", "Unpublished work. A hand-out never shows it."),
        "assignment": Box(
            "A template’s text", "Wording that all may use, so that it never counts as a match."
        ),
        "known": Box("Earlier papers", "They are searched like other sources."),
        "roster": Box(
            "Table of authors", "A CSV or Excel file with columns headed file, authors and date."
        ),
    },
    "authors": {"text": Box("The essay or book", "Word, PDF, OpenDocument, EPUB, TEI or text.")},
    "verify": {
        "text": Box("The text in question", "One essay, chapter or letter."),
        "known": Box(
            "Writing that you know is theirs", "The more the better, and best of the same kind."
        ),
        "others": Box(
            "Other people’s writing",
            "At least 4 texts on the same task, such as the rest of a class. " + _WHY_OTHERS,
        ),
    },
    "machine": {
        "text": Box("The text in question", "One essay in English, of 100 words or more."),
        "known": Box(
            "The writer’s earlier work", "It shows whether they have always written this way."
        ),
    },
    "compare": {
        "original": Box("The original", "The source, or the earlier draft."),
        "text": Box("The later text", "What was made from it."),
    },
    "facts": {
        "text": Box("The final text", "The file as it was handed in. Word’s files show the most."),
        "drafts": Box(
            "Its drafts", "Optional. Number their names from first to last, as in “draft 1”."
        ),
    },
    "parallels": {
        "text": Box("The text", "A book, a play or a poem, in any language."),
        "sources": Box("Its possible sources", "One text or several, in the same language."),
    },
    "portfolio": {
        "works": Box("The works", "Three or more that one person handed in, in one language."),
        "supervised": Box(
            "Written under supervision",
            "Work that they were seen to write. It says which hand is theirs.",
        ),
        "others": Box(
            "Other people’s writing",
            "Texts on the same tasks, such as the rest of each class. " + _WHY_OTHERS,
        ),
    },
    "sources": {"documents": _DOCUMENTS},
    "past": {"documents": _DOCUMENTS, "roster": _CLASS_LIST},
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
    "machine": "Like a language model’s writing",
    "leftovers": "A chatbot’s leftovers",
    "inserted": "Text inserted under another name",
    "disguises": "Disguised characters",
    "missed": "A part that could not be read",
    "quotation": "Much is quoted",
    "set-aside": "Text that was set aside",
    "links": "A link to other students",
}
DELETED_COLLECTION = "A library collection that was ticked has been deleted, and was not searched."
_BEGIN_AGAIN = "Delete the report or collection that it belongs to, and add the files again."
# The library's remedies are for someone who types paths.
_REMEDIES = {
    "Check the path.": "Remove it, and add another file.",
    "Make room, or choose another path.": "Make room on the disk, and try again.",
    "Check the path, its permissions and the disk.": "Check that the disk has room.",
    ", or raise the time limit.": ".",
    "Make it again, under another name.": _BEGIN_AGAIN,
    "Delete it and run again.": _BEGIN_AGAIN,
}
#: In the errors that earlier releases stored.
_COMMAND = re.compile(r" \((?:for example: (?:tesseract|ocrmypdf)|xmllint) [^)]*\)")


def kind_of(job: Status) -> str:
    """Its key in `KINDS` and `BOXES`."""
    return "papers" if job.options.of_papers else job.kind


def vocabulary_of(job: object) -> Say:
    return vocabulary(isinstance(job, Status) and job.options.of_papers)


def for_the_app(message: str) -> str:
    for typed, clicked in _REMEDIES.items():
        message = message.replace(typed, clicked)
    return _COMMAND.sub("", message)


def by_folder(uploads: Iterable[Upload]) -> Iterable[tuple[str, list[Upload]]]:
    """By the folder that was dropped, which is "" for a file that came alone."""
    folders = defaultdict(list)
    for each in uploads:
        top, slash, _ = each.name.partition("/")
        folders[top if slash else ""].append(each)
    return folders.items()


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
