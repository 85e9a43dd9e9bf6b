"""LaTeX's tokens, followed in order and written to a collector."""

import re

from handshift.readers.formats.collector import Collector, Layout
from handshift.readers.formats.lengths import points
from handshift.readers.formats.looks import BLACK, FAINTEST, Colour, Look
from handshift.readers.formats.tex import citations, commands
from handshift.readers.formats.tex import tokens as kinds
from handshift.readers.formats.tex.byline import printed_parts
from handshift.readers.formats.tex.definitions import DEFINERS, define
from handshift.readers.formats.tex.inputs import Inputs
from handshift.readers.formats.tex.tokens import CLOSE, GAP, OPEN, PAR, Stream, Token, spelled
from handshift.readers.layout.drafts import NOTE_MARK
from handshift.readers.source import limits

_QUOTED = Layout("quotation")
_STAR, _STOP = re.compile(r"\*"), re.compile(r"[.,;:!?]+")
_DOLLAR = Token(kinds.MARK, "$")
_FORMULA_ENDS = {"$": "$", "\\(": "\\)", "\\[": "\\]"}
_NUMBER = re.compile(r"[\d.,]+%?")
_AMOUNT = r"-?[\d.]{1,12} ?(?:pt|em|ex|mm|cm|in|fill?)"
_ASSIGNMENT = re.compile(rf"=? ?{_AMOUNT}(?: (?:plus|minus) {_AMOUNT}){{0,2}} ?|= ?-?[\d.]+")
_FILE_NAME = re.compile(r"\S+")
_LISTING_OPTIONS = re.compile(r"\A(?:\[[^\]]{0,500}\])?(?:\{\w+\})?")


