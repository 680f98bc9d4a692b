"""LaTeX to tokens in one spelling, with the decoration taken out."""

import re
from collections.abc import Container
from functools import lru_cache
from string import ascii_letters, digits
from typing import Literal, NamedTuple

from lecturekit.notation import spelling
from lecturekit.notation.source import Span, UnreadableError

MAX_LENGTH = 20_000
MAX_NESTING = 60

_LEXEME = re.compile(r"%[^\n]*|\\[a-zA-Z]+|\\.|:=|=:|<=|>=|\.\.\.|\S", re.DOTALL)
_TYPED = {"<=": "\\le", ">=": "\\ge", "...": "\\dots"}
_PLAIN_WORD = re.compile(r"[A-Za-z][A-Za-z.]*")
_DEFINING_LABEL = re.compile(r"def|\\Delta|\\triangle")
_OLD_FONTS = {"\\rm": "\\mathrm", "\\sf": "\\mathrm", "\\bf": "\\mathbf", "\\cal": "\\mathcal"}
_NESTING = dict.fromkeys(spelling.OPENERS, 1) | dict.fromkeys(spelling.CLOSERS, -1)
_AS_TYPED = frozenset(ascii_letters + digits + "+-=()[]}^_,/")  # most of a formula

Kind = Literal["plain", "word", "prose", "begin", "end"]


class Token(NamedTuple):
    """A `word` is an upright name such as Var; `prose` is text for people."""

    text: str
    start: int
    end: int
    kind: Kind = "plain"
    spaced: bool = False  # follows a printed space
    typed: str = ""  # before it was brought to one spelling
    facing: int = 0  # 1 if sized as an opening delimiter, -1 as a closing one

    @property
    def span(self) -> Span:
        return self.start, self.end

    def is_(self, *texts: str) -> bool:
        return self.text in texts and self.kind == "plain"

    def is_in(self, texts: Container[str]) -> bool:
        return self.text in texts and self.kind == "plain"

    @property
    def nesting(self) -> int:
        """How the token changes the depth of brackets and environments."""
        if self.kind == "plain":
            return _NESTING.get(self.text, 0)
        return (self.kind == "begin") - (self.kind == "end")


@lru_cache(maxsize=2048)
def tokenize(latex: str) -> tuple[Token, ...]:
    if len(latex) > MAX_LENGTH:
        raise UnreadableError(f"a formula may have at most {MAX_LENGTH:,} characters")
    return tuple(_Lexer(latex).run())


