"""Which of some named people a file belongs to.

Giving two people's files to one would hide what they share, so a file that could be either's is
nobody's.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from handshift.classroom.submissions import Student
from handshift.reuse.exclusions import is_excluded

#: A shorter number in a file's name is as likely to count essays as students.
SHORTEST_ID = 4
_LONGEST_NAME = 6


class Person(NamedTuple):
    name: str
    #: Student numbers, user names and email addresses.
    ids: tuple[str, ...] = ()
    #: Names of files or folders, or patterns for them.
    files: tuple[str, ...] = ()


def name_words(name: str) -> list[str]:
    """Without case, accents, apostrophes or separators."""
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", name))
    plain = "".join(each for each in letters if not unicodedata.combining(each)).casefold()
    return re.findall(r"[^\W\d_]+|\d+", plain)


class People:
    def __init__(self, people: Sequence[Person]) -> None:
        self._with_files = [person for person in people if person.files]
        self._by_name: dict[str, set[Person]] = defaultdict(set)
        self._by_id: dict[str, set[Person]] = defaultdict(set)
        for person in people:
            words = name_words(person.name)
            # Canvas runs a name together, surname first.
            for turn in range(len(words)):
                self._by_name["".join(words[turn:] + words[:turn])].add(person)
            for each in person.ids:
                self._by_id[_joined(each.partition("@")[0])].add(person)

    def owner(self, file: str, student: Student | None = None, below: int = 0) -> Person | None:
        """`student` is whom a download names. The first `below` parts of the path are no clue."""
        found = self.likeliest(file, student, below)
        return found.pop() if len(found) == 1 else None

    def likeliest(self, file: str, student: Student | None = None, below: int = 0) -> set[Person]:
        """All whom the surest evidence points to."""
        return next(filter(None, self._candidates(file, student, below)), set())

    def _candidates(self, file: str, student: Student | None, below: int) -> Iterator[set[Person]]:
        """From the surest kind of evidence to the least sure."""
        listed = [each for each in self._with_files if is_excluded(file, each.files)]
        exactly = {
            each for each in listed if any(file.endswith(f) and "/" in f for f in each.files)
        }
        yield exactly or set(listed)
        if student:
            account = _joined(student.key.partition(":")[2])
            yield {*self._by_id.get(account, ()), *self._by_name.get(account, ())}
            yield set(self._by_id.get(f"participant{student.assignment}", ()))
            yield set(self._by_name.get(_joined(student.name), ()))
            return
        path = PurePath(file)
        parts = [name_words(part) for part in (*path.parts[below:-1], path.stem)]
        runs = [
            (words[start:stop], start == 0, stop - start == len(words))
            for words in parts
            for start in range(len(words))
            for stop in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1)
        ]
        yield {
            person
            for words, _, is_whole in runs
            if is_whole or len("".join(words)) >= SHORTEST_ID
            for person in self._by_id.get("".join(words), ())
        }
        # "Will" opens the name of his own file, and not that of "Free will.docx".
        named = {
            person: "".join(words)
            for words, opens, _ in runs
            for person in self._by_name.get("".join(words), ())
            if opens or len(name_words(person.name)) > 1
        }
        # Ann Lee-Smith's file has Ann Lee's name in it too.
        yield {
            person
            for person, found in named.items()
            if not any(found != other and found in other for other in named.values())
        }


def _joined(name: str) -> str:
    return "".join(name_words(name))
