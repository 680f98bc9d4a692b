"""A position in a row of tokens."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NoReturn

from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tokens import Token


class Cursor:
    def __init__(self, tokens: Sequence[Token], end: int = 0) -> None:
        self.tokens = tokens
        self.at = 0
        end = tokens[-1].end if tokens else end
        self._end = Token("", end, end)

    def peek(self, ahead: int = 0) -> Token:
        index = self.at + ahead
        return self.tokens[index] if 0 <= index < len(self.tokens) else self._end

    @property
    def done(self) -> bool:
        return self.at >= len(self.tokens)

    def take(self) -> Token:
        token = self.peek()
        self.at += 1
        return token

    def accept(self, *texts: str) -> bool:
        found = self.peek().is_in(texts)
        self.at += found
        return found

    def fail(self, message: str, token: Token | None = None) -> NoReturn:
        raise UnreadableError(message, (token or self.peek()).span)

    def group(self) -> list[Token]:
        """Takes a bracket or environment, and returns what is inside."""
        opening, start, depth = self.take(), self.at, 1
        while not self.done:
            depth += self.take().nesting
            if depth == 0:
                return list(self.tokens[start : self.at - 1])
        self.fail("this bracket is never closed", opening)
        return None

    def argument(self) -> list[Token]:
        """Takes what TeX takes as one argument: a braced group or a single token."""
        if self.peek().is_("{"):
            return self.group()
        if self.done or self.peek().nesting:
            self.fail("an argument in braces is missing here")
        token = self.take()
        count = 2 if token.is_("\\frac") else token.text.startswith("\\math") or token.is_("\\sqrt")
        if count and not self.done:
            start = self.at
            for _ in range(count):
                self.argument()
            return [token, *self.tokens[start : self.at]]
        return [token]

    def scripts(self) -> tuple[list[Token] | None, list[Token] | None]:
        """Takes a subscript and a superscript, in either order."""
        found: dict[str, list[Token]] = {}
        while self.peek().is_("_", "^") and self.peek().text not in found:
            mark = self.take().text
            found[mark] = self.argument()
        return found.get("_"), found.get("^")


def spell(tokens: Sequence[Token]) -> str:
    """The tokens as LaTeX in one spelling."""
    if len(tokens) == 1 and tokens[0].kind == "plain" and tokens[0].text != "\\mid":
        return tokens[0].text
    parts = []
    for token, following in zip_longest(tokens, tokens[1:]):
        if token.kind in ("word", "prose"):
            parts.append(f"\\mathrm{{{token.text}}}")
        elif token.is_("\\mid"):
            parts.append("|")
        else:
            needs_gap = token.text[:1] == "\\" and following and following.text[:1].isalpha()
            parts.append(token.text + " " * bool(needs_gap))
    return "".join(parts)
