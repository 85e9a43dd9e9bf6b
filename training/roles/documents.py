"""Random documents, as the drafts that a reader would hand on, with their true roles.

Each has a design of its own, in one of three media. Plain text has no format at all, a word
processor may claim roles by its styles, and a page shows only how things look.
"""

import random
import re
from collections.abc import Iterator
from typing import Any

from handshift.readers.layout import cues
from handshift.readers.layout.drafts import Draft
from handshift.text.document import BODY
from training.roles import apparatus
from training.roles.prose import Source, respelt

Labelled = tuple[Draft, str]
Part = Iterator[Labelled]
Look = dict[str, Any]

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_QUESTION_FORMS = "{n}. |{n}) |Q{n}. |Q{n}: |Question {n}: |{a}. |({a}) |{a}) |1.{n} |"
_DISGUISES = str.maketrans({"e": "е", "a": "а", "o": "o\u200b", "t": "t\u202c"})


def random_document(chance: random.Random, split: str) -> list[Labelled]:
    source = Source(chance, split)
    writer = _Writer(source)
    front = writer.front() if source.maybe(0.85) else ()
    document = [*front, *writer.text(), *writer.back()] or [writer.body()]
    script = source.pick("ideographs|caseless|greek") if source.maybe(0.07) else None
    curly, shift = source.maybe(0.5), chance.choice([0] * 9 + [10, 36])
    misused = source.maybe(0.08) and source.pick("table|table|quotation|code|reference|heading")
    for draft, role in document:
        if script and role not in ("code", "table", "caption", "reference"):
            draft.text = respelt(draft.text, script)
        if curly and role != "code":
            draft.text = re.sub(r'(?<![^\s(])"', "“", draft.text).replace('"', "”")
            draft.text = draft.text.replace("'", "’").replace("--", "—")
        if role in (BODY, "quotation") and draft.text[-1] == "." and source.maybe(0.04):
            draft.text += source.fill(source.pick("[<dd>]|[^<d>]|[^<w>]| [<d>]|¹|<d>"))
        draft.text = " ".join(draft.text.split())
        draft.indent += shift
        if misused and not draft.role and (role == BODY or misused == "table"):
            draft.role = misused
        writer.show(draft)
    return document


def _label(form: str, number: int) -> str:
    letter = chr(97 + number % 26)
    return form.format(n=number + 1, a=letter, A=letter.upper(), i=_ROMAN[number % 10])


