r"""Tokens and trees of LaTeX. Both remember their place in the text, so that it can be edited."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

BOLD = "*"  # in front of a name: \mathbf{x} is "*x"

_TOKEN = re.compile(
    r"""(?P<space>\\[,;!: ]|\\q?quad)
      | \\(?:mathbf|boldsymbol)\{(?P<bold>\\?\w+)\}
      | \\(?:mathrm|operatorname|mathcal|text)\{(?P<word>[^}]*)\}
      | (?P<whole>\\(?:mathbb|begin|end|hat|bar|tilde)\{\\?\w+\}|\\left\.|:=|\d+\.\d+)
      | (?:\\(?:left|right|middle|[bB]igg?[lr]?)(?![a-zA-Z])\s*)?(?P<plain>\\[a-zA-Z]+|\\.|\S)""",
    re.VERBOSE,
)
_SYNONYMS = {
    r"\tfrac": r"\frac",
    r"\dfrac": r"\frac",
    r"\log": r"\ln",
    r"\leq": r"\le",
    r"\geq": r"\ge",
    r"\neq": r"\ne",
    r"\lvert": "|",
    r"\rvert": "|",
    r"\mathbb{E}": r"\E",
}


class UnsupportedError(Exception):
    """This is beyond what the reader or the oracle can do. It says nothing about the truth."""


@dataclass(frozen=True)
class Token:
    text: str
    start: int
    end: int
    after_space: bool


@dataclass(frozen=True)
class Node:
    """A name's `text` includes its subscript, and its one part, if any, is that subscript."""

    kind: str
    parts: tuple["Node", ...] = ()
    text: str = ""
    start: int = 0
    end: int = 0

    def __getitem__(self, position: int) -> "Node":
        return self.parts[position]

    @property
    def stem(self) -> str:
        return self.text.partition("_")[0]

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def names(self) -> set[str]:
        return {node.text for node in self.walk() if node.kind == "name"}


def tokenise(latex: str) -> list[Token]:
    tokens, after_space = [], False
    for match in _TOKEN.finditer(latex):
        if match["space"]:
            after_space = True
            continue
        text = match[match.lastgroup].strip()
        text = {"bold": BOLD, "word": "\\"}.get(match.lastgroup, "") + text
        tokens.append(Token(_SYNONYMS.get(text, text), *match.span(), after_space))
        after_space = False
    return [*tokens, Token("", len(latex), len(latex), True)]
