"""A passage: what a page or a derivation says, in order, with the prose left out."""

from dataclasses import dataclass
from enum import StrEnum

from lecturekit.notation.source import Source


class MoveKind(StrEnum):
    """What an author can say about a display. Each is the first word of a Markdown comment."""

    SKIP = "skip"  # skip REASON
    ASSUME = "assume"
    SOLVE = "solve"  # solve x, y
    SUBSTITUTE = "substitute"  # substitute z = -t
    DIFFERENTIATE = "differentiate"  # differentiate \sigma^2
    APPLY = "apply"  # apply \sqrt{\square}
    VARYING = "varying"  # varying x: what `+ const` and `\propto` are constant in
    DERIVES = "derives"  # derives gamma-half: a built-in rule that the proof may not use
    WRONG = "wrong"


@dataclass(frozen=True)
class Move:
    """`link` counts a formula's links from 1; without it the move holds for them all."""

    kind: MoveKind
    argument: str = ""
    link: int | None = None


@dataclass(frozen=True)
class Heading:
    """Ends the declarations and the chain of every section of this level or deeper."""

    level: int


@dataclass(frozen=True)
class Given:
    """Declarations, one a line. With `narrows` it is an `also` block."""

    source: Source
    narrows: bool = False


@dataclass(frozen=True)
class Formula:
    """The LaTeX between a pair of delimiters, or one step of a derivation."""

    source: Source
    inline: bool = False
    moves: tuple[Move, ...] = ()


Block = Heading | Given | Formula
