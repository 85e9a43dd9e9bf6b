"""What a chatbot leaves in its reply, and a careless paste carries into an essay.

Each is a fact that a reader can see. An essay about chatbots has the same words, so nothing counts
inside a quotation or code, or in a sentence that discusses it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from handshift.machine.result import Leftover, LeftoverKind
from handshift.spans import Span
from handshift.text.disguises import fold_look_alikes
from handshift.text.document import Document, Paragraph
from handshift.text.quotations import quotation_spans

_WORK = (
    r"\b(?:essay|version|draft|paragraphs?|response|answer|rewrite|revision|summary|introduction"
    r"|conclusion|outline|text|paper|piece|story|article|analysis|reflection|report)\b"
)
_ASSENT = r"^(?:sure(?: thing)?|certainly|of course|absolutely|okay|no problem|got it)[!,.]\s+"
_HERE_IS = r"(?:here's|here is|below is)"
_ORDERED = (
    rf"^{_HERE_IS} (?:an?|the|your) (?:\S+ ){{0,2}}?(?:\d[\d,]*-word|revised|rewritten|polished"
    r"|improved|humanized|paraphrased|reworded) (?:\S+ ){0,3}?(?:essay|version|draft)\b"
)
_SENTENCE = r"(?:^|(?<=[.!?] ))"
_LET_ME_KNOW = rf"{_SENTENCE}(?:please |just )?let me know if you(?:'d| would)? (?:like|want|need)"
#: More of the same sentence.
_MORE = r"[^.!?:\n]{0,160}"
_AN_EDIT = (
    r"(?:expand|shorten|revise|adjust|rewrite|rephrase|reword|edit|tailor|format|simplify"
    r"|proofread|(?:make|turn) (?:it|this|any)|add (?:an?|some|more|any|citations|sources))\b"
)
_FIELD = (
    r"(?:name|date|title|number|university|school|college|course|class|city|company|institution"
    r"|example|citation|source|quote|quotation|statistics?|evidence|anecdote|experience|topic)\b"
)
#: For each kind, in lower case: strings of which one must occur, which spares most paragraphs a
#: search, and then its patterns.
_KINDS: dict[LeftoverKind, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "opening": (
        ("here's ", "here is ", "below is ", "to help"),
        (
            rf"{_ASSENT}{_HERE_IS} (?:an?|the|your|one) {_MORE}{_WORK}{_MORE}[.!:]?",
            rf"{_ASSENT}i(?:'d| would) be (?:happy|glad) to help you write\b{_MORE}[.!:]",
            rf"{_ORDERED}(?:{_MORE}\byou{_MORE}[.:]|{_MORE}:$)",
        ),
    ),
    "closing": (
        ("let me know if", "like me to", "want me to", "feel free to"),
        (
            rf"{_SENTENCE}(?:would you like|do you want) me to (?:also )?{_AN_EDIT}{_MORE}\?",
            rf"{_LET_ME_KNOW} me to {_AN_EDIT}{_MORE}[.!]?",
            rf"{_LET_ME_KNOW} (?:\w+ ){{0,2}}(?:adjustments|revisions|edits|changes){_MORE}[.!]?",
            rf"{_LET_ME_KNOW} (?:it|this|a) (?:to be )?(?:shorter|longer|more formal){_MORE}[.!]?",
            rf"{_SENTENCE}feel free to (?:adjust|modify|customi[sz]e|personali[sz]e|tweak) "
            rf"(?:\w+ ){{0,4}}{_WORK} (?:\w+ ){{0,4}}your\b{_MORE}[.!]?",
        ),
    ),
    "disclaimer": (
        ("as an ai", "language model", "as of my"),
        (
            r"\bas an? (?:ai(?: language model| assistant)?|large language model),? i\b",
            r"\bas of my (?:last )?(?:knowledge (?:update|cut-?off)|training (?:data|update))",
        ),
    ),
    "citation": (
        ("oai", "†", "[cite", *(f"turn{digit}" for digit in range(10))),
        (
            r"(?::?contentreference)?\[oaicite:\d+\](?:\{index=\d+\})?|oai_?cit(?:e|ation):\d+",
            r"(?:cite\W?|\b)(?:turn\d+(?:search|news|view|file)\d+[\ue200-\ue202]?)+",
            r"【\d+(?::\d+)?†[^】]{0,80}】",
            r"\[cite_start\]|\[cite: ?\d+(?:, ?\d+)*\]",
        ),
    ),
    "link": (
        ("utm_source=",),
        (r"(?<=[?&])utm_source=(?:chatgpt|openai|perplexity|copilot|claude)(?:\.com|\.ai)?\b",),
    ),
    "placeholder": (
        ("[",),
        (
            rf"\[(?:insert|add) (?:[\w'/]+ ){{0,6}}(?:{_FIELD}[^\]\n]{{0,60}}|here)\](?!\()",
            rf"\[your (?:[\w']+ ){{0,2}}{_FIELD}(?: here)?\](?!\()",
            r"\[(?:instructor|professor|teacher|course|university)(?:'s)? name\](?!\()",
        ),
    ),
}
_CHATBOTS = re.compile(
    r"\b(?:chat ?bots?|chatgpt|language models?|llms?|ai|copilot|gemini|claude|placeholders?)\b"
)
_MENTIONS = re.compile(
    r"\b(?:such as|like|for (?:example|instance)|e\.g|phrases?|tokens?|markers?|tags?|strings?"
    r"|parameters?|placeholders?|says?|said|wrote|writes?|repl\w+|respon\w+|answer\w*|begins?"
    r"|began|ends?|leaves?|left|adds?|appends?|contains?|includes?)\b"
)
_CODE = re.compile(r"`[^`]+`")
_LINK = re.compile(r"(?:https?://|www\.)\S*")
_SENTENCE_END = re.compile(r"[.!?](?: |$)")
_CONTEXT = 400
_NOT_THE_WRITERS = ("quotation", "code", "given")
#: One character for one, so that offsets carry over.
_PLAIN = str.maketrans("’‘\u00a0İ", "'' i")


def find_leftovers(document: Document) -> tuple[Leftover, ...]:
    """In order. Links and tokens are looked for in references and notes too."""
    found = []
    for number, paragraph in enumerate(document.paragraphs, 1):
        if paragraph.role not in _NOT_THE_WRITERS:
            before = document.paragraphs[number - 2].text if number > 1 else ""
            for kind, span in _leftovers(paragraph, before):
                start, end = paragraph.start + span.start, paragraph.start + span.end
                found.append(Leftover(kind, span.of(paragraph.text), start, end, number))
    return tuple(sorted(found, key=lambda each: each.start))


def _leftovers(paragraph: Paragraph, before: str) -> Iterator[tuple[LeftoverKind, Span]]:
    text = paragraph.text
    plain = (text if text.isascii() else fold_look_alikes(text).translate(_PLAIN)).lower()
    for kind, (hints, patterns) in _KINDS.items():
        is_hinted = any(each in plain for each in hints)
        for match in re.finditer("|".join(patterns), plain) if is_hinted else ():
            span = Span(*match.span())
            is_quoted = any(each.start <= span.start < each.end for each in _quoted(text))
            if not (is_quoted or _is_discussed(span, plain, before.lower())):
                yield kind, span


@lru_cache(maxsize=1)
def _quoted(text: str) -> list[Span]:
    return [*quotation_spans(text), *(Span(*match.span()) for match in _CODE.finditer(text))]


def _is_discussed(span: Span, plain: str, before: str) -> bool:
    """Whether its own sentence, or the line that introduces it, cites it as a chatbot's doing."""
    lead, rest = plain[: span.start][-_CONTEXT:], plain[span.end :][:_CONTEXT]
    if not lead and before.rstrip().endswith(":"):
        lead = before[-_CONTEXT:]
    lead, rest = _LINK.sub("", lead).rstrip("?"), "" if plain[span.end - 1] in ".!?:" else rest
    # A token that follows a full stop cites that sentence, and is no part of it.
    sentence = f"{_SENTENCE_END.split(lead)[-1]} {_SENTENCE_END.split(rest)[0]}"
    return bool(_CHATBOTS.search(f"{lead} {rest}") and _MENTIONS.search(sentence))