class _Writer:
    def __init__(self, source: Source) -> None:
        self.source, self.chance, self.maybe = source, source.chance, source.maybe
        choice = self.chance.choice
        self.medium = source.pick("plain|office|office|page|page")
        self.styled = self.maybe({"plain": 0, "office": 0.5, "page": 0.2}[self.medium])
        self.size = choice([10, 11, 12, 12])
        self.has_sizes = self.medium == "page" or self.maybe(0.75)
        self.typed = choice([0, 0, 0, 12, 24]) * (self.medium == "plain")
        self.tabbed = choice([0.6, 0.9, 1, 1])
        self.all = {key: self.maybe(0.025) for key in ("bold", "monospace", "centred")}
        self.careless = self.maybe(0.15) * choice([0.5, 0.8, 1])
        self.heading_look = choice([
            {"bold": True}, {"bold": True}, {"bold": True, "size": self.size + choice([1, 2, 4])},
            {"size": self.size + 3}, {"centred": True}, {"bold": True, "centred": True}, {},
        ])  # fmt: skip
        self.heading_form = source.pick("|||{n}. |{n} |2.{n} |1.{n}. |{A}. |{n}) ")
        self.heading_case = source.pick("<few>|<Few>|<Few>|<phrase>|<Phrase>")
        self.headings = 0

    def some(self, patterns: str) -> str:
        return self.source.fill(self.source.pick(patterns))

    def set(self, text: str, role: str = BODY, claimed: bool = False, **look: Any) -> Labelled:
        look = {"size": self.size} | self.all | look
        return Draft(text, role if claimed else None, **look), role

    def show(self, draft: Draft) -> None:
        """Take away what the medium cannot tell, and add what it would."""
        if self.medium == "plain":
            if self.typed or self.size == 12:  # Its lines are not wrapped.
                first = self.typed * (draft.indent > 0 or self.maybe(self.tabbed))
                draft.typed_indent, draft.indent = draft.indent + first, 0
            draft.bold = draft.centred = draft.monospace = draft.listed = False
            draft.size = self.size
        if self.medium != "page" or not draft.indent or len(draft.text) < 100:
            draft.narrowed = None
        if self.medium == "page":
            draft.listed = bool(cues.LABEL.match(draft.text) or re.match(r"\d\.|\[|•", draft.text))
            draft.indent += self.chance.uniform(30, 170) * draft.centred
            if draft.indent and len(draft.text) >= 100:
                draft.narrowed = bool(draft.narrowed)
        draft.size *= self.has_sizes

    def body(self, least: int = 0, **look: Any) -> Labelled:
        text = self.source.paragraph(least)
        if self.maybe(self.careless):
            text = text.rstrip(".!") or text
        if self.maybe(0.05):
            text = f"{self.some(apparatus.MENTIONS)} {text}"
        if self.maybe(0.03):  # What it led into was a picture, or is quoted in its own paragraph.
            text = f"{text} {self.some(apparatus.LEAD_INS)}"
        if len(text) > 200 and self.maybe(0.06):
            words = text.split()
            text = self.chance.choice([
                text.lower(), text.upper(), text.translate(_DISGUISES), text[: len(text) * 2 // 3],
                " ".join(self.chance.sample(words, len(words))),
                re.sub(r"[^\w ]", "", text.lower()),
                re.sub(r"[^\w .]", "", text[::-1].lower()).strip(" .").capitalize() + ".",
                f"{text} {self.some(apparatus.CITATIONS)}",
            ])  # fmt: skip
        if self.maybe(0.02):
            look["size"] = self.size + self.chance.choice([-1.5, -1, 1, 2])  # It was pasted in.
        return self.set(text if text.strip() else "So.", **look)

    def heading(self, text: str = "", **look: Any) -> Labelled:
        look = self.heading_look | look
        stands_out = self.medium != "plain" and ("bold" in look or "size" in look or self.styled)
        if not text:
            text = self.some(apparatus.HEADINGS if self.maybe(0.35) else self.heading_case)
            if stands_out and self.maybe(0.1):
                text = self.source.line()
            elif self.maybe(0.08) and not self.careless:
                text = self.some(apparatus.QUESTIONS)
            elif self.careless and not stands_out:
                text = self.some("<Few>|<Phrase>")
            text = _label(self.heading_form, self.headings) + text
            self.headings += 1
        if self.maybe(0.08) and text[-1].isalpha() and (stands_out or text.istitle()):
            text += self.source.pick(":|:|." if stands_out else ":")
        return self.set(text.upper() if self.maybe(0.1) else text, "heading", self.styled, **look)

    def front(self) -> Part:
        look = self.chance.choice([{}, {"centred": True}, self.heading_look])
        lines = [self.some(apparatus.FRONT) for _ in range(self.chance.choice([0, 0, 0, 1, 2, 4]))]
        block = [self.set(line, "title", **look) for line in lines]
        if self.maybe(0.8):
            title = self.some("<Phrase>|<Phrase>|<phrase>|<Few>: <Phrase>|<phrase>?|<Few>|“<Few>”")
            large = look | {"size": self.size + self.chance.choice([0, 2, 8])}
            title = self.source.line() if self.styled and self.maybe(0.2) else title
            place = self.chance.choice([0, 0, len(block)])
            block.insert(place, self.set(title, "title", self.styled, **large))
            if self.styled and place == 0 and self.maybe(0.3):
                block[0] = self.set(title, "heading", True, **large)
        yield from block
        for _ in range(self.chance.randint(1, 5) * self.maybe(0.15)):
            parts = [self.some(apparatus.THESIS) for _ in range(self.chance.choice([1, 1, 3, 7]))]
            yield self.set(
                " ".join(parts) + "." * self.maybe(0.15 * (len(parts) > 1)), "title", **look
            )
        if self.maybe(0.06):
            yield self.set(self.source.brief())
        elif block and self.maybe(0.2):
            if self.maybe(0.6):
                yield self.heading("Abstract")
            look = {
                "indent": self.chance.choice([0, 18, 25, 36, 50]) * (self.medium != "plain"),
                "size": self.size - self.maybe(0.5),
                "narrowed": self.maybe(0.7),
                "bold": self.maybe(0.15),
            }
            yield from (self.body(300, **look) for _ in range(self.chance.choice([1, 1, 1, 2])))
            if self.maybe(0.4):
                label = self.source.pick("Keywords:|Key words:|Index Terms—|KEYWORDS|Keywords")
                yield self.set(label + self.some(" <few>, <w>, <w> <w>, <w>"), "title", **look)
        if self.maybe(0.08):
            yield from self.contents()

    def contents(self) -> Part:
        yield self.heading(self.source.pick("Contents|List of Figures|List of Tables|Overview"))
        form = self.source.pick("{n} |{n}. |1.{n} |Figure {n}: |Table {n}. |")
        dots = self.source.pick(" .|.|…| .|_|") * self.chance.randint(4, 40)
        words = self.source.pick("<Few>|<phrase>|<phrase>. <sentence>" if dots else "<Few>")
        for number in range(self.chance.randint(3, 9)):
            text = _label(form, number) + self.source.fill(f"{words}{dots} <dd>")
            yield self.set(text, "contents", self.styled, indent=18 * self.maybe(0.2))

    def text(self) -> Part:
        kinds = [
            self.quotation, self.quotation, self.quotation, self.items, self.items, self.figure,
            self.table, self.code, self.short_line, self.short_line, self.shifted, self.misstyled,
            self.misstyled, self.stray, self.boxes, self.boxes, self.shifted,
        ]  # fmt: skip
        kinds = self.chance.sample(kinds, self.chance.choice([0, 1, 2, 3, 4]))
        kinds += [self.short_line] * bool(self.careless)
        plan = self.source.pick("flat|flat|flat|headed|headed|headed|outline|questions")
        if plan == "flat" and self.maybe(0.15):  # Numbered paragraphs, or answers alone.
            form = self.source.pick("[{n}] |{n}. |({n}) |{n} |" + _QUESTION_FORMS + "{n}. ")
            more = self.chance.choice([0, 2, 4])
            for number in range(self.chance.randint(1, 4) if more else self.chance.randint(3, 12)):
                yield self.set(_label(form, number) + self.source.paragraph(100))
                yield from (self.body() for _ in range(self.chance.randint(0, more)))
        elif plan == "questions":
            yield from self.questions()
        else:
            step = self.chance.choice([10, 18, 18, 24, 36, 36, 54])
            for _ in range(self.chance.choice([1, 1, 2, 3, 4, 7])):
                inset = step * self.chance.choice([0, 1, 1, 2]) * (plan == "outline")
                if plan != "flat":
                    yield from [self.heading()] * self.maybe(0.15)
                    yield self.heading(indent=self.chance.choice([inset, inset, inset / 2, 0]))
                for draft, role in self.section(kinds):
                    draft.indent += inset
                    yield draft, role

    def section(self, kinds: list[Any]) -> Part:
        if self.maybe(0.75):
            yield self.set(self.source.brief()) if self.maybe(0.12) else self.body()
        else:
            yield from self.chance.choice([self.misstyled, self.short_line, self.quotation])()
        for _ in range(self.chance.choice([0, 1, 2, 3, 5])):
            if kinds and self.maybe(0.45):
                yield from self.chance.choice(kinds)()
            if self.maybe(0.75):
                yield self.body()

    def questions(self) -> Part:
        form = self.source.pick(_QUESTION_FORMS)
        look: Look = {"bold": self.medium != "plain" and not self.all["bold"] and self.maybe(0.85)}
        look["listed"] = not form and self.maybe(0.7)
        inset, claimed = self.chance.choice([0, 0, 18, 36]), self.styled and self.maybe(0.2)
        for number in range(self.chance.randint(2, 7)):
            parts = [self.some(apparatus.TASKS)]
            if look["bold"] or form.startswith("Q"):
                for _ in range(self.chance.choice([0, 0, 1, 2, 3])):
                    parts += [self.some(f"{apparatus.TASKS}{'|<sentence>' * 25}")]
                parts = parts[:: self.chance.choice([1, -1])]
            elif not form or parts[0][-1] != "?":
                parts = [self.some(apparatus.QUESTIONS)]
            yield self.set(_label(form, number) + " ".join(parts), "heading", claimed, **look)
            yield from (self.body(indent=inset) for _ in range(self.chance.choice([1, 1, 2, 3])))

    def quotation(self) -> Part:
        indent = self.chance.choice([14, 18, 20, 24, 24, 28, 30, 36, 36, 36, 36, 40, 54, 72])
        claimed = self.styled and self.maybe(0.7)
        led, cited, small = self.maybe(0.45), self.maybe(0.3), self.maybe(0.3)
        narrowed = self.maybe(0.5)
        text = self.source.sentences(1, 4) if self.maybe(0.4) else self.body()[0].text
        text = text if len(text) > 110 or led or cited or claimed else self.source.paragraph(120)
        if self.medium == "page" and indent < 30 and not (cited or small or narrowed or claimed):
            led = True
        before = self.source.paragraph(60)
        if led:
            before = f"{before} {self.some(apparatus.LEAD_INS)}"
            plain = before[-1] == "." and indent < 30  # It would not show the quotation.
            before = (
                before
                if self.maybe(0.6) and not plain
                else self.source.paragraph().rstrip(".") + ":"
            )
        yield from [self.set(before)] * (led or not claimed or self.maybe(0.7))
        if not cited and self.maybe(0.1):  # It may be worded like any paragraph of the body.
            text = f"{self.some(apparatus.MENTIONS)} {text.rstrip('.')}{self.source.pick('.|:')}"
        if cited:
            text += " " + self.some(apparatus.CITATIONS)
        if (claimed and self.maybe(0.5)) or (before[-1] == ":" and text.count(". (") and small):
            indent = 0
        look = {"indent": indent, "size": self.size - small, "narrowed": narrowed}
        for _ in range(self.chance.choice([0, 0, 0, 0, 0, 1, 2]) * bool(led and indent)):
            yield self.set(self.source.sentences(1, 3), "quotation", claimed, **look)
        yield self.set(f'"{text}"' if self.maybe(0.1) else text, "quotation", claimed, **look)
        if led and indent and not cited and self.maybe(0.1):
            yield self.set(self.some("— <person>|(<name> <n>)"), "quotation", claimed, **look)

    def items(self) -> Part:
        forms = "• |• |- |{n}. |{n}) |({a}) |{a}. |{i}. |* |{A}. " + "|o " * (self.medium == "page")
        automatic = self.medium == "office" and self.maybe(0.7)
        outer, inner = ("", "") if automatic else (self.source.pick(forms) for _ in "12")
        words = self.source.pick("<sentence>|<sentence>|<sentence> <sentence>|<few>|<phrase>")
        if "sentence" not in words and outer in ("{A}. ", "o "):
            outer = "• "
        indent = self.chance.choice([0, 18, 18, 36])
        if self.maybe(0.5):
            yield self.set(self.source.sentences().rstrip(".") + ":")
        for number in range(self.chance.randint(2, 5)):
            text = _label(outer, number) + self.source.fill(words)
            yield self.set(text, indent=indent, listed=automatic)
            for sub in range(self.chance.randint(1, 3) * self.maybe(0.2)):
                text = _label(inner, sub) + self.source.sentences()
                yield self.set(text, indent=indent + 36, listed=automatic)
            if self.maybe(0.08):  # An item's second paragraph.
                yield self.body(indent=indent + self.chance.choice([0, 18]))

    def figure(self) -> Part:
        claimed = (self.styled or self.medium == "page") and self.maybe(0.8)
        look = self.chance.choice([{}, {"centred": True}, {"size": self.size - 2}, {"bold": True}])
        if self.maybe(0.2):
            yield self.set(self.some("Table <d>|Figure <d>"), "caption", claimed, **look)
            yield self.set(self.some("<phrase>|<Phrase>|<few>"), "caption")
        else:
            text = self.some(apparatus.CAPTIONS + "|<phrase>.|<few>.|<sentence>" * claimed)
            yield self.set(text, "caption", claimed, **look)

    def table(self) -> Part:
        if self.maybe(0.5):
            yield from self.figure()
        claimed, columns = self.maybe(0.7), self.chance.randint(2, 6)
        cells = (
            "<few>|<w>|<phrase>|<sentence>" if claimed and self.maybe(0.5) else apparatus.NUMBERS
        )
        apart = claimed and self.medium == "office" and "sentence" in cells and self.maybe(0.5)
        for _ in range(self.chance.randint(1, 5)):
            row = [self.some("<few>|<w>"), *(self.some(cells) for _ in range(columns))]
            gap = " " if self.medium == "plain" and self.maybe(0.7) else " | "
            for text in row if apart else [(gap if claimed else " ").join(row)]:
                role = BODY if apart and len(text) > 220 else "table"
                yield Draft(text, "table" if claimed else None, size=self.size), role
        if self.maybe(0.25):
            yield self.set(self.some("Source: <person>, <year>|Note. <sentence>"), "caption")

    def boxes(self) -> Part:
        """A form, whose boxes hold the writer's answers."""
        bold = self.maybe(0.7)
        for _ in range(self.chance.randint(1, 4) * (self.medium != "plain")):
            if self.maybe(0.6):
                label = self.some(
                    "<few>|<Few>|<few>:|" + apparatus.TASKS * self.maybe(0.4) + "<few>"
                )
                yield Draft(label, "table", size=self.size, bold=bold), "heading"
            for _ in range(self.chance.choice([1, 1, 2, 3])):
                yield Draft(self.source.paragraph(130), "table", size=self.size), BODY

    def code(self) -> Part:
        claimed, monospace = self.maybe(0.3), self.maybe(0.4)
        look = {"monospace": monospace, "indent": self.chance.choice([0, 0, 36])}
        shell = self.maybe(0.5)
        for _ in range(self.chance.choice([1, 1, 2, 4])):
            lines = self.chance.choice([1, 1, 1, 1, 3, 10, 40])
            text = apparatus.command(self.source) if shell else apparatus.code(self.source, lines)
            if claimed and self.maybe(0.3):
                text = self.some("<w>|<w> <w> <w>|<few>|``` <clause> ```|<clause>")
            elif self.medium == "page" and not shell and self.maybe(0.2):  # Its letters are spread.
                text = "".join(each + " " * self.maybe(0.6) for each in text)
            yield self.set(text, "code", claimed, **look)
        if self.maybe(0.2) and not self.typed:  # Its explanation is typed with the same tab.
            look = {
                "indent": self.chance.choice([18, 36, 72]),
                "size": self.size - 2 * self.maybe(0.5),
            }
            yield self.set(self.source.sentences(1, 3), **look)

    def short_line(self) -> Part:
        """A line of prose, which may be set in to look like the first line of a paragraph."""
        yield self.set(self.source.paragraph(60).rstrip(":,." if self.careless else ":,"))
        text = self.source.line() if self.maybe(0.5) else self.source.brief()
        if self.maybe(self.careless):
            text = text.rstrip(".")
        elif self.maybe(0.3):
            text = self.some(apparatus.MENTIONS)
        elif self.maybe(0.25):  # As it would be typed on a telephone.
            text = re.sub(r"[^\w ]", "", text.lower()).strip() or text
        elif self.maybe(0.5):
            bare = text.rstrip(".")
            text = self.chance.choice(
                [bare.lower(), bare.lower(), f"— {bare}", f"— {text}", f'"{text}"', f"{bare},"]
            )
        indent = self.chance.choice([0, 0, 14, 18, 28, 36]) * (self.medium != "plain")
        for number in range(self.chance.choice([1, 1, 1, 2])):
            small = self.size - 2 * self.maybe(0.1)
            yield self.set(self.source.line() if number else text, indent=indent, size=small)

    def shifted(self) -> Part:
        """The writer's own prose, set a little to the right, or far to the right for long."""
        yield self.set(self.source.paragraph(60).rstrip(":,"))
        if self.maybe(0.75):
            indent = self.chance.uniform(3, 29 if self.medium == "page" else 10)
            count = self.chance.choice([1, 1, 1, 2, 3])
        else:
            indent, count = self.chance.choice([18, 36, 36, 72]), self.chance.randint(4, 9)
        narrowed = indent < 10 and self.maybe(0.3)
        yield from (self.body(150, indent=indent, narrowed=narrowed) for _ in range(count))

    def misstyled(self) -> Part:
        """Prose in a style or a font that is meant for something else."""
        claim = self.source.pick(
            "reference|reference|contents|heading|heading|title|code|caption|||"
        )
        look: Look = {} if claim else {self.source.pick("bold|bold|bold|monospace|centred"): True}
        if claim in ("heading", "title", "caption") and self.maybe(0.7):
            look = {"bold": self.maybe(0.7), "size": self.size + self.chance.choice([0, 2, 4])}
        for _ in range(self.chance.choice([1, 1, 2, 4]) * (self.medium != "plain")):
            least = {"reference": 150, "contents": 150, "caption": 400}.get(claim, 240)
            yield (
                Draft(self.source.paragraph(least), claim or None, **{"size": self.size} | look),
                BODY,
            )

    def stray(self) -> Part:
        """What may stand alone between any two paragraphs."""
        role, patterns = self.chance.choice([
            ("heading", "* * *|***|---|~|#|_____|. . .|⁂|=========="),
            ("note", "[<d>] <sentence>|[^<d>] <sentence>|[Footnote <d>: <sentence>]|¹ <sentence>"),
            ("note", "Word count: <d>,<n>|(<n> words)|<n> words|Word Count <n>"),
            ("contents", "<few> . . . . . . . . <dd>|<Few>.......<n>"),
            ("reference", "<url>"),
        ])  # fmt: skip
        yield self.set(self.some(patterns), role)

    def back(self) -> Part:
        if self.maybe(0.08):
            yield self.set(self.some("Word count: <n>|(<n> words)|Words: <d><n>"), "note")
        if self.maybe(0.1):
            headed = self.maybe(0.6)
            yield from [self.heading(self.source.pick("Notes|Endnotes|Footnotes"))] * headed
            form = self.source.pick("[{n}] |[^{n}] |² " + "|{n}. |{n} " * headed)
            for number in range(self.chance.randint(1, 5)):
                text = self.some("<sentence>|<sentence> <sentence>|Ibid., <n>.|See <name>, <Few>.")
                yield self.set(_label(form, number) + text, "note")
        if self.maybe(0.5):
            yield from self.references()
            for number in range(self.chance.randint(1, 3) * self.maybe(0.08)):
                yield self.set(f"[^{number + 1}] {self.source.sentences()}", "note")
        elif self.maybe(0.06):  # It heads a discussion, or hides one.
            yield self.heading(self.source.pick(apparatus.LIST_HEADINGS))
            yield from (self.body(200) for _ in range(self.chance.randint(1, 5)))
        if self.maybe(0.12):
            yield from [self.heading(self.some("Appendix|Appendix A|<Few>"))] * self.maybe(0.7)
            yield from (self.body(200) for _ in range(self.chance.randint(1, 4)))

    def references(self) -> Part:
        headed = self.maybe(0.85)
        usual = headed and self.maybe(0.6)
        if headed:
            text = self.some(apparatus.LIST_HEADINGS if usual else apparatus.ODD_LIST_HEADINGS)
            yield self.heading(self.source.pick("||||7. ") + text)
        entry = apparatus.reference_style(self.source)
        form, claimed = self.source.pick("|||||[{n}] |{n}. |• "), self.styled and self.maybe(0.4)
        look = {
            "indent": self.chance.choice([0, 0, 0, 18, 36]),
            "listed": not form and self.maybe(0.15),
            "size": self.size - self.maybe(0.25),
        }
        split, annotated, boxed = self.maybe(0.15), self.maybe(0.06), self.maybe(0.03)
        bold = self.maybe(0.7)
        for number in range(self.chance.choice([1, 2, 2, 3, 4, 6, 9, 16])):
            who, text = entry()
            lines = [text]
            if split and who and text.startswith(who):
                rest = text.removeprefix(who).lstrip(" .,:-")
                lines = [who + self.some("| (<year>)"), *rest.split(". ", self.maybe(0.4))]
            elif (usual or claimed) and self.maybe(0.1):
                lines = [self.some("<url>|<url>|<Few>.|<Phrase>|<name>.|<few>, <name>|<site>")]
            for place, line in enumerate(filter(None, lines)):
                own = {"bold": True} if bold and len(lines) > 1 and not place else {}
                line = line if place else _label(form, number) + line
                draft, role = self.set(line, "reference", claimed, **look | own)
                draft.role = "table" if boxed and self.medium != "plain" else draft.role
                yield draft, role
            if annotated:
                yield self.body(200, indent=look["indent"])
