"""The limits on what a PDF's streams unpack to."""

import re
import zlib

from handshift.readers.source import limits

_PACKED_STREAM = re.compile(rb"stream\r?\n(?=[\x08\x18\x28\x38\x48\x58\x68\x78])")
_PICTURE = re.compile(rb"/Subtype\s*/Image")


def check_unpacked_size(data: bytes) -> None:
    """PDFium unpacks a stream whole, however large. Pictures are limited by their pixels."""
    total = end = 0
    while match := _PACKED_STREAM.search(data, end):
        start = match.end()
        end = found if (found := data.find(b"endstream", start)) > 0 else len(data)
        if _PICTURE.search(data[max(start - 1000, 0) : start].rpartition(b" obj")[2]):
            continue
        content = data[start:end]
        try:
            for _ in range(4):  # A stream may be packed more than once.
                content = zlib.decompressobj().decompress(content, limits.UNPACKED_BYTES + 1)
                total += len(content)
                drawn = content.count(b"Tj") + content.count(b"TJ")
                limits.check(
                    drawn, limits.PAGE_CHARACTERS, "characters on a page", limits.SAVE_AS_TEXT
                )
                limits.check(
                    len(content),
                    limits.UNPACKED_BYTES,
                    "bytes unpacked in one part",
                    limits.SAVE_AS_TEXT,
                )
                limits.check(
                    total, limits.PDF_UNPACKED_BYTES, "bytes unpacked", limits.SAVE_AS_TEXT
                )
        except zlib.error:
            continue