class Reader:
    def __init__(self, inputs: Inputs) -> None:
        self.collector = Collector()
        #: What these two commands were given.
        self.byline: dict[str, list[str]] = {"author": [], "date": []}
        self._inputs = inputs
        self._definitions = kinds.Definitions()
        self._colours: dict[str, Colour | None] = {"black": BLACK}
        self._stream = Stream([], self._definitions)
        self._look, self._layout = Look(), Layout()
        self._outer: list[tuple[Look, Layout]] = []
        self._in_preamble = False
        self._quotations = 0

    def read(self, tokens: list[Token], look: Look, layout: Layout, inline: bool = False) -> None:
        saved = self._stream, self._look, self._layout, self._outer
        self._stream = Stream(tokens, self._definitions)
        self._look, self._layout, self._outer = look, layout, []
        for token in self._stream:
            if token == Token(kinds.END, "document"):
                break
            self._token(token)
        if not inline:
            self._end_paragraph()
        self._stream, self._look, self._layout, self._outer = saved

    def _token(self, token: Token) -> None:
        kind, text = token
        if kind == kinds.TEXT:
            self._write(commands.as_printed(text))
        elif kind == kinds.MACRO:
            self._command(text)
        elif token == OPEN:
            self._enter()
        elif token == CLOSE:
            self._leave()
        elif kind == kinds.BEGIN and not self._in_preamble:
            self._begin(text)
        elif kind == kinds.BEGIN and text in ("document", "abstract"):
            self._in_preamble = False
        elif kind == kinds.END:
            if not commands.INLINE.fullmatch(text):
                self._end_paragraph()
            self._leave()
        elif kind == kinds.LISTING:
            self._aside([Token(kinds.LITERAL, _LISTING_OPTIONS.sub("", text))] * bool(text), "code")
        elif kind == kinds.MARK and text in _FORMULA_ENDS and not self._in_preamble:
            self._formula(token)
        elif kind == kinds.LITERAL or text in ("[", "]"):
            self._write(text)

    def _write(self, text: str) -> None:
        if not self._in_preamble:
            self.collector.write(text, self._look)

    def _end_paragraph(self) -> None:
        self.collector.end_paragraph(self._layout)

    def _enter(self) -> None:
        self._outer.append((self._look, self._layout))
        limits.check_nesting(len(self._outer))

    def _leave(self) -> None:
        if self._outer:
            self._look, self._layout = self._outer.pop()

    def _formula(self, opening: Token) -> None:
        """A formula that is only a number is kept, as it would be typed in any other format."""
        displayed = opening == self._stream.peek() == _DOLLAR and self._stream.argument()
        inside: list[Token] = []
        depth = 0
        for token in self._stream:
            if token == Token(kinds.MARK, _FORMULA_ENDS[opening.text]) and depth <= 0:
                break
            if token == PAR and opening == _DOLLAR and not displayed:
                raise kinds.never_closed(f"the $ before “{spelled(inside)[:30]}”")
            depth += (token == OPEN) - (token == CLOSE)
            inside.append(token)
        else:
            raise kinds.never_closed(f"the {opening.text} before “{spelled(inside)[:30]}”")
        if displayed and self._stream.peek() == _DOLLAR:
            self._stream.argument()
        text = "".join(token.text for token in inside)
        self._write(text if _NUMBER.fullmatch(text) else GAP)

    def _begin(self, name: str) -> None:
        stream = self._stream
        if citations.DISPLAYED.fullmatch(name):
            punctuation, source = citations.credit(name, stream)
            tokens = citations.trimmed(self._inside(name))
            self._paragraphs([*tokens, *punctuation, *source], _QUOTED)
            return
        if commands.LEFT_OUT.fullmatch(name):
            self._write(" ")
            for token in (rest := Stream(self._inside(name), self._definitions)):
                if token == Token(kinds.MACRO, "caption"):
                    self._aside(rest.arguments("*[{")[-1], "caption")
            return
        if not commands.INLINE.fullmatch(name):
            self._end_paragraph()
        self._enter()
        role = commands.ENVIRONMENT_ROLES.get(name, self._layout.role)
        listed = self._layout.listed or name in commands.LISTS
        self._layout = Layout(role, centred=name == "center", listed=listed)
        stream.arguments("[[")
        while stream.peek() == OPEN and name not in ("center", "document", "abstract"):
            if len(spelled(argument := stream.argument())) > 30:  # Text, and not a setting.
                stream.push([OPEN, *argument, CLOSE])
                break

    def _inside(self, name: str) -> list[Token]:
        inside = self._stream.until(Token(kinds.BEGIN, name).__eq__, Token(kinds.END, name))
        if inside is None:
            raise kinds.never_closed(f"\\begin{{{name}}}")
        return inside

    def _command(self, name: str) -> None:
        stream = self._stream
        if name in ("par", "item", "bibitem", "newpage", "clearpage", "bibent"):
            self._end_paragraph()
        if name == "item":
            [label] = stream.arguments("[")
            stream.push([*label, kinds.SPACE] if len(spelled(label)) > 4 else [])
        elif name in commands.DROPPED:
            stream.arguments(commands.DROPPED[name])
            self._in_preamble |= name in ("documentclass", "documentstyle")
        elif name in DEFINERS:
            define(name, stream, self._definitions)
        elif name in commands.ROLES:
            self._block(name, commands.ROLES[name])
        elif name in commands.GAPS:
            stream.arguments(commands.GAPS[name])
            self._write(GAP)
        elif citations.CITATION.fullmatch(name):
            citations.skip_keys(name, stream)
            self._write(GAP + NOTE_MARK)
        elif citations.QUOTATION.fullmatch(name):
            self._quotation(name)
        elif name in commands.INPUTS:
            path = stream.take(_FILE_NAME) or spelled(stream.argument())
            if name.endswith("import"):
                path = f"{path.rstrip('/')}/{spelled(stream.argument())}"
            tokens = self._inputs.named(path.strip('"'))
            stream.push(tokens if name == "input" else [PAR, *tokens, PAR])
        elif name == "iffalse":
            ends = (Token(kinds.MACRO, end) for end in ("fi", "else"))
            if stream.until(_is_condition, *ends) is None:
                raise kinds.never_closed("\\iffalse")
        elif not self._appearance(name):
            self._characters(name)

    def _block(self, name: str, role: str) -> None:
        tokens = self._stream.arguments("*[[{")[-1]
        if name in self.byline:
            self.byline[name] += printed_parts(tokens, self._definitions)
        if name == "epigraph":
            tokens += [kinds.SPACE, *self._stream.argument()]
        if role in ("note", "caption"):
            self._aside(tokens, role)
        else:
            in_preamble, self._in_preamble = self._in_preamble, False
            self._paragraphs(tokens, Layout(role, level=commands.LEVELS.get(name, 0)))
            self._in_preamble = in_preamble

    def _paragraphs(self, tokens: list[Token], layout: Layout) -> None:
        self._end_paragraph()
        self.read(tokens, self._look, layout)

    def _quotation(self, name: str) -> None:
        stream = self._stream
        is_inner = bool(stream.take(_STAR) and "text" not in name) or self._quotations % 2
        punctuation, source = citations.credit(name, stream)
        tokens = citations.trimmed(stream.argument())
        if "block" in name:
            stop = [Token(kinds.LITERAL, stream.take(_STOP))]
            self._paragraphs([*tokens, *punctuation, *stop, *source], _QUOTED)
            return
        self._quotations += 1
        marked = citations.between_marks(tokens, "‘’" if is_inner else "“”")
        self.read([*marked, *source, *punctuation], self._look, self._layout, inline=True)
        self._quotations -= 1

    def _aside(self, tokens: list[Token], role: str) -> None:
        if tokens:
            with self.collector.story() as drafts:
                self.read(tokens, self._look, Layout())
            self.collector.add_aside(drafts, role)

    def _appearance(self, name: str) -> bool:
        """Follow a command that changes how text looks, and say whether this is one."""
        stream = self._stream
        settings = commands.LOOKS.get(name) or commands.SWITCHES.get(name)
        if name == "definecolor":
            title, model, value = map(spelled, stream.arguments("{{{"))
            self._colours[title] = commands.colour(model, value, self._colours)
            return True
        if name in commands.COLOURS:
            model, value = map(spelled, stream.arguments("[{"))
            field = "ink" if name in ("color", "textcolor") else "ground"
            settings = {field: commands.colour(model, value, self._colours)}
        elif name == "fontsize":
            settings = {"size": points(spelled(stream.arguments("{{")[0]), bare=1)}
        elif name in ("scalebox", "transparent", "texttransparent"):
            amount = spelled(stream.arguments("{[")[0])
            settings = {"faded": bool(amount) and abs(points(amount, bare=1)) < FAINTEST}
        if settings is None:
            return False
        if name in commands.LOOKS or name.startswith("text") or name.endswith("box"):
            self.read(stream.argument(), self._look.updated(settings), self._layout, inline=True)
        else:
            self._look = self._look.updated(settings)
        return True

    def _characters(self, name: str) -> None:
        stream = self._stream
        if name in commands.ACCENTS:
            letters = "".join(token.text for token in stream.argument() if token.kind != kinds.MARK)
            self._write(commands.accented(name, letters[:1]) + letters[1:])
        elif name in ("textelp", "textins"):
            added = stream.arguments("*{")[0] or [Token(kinds.LITERAL, "…")]
            stream.push([Token(kinds.LITERAL, "["), *added, Token(kinds.LITERAL, "]")])
        elif name in ("texorpdfstring", "replaced"):
            stream.push(stream.arguments("[{{")[1])
        elif name == "xspace":
            self._write(" " + GAP)
        elif (printed := commands.symbol(name)) is not None:
            stream.arguments("*[" if name == "\\" else "")
            self._write(printed)
        elif not stream.take(_ASSIGNMENT) and name not in ("noindent", "par", "em", "it"):
            stream.arguments("*[")


def _is_condition(token: Token) -> bool:
    name = token.text
    return token.kind == kinds.MACRO and name[:2] == "if" and name not in ("iff", "ifthenelse")
