"""What a chatbot leaves in its reply, and a careless paste carries into an essay.

Each is a fact that a reader can see. An essay about chatbots has the same words, so nothing counts
inside a quotation or code, or in a paragraph that discusses them.
"""

import re
from collections.abc import Iterator

from handshift.machine.result import Leftover, LeftoverKind
from handshift.spans import Span
from handshift.text.disguises import fold_look_alikes
from handshift.text.document import Document, Paragraph
from handshift.text.quotations import quotation_spans

_WORK = (
    r"(?:essay|version|draft|paragraphs?|response|answer|rewrite|revision|summary|introduction"
    r"|conclusion|outline|text|paper|piece|story|article|analysis|reflection|report)"
)
_ASSENT = r"(?:sure(?: thing)?|certainly|of course|absolutely|okay|no problem|got it)[!,.]\s+"
_REST = r"[^.!?:\n]"
_AN_EDIT = (
    r"(?:expand|shorten|revise|adjust|rewrite|rephrase|reword|edit|tailor|format|simplify|proofread"
    r"|make (?:it|this|any)|turn (?:it|this)|add (?:a|an|some|more|any|citations|sources|references))"
)
_FIELD = (
    r"(?:name|date|title|number|university|school|college|course|class|city|company|institution"
    r"|example|citation|source|quote|quotation|statistics?|evidence|anecdote|experience|topic)"
)
#: Each kind has words of which one must occur, which spares most paragraphs its pattern.
_KINDS: dict[LeftoverKind, tuple[tuple[str, ...], str]] = {
    "opening": (
        ("here's ", "here is ", "here are ", "below is ", "to help"),
        rf"^(?:{_ASSENT}(?:here(?:'s| is| are)|below is) {_REST}{{0,90}}\b{_WORK}\b{_REST}{{0,200}}[.!:]?"
        rf"|(?:here(?:'s| is)|below is) (?:an?|the|your) (?:\S+ ){{0,2}}?"
        rf"(?:\d[\d,]*-word|revised|rewritten|polished|improved|humanized|paraphrased|reworded)"
        rf" (?:\S+ ){{0,3}}?(?:essay|version|draft)\b(?:{_REST}{{0,60}}\byou{_REST}{{0,160}}[.:]"
        rf"|(?: on| about) {_REST}{{0,160}}:$|:$)"
        rf"|{_ASSENT}i(?:'d| would) be (?:happy|glad) to help(?: you)? (?:write|with)\b{_REST}{{0,160}}[.!:])",
    ),
    "closing": (
        ("let me know if", "like me to", "want me to", "feel free to"),
        rf"(?:^|(?<=[.!?] ))(?:(?:would you like|do you want) me to (?:also )?{_AN_EDIT}\b{_REST}{{0,200}}\?"
        rf"|(?:please |just )?let me know if you(?:'d| would)? (?:like|want|need) (?:me to {_AN_EDIT}"
        rf"|(?:any |some )?(?:further |more |other )?(?:adjustments|revisions|edits|changes)"
        rf"|(?:it|this|an?) (?:to be )?(?:shorter|longer|more formal|shortened|expanded))\b{_REST}{{0,200}}[.!]?"
        rf"|feel free to (?:adjust|modify|customi[sz]e|personali[sz]e|tweak) {_REST}{{0,40}}"
        rf"\b{_WORK} {_REST}{{0,40}}\byour\b{_REST}{{0,120}}[.!]?)",
    ),
    "disclaimer": (
        ("as an ai", "language model", "as of my"),
        r"\bas an? (?:ai(?: language model| assistant)?|large language model),? i\b"
        r"|\bas of my (?:last )?(?:knowledge (?:update|cut-?off)|training (?:data|update))",
    ),
    "citation": (
        ("oai", "turn", "†", "[cite"),
        r"(?::?contentreference)?\[oaicite:\d+\](?:\{index=\d+\})?|\boai_?cit(?:e|ation):\d+"
        r"|(?:cite\W?|\b)(?:turn\d+(?:search|news|view|file)\d+\W?)+(?<!\s)"
        r"|【\d+(?::\d+)?†[^】]{0,80}】|\[cite_start\]|\[cite: ?\d+(?:, ?\d+)*\]",
    ),
    "link": (
        ("utm_source=",),
        r"(?<=[?&])utm_source=(?:chatgpt(?:\.com)?|openai|perplexity(?:\.ai)?|copilot\.com"
        r"|claude\.ai)\b",
    ),
    "placeholder": (
        ("[",),
        rf"\[(?:(?:insert|add) (?:[\w'/]+ ){{0,6}}{_FIELD}\b[^\]\n]{{0,60}}|insert [^\]\n]{{1,60}} here"
        rf"|your (?:[\w']+ ){{0,2}}{_FIELD}(?: here)?"
        r"|(?:instructor|professor|teacher|course|university)(?:'s)? name)\](?!\()",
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
_QUOTED_ROLES = ("quotation", "code")
#: One character for one, so that offsets carry over.
_PLAIN = str.maketrans("’‘\u00a0İ", "'' i")


def find_leftovers(document: Document) -> tuple[Leftover, ...]:
    """In order. Links and tokens are looked for in references and notes too."""
    found = []
    for number, paragraph in enumerate(document.paragraphs, 1):
        if paragraph.role not in (*_QUOTED_ROLES, "given"):
            before = document.paragraphs[number - 2].text if number > 1 else ""
            for kind, span in _leftovers(paragraph, before):
                start, end = paragraph.start + span.start, paragraph.start + span.end
                found.append(Leftover(kind, span.of(paragraph.text), start, end, number))
    return tuple(sorted(found, key=lambda each: each.start))


def _leftovers(paragraph: Paragraph, before: str) -> Iterator[tuple[LeftoverKind, Span]]:
    text = paragraph.text
    plain = (text if text.isascii() else fold_look_alikes(text).translate(_PLAIN)).lower()
    for kind, (hints, pattern) in _KINDS.items():
        for match in re.finditer(pattern, plain) if any(each in plain for each in hints) else ():
            span = Span(*match.span())
            if not (_is_quoted(span, text) or _is_discussed(span, plain, before.lower())):
                yield kind, span


def _is_quoted(span: Span, text: str) -> bool:
    code = (Span(*match.span()) for match in _CODE.finditer(text))
    return any(each.start <= span.start < each.end for each in (*quotation_spans(text), *code))


def _is_discussed(span: Span, plain: str, before: str) -> bool:
    """Whether its own sentence, or the line that introduces it, cites it as a chatbot's doing."""
    lead = _LINK.sub("", plain[: span.start])
    if not lead.strip() and before.rstrip().endswith(":"):
        lead = before
    rest = re.split(r"(?<=[.!?]) ", plain[span.end - 1 :], maxsplit=1)[0]
    # A token that follows a full stop is a citation of that sentence, and no part of it.
    sentence = re.split(r"[.!?](?: |$)", lead)[-1] + " " + rest
    context = f"{lead} {_LINK.sub('', plain[span.end :])}"
    return bool(_CHATBOTS.search(context) and _MENTIONS.search(sentence))
