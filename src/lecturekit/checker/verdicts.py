"""What the checker says about a claim."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    PROVED = "proved"
    CHECKED = "checked"
    SIMULATED = "simulated"
    DEFINITION = "definition"
    SKIPPED = "skipped"
    REFUTED = "refuted"
    SUSPECT = "suspect"
    UNDECIDED = "undecided"
    UNREAD = "unread"

    @property
    def confirms(self) -> bool:
        return self in (Verdict.PROVED, Verdict.CHECKED, Verdict.SIMULATED)


@dataclass(frozen=True)
class Counterexample:
    """`values` maps each symbol's LaTeX to its value. Values and sides are plain text."""

    values: dict[str, str]
    left: str
    right: str


@dataclass(frozen=True)
class Judgement:
    """`reason` is plain text with LaTeX between dollars. `rules` are keys of `rules.RULES`."""

    verdict: Verdict
    reason: str
    counterexample: Counterexample | None = None
    rules: tuple[str, ...] = ()
    guessed: bool = False  # rests on a guess at undeclared symbols
    suggested: tuple[str, ...] = ()  # the lines of a `given` block that would settle the link
    assumed: bool = False  # a definition that the author marked as an assumption
    out_of_reach: bool = False  # undecided for want of a method, so it may well be true
    misshapen: bool = False  # refuted because its shapes don't fit
    needless_waiver: bool = False  # skipped, though the checker confirms it

    def fails(self, strict: bool) -> bool:
        if self.verdict is Verdict.REFUTED:
            return True
        unsettled = self.verdict in (Verdict.SUSPECT, Verdict.UNDECIDED, Verdict.UNREAD)
        return strict and (unsettled or self.guessed or self.needless_waiver)


class CheckerBugError(Exception):
    """A proof and the numbers disagree. One of our own methods is wrong."""


_WORST_FIRST = "refuted suspect unread undecided skipped simulated checked proved definition"


def worst(judgements: list[Judgement]) -> Judgement:
    """A claim of several parts is as good as the worst of them."""
    return min(judgements, key=lambda judgement: _WORST_FIRST.index(judgement.verdict))
