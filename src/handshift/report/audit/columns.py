"""Tables with a column per corpus, from which every format of an audit is drawn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

COUNT, MEAN, RATIO, SCORE, PERCENT, SHARE, TEXT = ",d", ",.1f", ".2f", ".3f", ".0%", ".2%", "s"


class Row(NamedTuple):
    """A value per corpus, None where there is none, and the format that shows them."""

    label: str
    values: Sequence[Any]
    form: str = COUNT

    @property
    def cells(self) -> list[str]:
        return ["-" if value is None else format(value, self.form) for value in self.values]


class Group(NamedTuple):
    """Rows that are the parts of one thing, such as the low, medium and high of one strategy."""

    label: str
    rows: Sequence[Row]

    @property
    def cells(self) -> list[str]:
        columns = zip(*(row.cells for row in self.rows), strict=True)
        return ["-" if set(column) == {"-"} else " / ".join(column) for column in columns]

    @property
    def values(self) -> list[tuple[Any, ...]]:
        return list(zip(*(row.values for row in self.rows), strict=True))


@dataclass(frozen=True)
class Table:
    """`chart` names the picture that goes with it on the page."""

    title: str
    columns: Sequence[str]
    lines: Sequence[Row | Group]
    note: str = ""
    chart: str = ""


class Columns(NamedTuple):
    """Audits side by side, and their headings."""

    audits: Sequence[Any]
    names: Sequence[str]

    def table(
        self, title: str, lines: Iterable[Row | Group], note: str = "", chart: str = ""
    ) -> Table:
        return Table(
            title, self.names, [line for line in lines if set(line.cells) != {"-"}], note, chart
        )

    def row(self, label: str, value: Callable[[Any], Any], form: str = COUNT) -> Row:
        return Row(label, [value(audit) for audit in self.audits], form)

    def each(
        self, counts: Callable[[Any], Mapping[str, int]], missing: int | None = None
    ) -> list[Row]:
        """A row for every key that any corpus has."""
        found = [counts(audit) for audit in self.audits]
        keys = dict.fromkeys(key for each in found for key in each)
        return [Row(key, [each.get(key, missing) for each in found]) for key in keys]

    def spread(self, label: str, spread: Callable[[Any], Any]) -> Group:
        forms = {"min": COUNT, "mean": MEAN, "max": COUNT}
        return self.group(label, lambda audit: astuple(spread(audit)), forms)

    def group(self, label: str, values: Callable[[Any], Any], forms: Mapping[str, str]) -> Group:
        """`values` gives a corpus's value for each part that `forms` names, or None."""
        found = [values(audit) for audit in self.audits]
        rows = (
            Row(part, [tuple(each)[at] if each else None for each in found], form)
            for at, (part, form) in enumerate(forms.items())
        )
        return Group(label, list(rows))
