"""The names in the argument of `\\author`, without affiliations, addresses and notes."""

from handshift.readers.formats.tex import commands
from handshift.readers.formats.tex.tokens import MACRO, MARK, TEXT, Definitions, Stream, Token

_BETWEEN = ("and", "And", "AND", "quad", "qquad", "IEEEauthorblockN")
_ASIDES = (
    "thanks", "footnote", "inst", "orcid", "orcidID", "orcidlink", "email", "textsuperscript",
    "affiliation", "affil", "IEEEauthorblockA", "IEEEauthorrefmark", "IEEEmembership", "corref",
    "fnref", "vspace", "hspace",
)  # fmt: skip
_DOLLAR = Token(MARK, "$")


def printed_parts(tokens: list[Token], definitions: Definitions) -> list[str]:
    """The first line of each part that `\\and` sets apart. Further lines are an address."""
    parts, stream = [""], Stream(tokens, definitions)
    for kind, text in stream:
        if kind == TEXT:
            parts[-1] += commands.as_printed(text)
        elif Token(kind, text) == _DOLLAR:
            next((each for each in stream if each == _DOLLAR), None)
        elif kind != MACRO:
            continue
        elif text in _BETWEEN:
            parts.append("")
        elif text in _ASIDES:
            stream.arguments("*[{")
        elif text in commands.ACCENTS:
            letters = "".join(each.text for each in stream.argument() if each.kind != MARK)
            parts[-1] += commands.accented(text, letters[:1]) + letters[1:]
        else:
            parts[-1] += commands.symbol(text) or ""
    return [each.strip().partition("\n")[0] for each in parts]
