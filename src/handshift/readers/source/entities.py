"""XML's entities, written out before it is parsed.

The parser never sees the DOCTYPE, so it has no address to open and nothing to multiply.
"""

import re
import unicodedata
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from html.entities import html5

from handshift.readers.source import limits
from handshift.readers.source.limits import UnreadableError

#: The element that stands for an entity whose text is in another file.
EXTERNAL = "external-entity"

_NAME = rb"[A-Za-z_:\x80-\xff][\w.:\x80-\xff-]{0,200}+"
_QUOTED = rb"\"[^\"]*+\"|'[^']*+'"
_UNPARSED = rb"<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|<!\[CDATA\[.*?(?:]]>|\Z)"
_INSIDE = rb"%b|[^<>\"']++" % _QUOTED
_DOCTYPE = re.compile(
    rb"(?:[^<]++|%b)*+(<!DOCTYPE(?:%b|%b|<!(?:%b)*+>)*+>)"
    % (_UNPARSED, _UNPARSED, _INSIDE, _INSIDE),
    re.DOTALL,
)
_DECLARATION = re.compile(rb"%b|<!ENTITY\s++(%b)\s++(%b)?" % (_UNPARSED, _NAME, _QUOTED), re.DOTALL)
_NAMED = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)(%b);" % _NAME)
_REFERENCE = re.compile(rb"%b|%b" % (_UNPARSED, _NAMED.pattern), re.DOTALL)
# In a declaration, these are markup.
_ESCAPED = re.compile(rb"&#(?:0*38|x0*26);(?=#?\w+;)|(&#(?:0*60|x0*3[cC]);)(?=/?[A-Za-z])")

# ISO 8879's Greek sets, which HTML lacks, name the letters from alpha to omega so.
_GREEK = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh"
_GREEK_NAME = re.compile(r"([a-z]{1,2}?)(ac|di|dia|)gr", re.IGNORECASE)
_ACCENTS = {
    "grave": "\u0300", "acute": "\u0301", "circ": "\u0302", "tilde": "\u0303", "macr": "\u0304",
    "breve": "\u0306", "dot": "\u0307", "uml": "\u0308", "ring": "\u030a", "caron": "\u030c",
    "cedil": "\u0327", "ogon": "\u0328", "ac": "\u0301", "di": "\u0308", "dia": "\u0308\u0301",
}  # fmt: skip


def written_out(content: bytes, *, may_declare: bool) -> bytes:
    """The XML without its DOCTYPE, and with the text of each entity in its place.

    A name that is neither declared nor standard becomes U+FFFD.
    """
    if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        content = re.sub(r"\A<\?xml[^>]*>", "", content.decode("utf-16", "replace")).encode()
    declared: dict[bytes, bytes] = {}
    if doctype := _DOCTYPE.match(content):
        limits.check(doctype[1].count(b"<"), limits.ENTITIES, "declarations")
        for name, value in filter(any, _DECLARATION.findall(doctype[1])):
            text = _ESCAPED.sub(lambda found: b"<" if found[1] else b"&", value[1:-1])
            declared.setdefault(
                name, text if value else b'<%b n="%b"/>' % (EXTERNAL.encode(), name)
            )
        lines = b"\n" * doctype[1].count(b"\n")  # Errors are told by line.
        content = content[: doctype.start(1)] + lines + content[doctype.end() :]
    if declared and not may_declare:
        raise UnreadableError("declares XML entities, which are not read. Save a new copy.")
    if _NAMED.search(content):
        content = _Entities(declared).replace_in(content)
        limits.check(content.count(b"<"), limits.TAGS, "tags", limits.SAVE_AS_TEXT)
    return content


class _Entities:
    def __init__(self, declared: dict[bytes, bytes]) -> None:
        self._declared = declared
        self._texts: dict[bytes, bytes] = {}
        self._spent = 0

    def replace_in(self, content: bytes) -> bytes:
        return _REFERENCE.sub(self._text, content)

    def _text(self, reference: re.Match[bytes]) -> bytes:
        if not (name := reference[1]):
            return reference[0]
        if name not in self._texts:
            if name in self._declared:  # One that holds itself ends as too deeply nested.
                text = self.replace_in(self._declared[name])
                if b"<" not in text:  # It may stand in an attribute.
                    text = text.replace(b'"', b"&#34;").replace(b"'", b"&#39;")
            else:
                text = b"".join(b"&#%d;" % ord(each) for each in _standard(name.decode("latin-1")))
            self._texts[name] = text
            limits.check(len(self._texts), limits.ENTITIES, "entities")
        self._spent += len(name) + 2 + len(self._texts[name])
        limits.check(self._spent, limits.ENTITY_BYTES, "bytes of entities", limits.SAVE_AS_TEXT)
        return self._texts[name]


def _standard(name: str) -> str:
    """The character of a name from HTML or ISO 8879, or of one made like theirs, as `obreve` is."""
    if known := html5.get(name + ";"):
        return known
    letter, accent = name[0], name[1:]
    if (greek := _GREEK_NAME.fullmatch(name)) and greek[1].lower() in _GREEK.split():
        letter, accent = chr(ord("α") + _GREEK.split().index(greek[1].lower())), greek[2]
        letter = letter.upper() if name[0].isupper() else letter
    elif accent not in _ACCENTS:
        return "\ufffd"
    return unicodedata.normalize("NFC", letter + _ACCENTS.get(accent, ""))
