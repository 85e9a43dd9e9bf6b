"""How the parts of a Word file refer to one another."""

import posixpath

from handshift.readers.source.markup import Element
from handshift.readers.source.package import Package, resolve


class Relationships:
    """The parts that one part refers to. A name is empty where there is no such part."""

    def __init__(self, package: Package, part: str) -> None:
        self.package = package
        self._by_kind: dict[str, str] = {}
        self._by_identifier: dict[str, str] = {}
        folder, name = posixpath.split(part)
        listing = package.part(posixpath.join(folder, "_rels", f"{name}.rels"))
        for each in () if listing is None else listing:
            if each.get("TargetMode") != "External":
                target = resolve(part, each.get("Target", ""))
                self._by_kind[posixpath.basename(each.get("Type", ""))] = target
                self._by_identifier[each.get("Id", "")] = target

    def name_of(self, kind: str) -> str:
        return self._by_kind.get(kind, "")

    def part(self, kind: str) -> Element | None:
        return self.package.part(self.name_of(kind))

    def target(self, identifier: str) -> str:
        return self._by_identifier.get(identifier, "")
