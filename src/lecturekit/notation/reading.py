"""Reads one side of an equation, in each way that it can be read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from lecturekit.notation.claims import Declarations
from lecturekit.notation.declarations import declare
from lecturekit.notation.densities import Catalogue
from lecturekit.notation.reader.integrals import integration_variables
from lecturekit.notation.reader.parser import Choices, Parser
from lecturekit.notation.scope import Scope
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tokens import tokenize
from lecturekit.notation.tree import Node

MAX_AMBIGUITIES = 3


@dataclass(frozen=True)
class Side:
    """`tree` is the usual reading. `doubts` advises on each place where print is ambiguous."""

    latex: str
    tree: Node
    doubts: tuple[str, ...]
    scope: Scope
    beside: str

    def other_readings(self) -> Iterator[tuple[Node, str]]:
        """Each other tree that the print allows, with what would rule it out."""
        count = len(self.doubts)
        every_mix = count <= MAX_AMBIGUITIES
        masks = range(1, 2**count) if every_mix else [*(1 << i for i in range(count)), 2**count - 1]
        for mask in masks:
            flipped = frozenset(i for i in range(count) if mask >> i & 1)
            try:
                other = read_side(self.latex, self.scope, self.beside, flipped)
            except UnreadableError:
                continue
            if other.tree != self.tree:
                yield other.tree, self.doubts[min(flipped)]


def read_side(
    latex: str, scope: Scope, beside: str = "", flipped: frozenset[int] = frozenset()
) -> Side:
    """`beside` is the other side of the link, whose differentials may name a dummy of this one."""
    shares_dummies = "_" in latex and "d" in beside
    dummies = integration_variables(tokenize(beside)) if shares_dummies else frozenset[str]()
    return Side(latex, *_parsed(latex, scope, dummies, flipped), scope, beside)


@lru_cache(maxsize=256)
def _parsed(
    latex: str, scope: Scope, dummies: frozenset[str], flipped: frozenset[int]
) -> tuple[Node, tuple[str, ...]]:
    """The tree and the doubts. In a chain each side is met twice."""
    tokens = tokenize(latex)
    parser = Parser(tokens, scope)
    parser.choices = Choices(flipped)
    parser.dummies = integration_variables(tokens) | dummies
    return parser.whole(), tuple(parser.choices.met)


def given_block(given: str) -> tuple[Declarations, ...]:
    lines = tuple(line.strip() for line in given.splitlines() if line.strip())
    return (Declarations("given", lines),) if lines else ()


def scope_of(given: str, catalogue: Catalogue = ()) -> Scope:
    """Raises `UnreadableError` at the first declaration that is at fault."""
    blocks = given_block(given)
    declared = declare(blocks, catalogue)
    for index, message in declared.faults[0] if blocks else ():
        raise UnreadableError(f"{blocks[0].lines[index]}: {message}")
    return declared.scope


def read(latex: str, given: str = "", catalogue: Catalogue = ()) -> Node:
    """The usual reading of `latex` under the declarations in `given`, one to a line."""
    return read_side(latex, scope_of(given, catalogue)).tree
