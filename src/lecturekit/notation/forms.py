"""What every form of declaration has in common."""

from dataclasses import dataclass

from lecturekit.notation.layout import split
from lecturekit.notation.reader.cursor import spell
from lecturekit.notation.reader.integrals import integration_variables
from lecturekit.notation.reader.names import Name, whole_name
from lecturekit.notation.reader.parser import Parser
from lecturekit.notation.scope import Scope
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tokens import Token
from lecturekit.notation.tree import (
    Compare,
)

Tokens = list[Token]


@dataclass
class Reading:
    """The scope that one block is being read into."""

    scope: Scope
    narrows: bool

    def parser(self, tokens: Tokens) -> Parser:
        parser = Parser(tokens, self.scope)
        parser.dummies = integration_variables(tokens)
        return parser

    def require(self, owner: str, *compares: Compare) -> None:
        self.scope.conditions += [(owner, compare) for compare in compares]


class Form:
    """`subjects` are the names it declares. Forms of lower `rank` are read first."""

    subjects: tuple[str, ...] = ()
    rank = 0

    def name(self, reading: Reading) -> None:
        """Says what kind of thing each subject is."""

    def mean(self, reading: Reading) -> None:
        """Reads the expressions in it, now that every name of the block is known."""


def names(tokens: Tokens) -> list[Name]:
    names = [whole_name(part) or squared(part) for part in split(tokens, ",")]
    if None in names:
        raise UnreadableError("only symbols, parted by commas, can be declared")
    return [name for name in names if name is not None]


def squared(tokens: Tokens) -> Name | None:
    for ending in ("^2", "^{2}"):
        if spell(tokens[-len(ending) :]) == ending:
            return whole_name(tokens[: -len(ending)])
    squared_first = spell(tokens[1:4]) == "^2_"
    return whole_name([tokens[0], *tokens[3:]]) if squared_first else None
