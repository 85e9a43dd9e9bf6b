"""The files that `\\input` names. None outside the document's own folder is ever opened."""

import os
from itertools import islice
from pathlib import Path

from handshift.readers.formats.tex.tokens import END, MACRO, Token, tokens_in
from handshift.readers.source import limits
from handshift.readers.source.decoding import decode

_NOT_PROSE = (".pgf", ".tikz", ".pdf_tex", ".pdf_t", ".pstex_t", ".sty", ".cfg", ".def", ".bbl")
_NAMED_IN_WARNING = 5


class Inputs:
    """`folder` is None for a file that lies in none, as in a zip or on standard input."""

    def __init__(self, folder: Path | None, encoding: str | None) -> None:
        self._folder = Path(os.path.realpath(folder)) if folder else None
        self._encoding = encoding
        self._size = self._count = 0
        self._unread: dict[str, None] = {}

    def tokens(self, data: bytes) -> list[Token]:
        self._size += len(data)
        limits.check(self._size, limits.UNPACKED_BYTES, "bytes of text")
        text = decode(data, self._encoding) if data else ""
        limits.check_text(text)
        return list(islice(tokens_in(text), limits.TEX_TOKENS + 1))

    def named(self, name: str) -> list[Token]:
        """A file's tokens, without the preamble that lets a chapter be compiled alone."""
        if name.endswith(_NOT_PROSE) or name == "glyphtounicode":
            return []
        self._count += 1
        limits.check(self._count, limits.TEX_INPUTS, "inputs", "Does a file input itself?")
        data = self._content(name if name.endswith(".tex") else name + ".tex")
        if data is None:
            self._unread[name[:60]] = None
            return []
        tokens = self.tokens(data)
        for last in (Token(END, "document"), Token(MACRO, "endinput")):
            tokens = tokens[: tokens.index(last)] if last in tokens else tokens
        return tokens

    def _content(self, name: str) -> bytes | None:
        # A name that leaves the folder is refused before the file system is asked about it.
        folder = self._folder
        if folder is None or not Path(os.path.normpath(folder / name)).is_relative_to(folder):
            return None
        try:
            path = Path(os.path.realpath(folder / name))
            if not (path.is_relative_to(folder) and path.is_file()):
                return None
            with path.open("rb") as stream:
                return stream.read(min(path.stat().st_size, limits.UNPACKED_BYTES) + 1)
        except (OSError, ValueError):
            return None

    def warnings(self) -> list[str]:
        if not self._unread:
            return []
        names = ", ".join(islice(self._unread, _NAMED_IN_WARNING))
        more = len(self._unread) - _NAMED_IN_WARNING
        cause = (
            "Only .tex files inside the document's own folder are read."
            if self._folder
            else "Here each file is read alone; the PDF made from them has the whole text."
        )
        return [f"Text from \\input is missing: {names}{f' and {more} more' * (more > 0)}. {cause}"]