class _Lexer:
    def __init__(self, latex: str) -> None:
        self.latex = latex
        self.lexemes = [m for m in _LEXEME.finditer(latex) if m[0][0] != "%"]
        self.at = 0
        self.start = 0
        self.tokens: list[Token] = []
        self.spaced = False
        self.lefts: list[tuple[int, int] | None] = []  # of each open null \left: index, offset
        self.skips: dict[int, int] = {}  # labels of braces, to jump over when we reach them

    def run(self) -> list[Token]:
        while self.at < len(self.lexemes):
            if self.at in self.skips:
                self.at = self.skips.pop(self.at)
                continue
            lexeme = self.lexemes[self.at]
            text, self.start = lexeme[0], lexeme.start()
            self.at += 1
            if text in _AS_TYPED:
                self.tokens.append(
                    Token(text, self.start, lexeme.end(), "plain", self.spaced, text)
                )
                self.spaced = False
            else:
                self._lex(text)
        return self.tokens

    def _peek(self) -> str:
        return self.lexemes[self.at][0] if self.at < len(self.lexemes) else ""

    def _take(self) -> str:
        text = self._peek()
        self.at = min(self.at + 1, len(self.lexemes))
        return text

    def _emit(self, text: str, kind: Kind = "plain", facing: int = 0) -> None:
        end = self.lexemes[self.at - 1].end()
        self.tokens.append(
            Token(text, self.start, end, kind, self.spaced, self.latex[self.start : end], facing)
        )
        self.spaced = False

    def _argument(self) -> str:
        """Skips one argument and returns its text."""
        if self._peek() == "*":
            self.at += 1
        if self._peek() != "{":
            return self._take()
        opening, depth = self.lexemes[self.at], 0
        while text := self._take():
            depth += (text == "{") - (text == "}")
            if depth == 0:
                return self.latex[opening.end() : self.lexemes[self.at - 1].start()]
        raise UnreadableError("this brace is never closed", opening.span())

    def _lex(self, text: str) -> None:
        if text in spelling.SPACES:
            self.spaced = True
        elif text in spelling.SILENT_WITH_ARGUMENT:
            self._argument()
        elif text in spelling.TEXT or text in spelling.UPRIGHT:
            self._word(text)
        elif text in spelling.OPENING_SIZES or text in spelling.CLOSING_SIZES:
            self._delimiter(text)
        elif text in spelling.MIDDLE_SIZES:
            delimiter = self._canonical(self._take())
            self._emit("\\mid" if delimiter == "|" else delimiter)
        elif text in spelling.SIZES:
            self._emit(self._canonical(self._take()))
        elif text in ("\\begin", "\\end"):
            self._environment("begin" if text == "\\begin" else "end")
        elif text in ("\\overset", "\\stackrel", "\\underset"):
            self._labelled_relation(text)
        elif text in ("\\underbrace", "\\overbrace"):
            self._brace()
        elif text == "{" and self._peek() in _OLD_FONTS:
            self._old_font()
        elif text == "\\not":
            self._emit("\\ne" if self._take() == "=" else "\\notin")
        elif text not in spelling.SILENT:
            self._plain(text)

    @staticmethod
    def _canonical(text: str) -> str:
        return _TYPED.get(text) or spelling.CANONICAL.get(text, text)

    def _plain(self, text: str) -> None:
        if text == "\\\\" and self.latex.startswith("[", self.start + 2):
            while self._take() not in ("]", ""):  # the row's extra height
                pass
        facing = (text in ("\\lvert", "\\lVert")) - (text in ("\\rvert", "\\rVert"))
        self._emit(self._canonical(text), facing=facing)

    def _word(self, command: str) -> None:
        resume = self.at + (self._peek() == "*")
        content = self._argument()
        bare = content.strip() if command in spelling.TEXT else content.replace("\\,", "").strip()
        is_text = command in spelling.TEXT
        padded = is_text and bare != content and bare.rstrip(".") not in ("d", "const")
        if bare.lower() in spelling.JOINING_WORDS or bare in spelling.NONEXISTENT:
            self._emit(bare, "prose")
        elif _PLAIN_WORD.fullmatch(bare) and not padded:
            self._emit(bare, "word")
        elif not is_text:
            self.at = resume  # upright mathematics, such as \mathrm{\Gamma}
        elif bare:
            self._emit(bare, "prose")

    def _old_font(self) -> None:
        font = _OLD_FONTS[self._peek()]
        resume = self.at + 1
        self.at -= 1
        content = self._argument().strip()[3:].strip()
        if font == "\\mathrm" and _PLAIN_WORD.fullmatch(content):
            self._emit(content, "word")
            return
        self.at = resume
        if font != "\\mathrm":
            self._emit(font)
        self._emit("{")

    def _delimiter(self, size: str) -> None:
        delimiter = self._canonical(self._take())
        if size == "\\left":
            self.lefts.append((len(self.tokens), self.start) if delimiter == "." else None)
        elif size == "\\right":
            null_left = self.lefts.pop() if self.lefts else None
            if null_left is not None and delimiter == "|" and self._peek() in ("_", "^"):
                self._bracket_from(*null_left)
                return
            if delimiter == "." and self.tokens and self.tokens[-1].kind == "end":
                self._close_cases()
        if delimiter != ".":
            self._emit(delimiter, facing=1 if size in spelling.OPENING_SIZES else -1)

    def _bracket_from(self, index: int, start: int) -> None:
        r"""`\left. f \right|_a^b` is `[f]_a^b`."""
        self.tokens.insert(index, Token("[", start, start + len("\\left.")))
        self._emit("]")

    def _close_cases(self) -> None:
        r"""`\left\{ \begin{array} ... \end{array} \right.` is `cases`."""
        depth = 0
        for index in range(len(self.tokens) - 1, 0, -1):
            token = self.tokens[index]
            depth += (token.kind == "end") - (token.kind == "begin")
            if depth == 0:
                if (brace := self.tokens[index - 1]).is_("\\{"):
                    self.tokens[-1] = self.tokens[-1]._replace(text="cases", end=self.start + 7)
                    opening = token._replace(text="cases", start=brace.start)
                    self.tokens[index - 1 : index + 1] = [opening]
                return

    def _environment(self, kind: Kind) -> None:
        name = self._argument().strip().rstrip("*")
        if kind == "begin" and name in ("array", "alignat", "alignedat"):
            self._argument()
        self._emit("cases" if name == "dcases" else name, kind)

    def _labelled_relation(self, command: str) -> None:
        label = self._argument().strip()
        relation = self._canonical(self._argument().strip())
        if relation == "=" and label in ("?", "!"):
            relation = "\\approx"  # asked or demanded, so not claimed
        elif relation == "=" and _DEFINING_LABEL.search(label) and "ref" not in label:
            relation = ":="
        self._emit(relation if _LEXEME.fullmatch(relation) and not relation.isalnum() else command)

    def _brace(self) -> None:
        """Keeps what an underbrace gathers, as a visible group, and drops its label."""
        resume = self.at
        self._argument()
        label = self.at
        if self._peek() in ("_", "^"):
            self.at += 1
            if self._peek() in spelling.TEXT or self._peek() in spelling.UPRIGHT:
                self.at += 1
            self._argument()
            self.skips[label] = self.at
        self.at = resume
        self._emit("\\boxed")
