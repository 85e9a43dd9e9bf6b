"""The smallest docx, odt, EPUB and PDF files that hold a given content."""

import io
import zipfile
import zlib
from collections.abc import Mapping

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def zipped(parts: Mapping[str, str | bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def odt(text: bytes, styles: bytes = b"") -> bytes:
    content = b"<content><styles>%b</styles><body><text>%b</text></body></content>" % (styles, text)
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def epub(
    pages: Mapping[str, str], contents: bytes = b"", others: Mapping[str, str] | None = None
) -> bytes:
    """`pages` are the spine, in order, and `contents` is the navigation document."""
    items = "".join(f'<item id="{name}" href="{name}"/>' for name in sorted(pages))
    spine = "".join(f'<itemref idref="{name}"/>' for name in pages)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
            "b/book.opf": f'<package><manifest><item href="nav.html" properties="nav"/>{items}'
            f"</manifest><spine>{spine}</spine></package>",
            "b/nav.html": contents,
            **{f"b/{name}": page for name, page in sorted(pages.items())},
            **(others or {}),
        }
    )


def docx(body: bytes, times: int = 1) -> bytes:
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as part,
    ):
        part.write(f'<document xmlns="{_WORD}"><body>'.encode())
        for _ in range(times):
            part.write(body)
        part.write(b"</body></document>")
    return packed.getvalue()


def pdf(content: bytes, pages: int = 1, times: int = 1) -> bytes:
    packer = zlib.compressobj(1)
    stream = b"".join(packer.compress(content) for _ in range(times)) + packer.flush()
    kids = b" ".join(b"%d 0 R" % (5 + page) for page in range(pages))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%b]/MediaBox[0 0 612 792]" % (pages, kids)
        + b"/Resources<</Font<</F 3 0 R>>>>>>",
        b"<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>",
        b"<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream" % (len(stream), stream),
        *[b"<</Type/Page/Parent 2 0 R/Contents 4 0 R>>"] * pages,
    ]  # fmt: skip
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"
