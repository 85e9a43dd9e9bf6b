"""Markdown, by way of the HTML that it stands for."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml

from handshift.readers.formats import html
from handshift.readers.formats.bylines import front_matter_properties
from handshift.readers.layout import cues
from handshift.readers.layout.drafts import Draft, Extraction
from handshift.readers.source import limits
from handshift.readers.source.decoding import decode

_FRONT_MATTER = re.compile(r"---\n(\w[\w-]*:.{0,5000}?)\n(?:---|\.\.\.)\n", re.DOTALL)
_NOTE = re.compile(r"^\[\^([\w-]{1,40})\]:", re.MULTILINE)
# Where `#` or `>` takes the Option key, the space after it often comes out as a no-break one.
_OPENING_MARK = re.compile(r"^( {0,3}(?:#{1,6}|[>*+-]|\d{1,9}[.)]))\xa0", re.MULTILINE)
_MARKS = "\n*_[`<&|\\!"


def extract(data: bytes, encoding: str | None = None) -> Extraction:
    text = re.sub("\r\r\n|\r\n?", "\n", decode(data, encoding))
    check_size(text)
    return extract_text(text)


def check_size(text: str) -> None:
    limits.check_text(text)
    limits.check(
        sum(map(text.count, _MARKS)), limits.MARKDOWN_MARKS, "lines and marks", limits.SAVE_AS_TEXT
    )


def extract_text(text: str) -> Extraction:
    front = _FRONT_MATTER.match(text)
    # A note's definition becomes a paragraph that opens with its label, as in plain text.
    text = _NOTE.sub(r"\n\\[^\1\\]", text[front.end() if front else 0 :])
    text = _OPENING_MARK.sub(r"\1 ", text)
    parser = _parser()
    tokens = parser.parse(text)
    limits.check_nesting(max((token.level for token in tokens), default=0), limits.MARKDOWN_NESTING)
    # To Markdown an indented paragraph is code; to its writer, a first line or a quotation.
    indented = [
        each for each in tokens if each.type == "code_block" and cues.is_prose(each.content)
    ]
    flush = sum(token.type == "paragraph_open" for token in tokens)
    passages = sum(token.content.count("\n\n") + 1 for token in indented)
    tag = "p" if passages > flush / 2 else "blockquote"
    for token in indented:
        lines = escapeHtml(token.content).replace("\n", "<br>")
        token.type, token.content = "html_block", f"<{tag}>{lines}</{tag}>"
    extraction = html.extract_markup(parser.renderer.render(tokens, parser.options, {}))
    if front:
        extraction.drafts.insert(0, Draft(front[1], "title"))
        return extraction._replace(properties=front_matter_properties(front[1]))
    return extraction


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": limits.MARKDOWN_NESTING + 2})
    return parser.enable(["table", "strikethrough"])
