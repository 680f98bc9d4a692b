"""A claim: one link and all that its verdict depends on, as plain text."""

from dataclasses import dataclass
from typing import Literal

from lecturekit.notation.passage import Move, MoveKind
from lecturekit.notation.source import Span


@dataclass(frozen=True)
class Declarations:
    """A block in force.

    `beside` holds the conditions printed with a formula, `assume` the equations of an assumed
    display, and `solve` what a display solved for or defined.
    """

    kind: Literal["given", "also", "beside", "assume", "solve"]
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Claim:
    """Holds no location, so equal claims share a verdict and a cache entry."""

    left: str
    right: str
    relation: Literal["=", ":=", "propto"] = "="
    given: tuple[Declarations, ...] = ()
    moves: tuple[Move, ...] = ()
    inline: bool = False
    opens_chain: bool = True
    # The links of the chain before, for the moves that act on both its sides.
    earlier: "tuple[Claim, ...]" = ()
    # For a `solve`: every solution that the display gives, to be substituted back together.
    solutions: tuple[str, ...] = ()
    # Earlier statements that read like declarations, the latest first. Only a guess uses them.
    hints: tuple[str, ...] = ()

    def argument(self, kind: MoveKind) -> str | None:
        """What follows the move's word, or None if the claim has no such move."""
        for move in self.moves:
            if move.kind is kind:
                return move.argument
        return None


@dataclass(frozen=True)
class Link:
    """Where a claim is printed: `block` indexes the passage, and `span` is the `=` in its text."""

    claim: Claim
    file: str
    line: int
    block: int
    span: Span
