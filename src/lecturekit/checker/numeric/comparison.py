"""Compares the two sides of an equation at one point."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from flint import arb, ctx, fmpq

from lecturekit.checker import infinities
from lecturekit.checker.infinities import Infinity
from lecturekit.checker.numeric import matrices, scalars
from lecturekit.checker.numeric.compiler import Compiler, Point
from lecturekit.checker.numeric.matrices import Value
from lecturekit.checker.numeric.outcomes import (
    DivergesError,
    Effort,
    ImpreciseError,
    NotRealError,
    NoValueError,
    Run,
    UndefinedError,
    UnsettledError,
)
from lecturekit.checker.numeric.scalars import ball
from lecturekit.notation.tree import Node

ACCURACY = 1e-9
SIMULATED_ACCURACY = 0.25  # of the five-standard-error interval, against the value
_MOST_BITS = 4096
Seen = Value  # or what it has in place of one: a NoValueError or an Infinity


def has_value(seen: Seen) -> bool:
    return not isinstance(seen, NoValueError | Infinity)


class Outcome(Enum):
    AGREE = auto()
    DIFFER = auto()
    UNDEFINED = auto()  # the identity claims nothing here
    UNTELLING = auto()  # both sides are far smaller than what cancels in them, and may be equal
    UNSETTLED = auto()


class Comparison(NamedTuple):
    outcome: Outcome
    point: Point
    left: Seen
    right: Seen
    approximate: bool = False
    why: str = ""

    @property
    def is_exact(self) -> bool:
        sides = (self.left, self.right)
        return not any(isinstance(cell, arb) for side in sides for cell in matrices.entries(side))


class Sides:
    def __init__(self, left: Node, right: Node, run: Run) -> None:
        self.nodes, self.run = (left, right), run

    def _value(self, node: Node, point: Point) -> Value:
        value = Compiler(self.run).compile(node)(point)
        if not all(ball(cell).is_finite() for cell in matrices.entries(value)):
            raise ImpreciseError
        return value

    def see(self, node: Node, point: Point) -> Seen:
        def sign_of(part: Node) -> int | None:
            value = self._value(part, point)
            return None if isinstance(value, matrices.MATRICES) else scalars.sign_or_zero(value)

        if (claim := infinities.claimed(node)) is not None:
            return Infinity(claim)
        try:
            try:
                return self._value(node, point)
            except DivergesError:
                found = infinities.of(node, sign_of)
        except NoValueError as error:
            return error
        return (
            UnsettledError("it does arithmetic with infinity")
            if found is None or found.is_doubtful
            else found
        )

    def compare(self, point: Point, effort: Effort) -> Comparison:
        """Raises the working precision for as long as that may settle the matter."""
        while True:
            self.run.effort, self.run.approximate, self.run.magnitude = effort, False, arb(0)
            self.run.doubtful = False
            with ctx.workprec(effort.bits):
                left, right = (self.see(node, point) for node in self.nodes)
                outcome, why = self._outcome(left, right, last=effort.bits >= _MOST_BITS)
            is_claimed = any(infinities.claimed(node) is not None for node in self.nodes)
            if self.run.doubtful and (
                is_claimed or (outcome is Outcome.AGREE and not self.run.after_proof)
            ):
                outcome, why = Outcome.UNSETTLED, "the mean was not seen to converge absolutely"
            if outcome is not None or effort.bits >= _MOST_BITS or self.run.approximate:
                return Comparison(
                    outcome or Outcome.UNSETTLED, point, left, right, self.run.approximate, why
                )
            effort = replace(effort, bits=effort.bits * 4)

    def _outcome(self, left: Seen, right: Seen, last: bool) -> tuple[Outcome | None, str]:
        errors = [side for side in (left, right) if isinstance(side, NoValueError)]
        for error in errors:
            if isinstance(error, UndefinedError) or (last and getattr(error, "pole", False)):
                return Outcome.UNDEFINED, str(error)
        for error in errors:
            if isinstance(error, UnsettledError):
                return None if isinstance(error, ImpreciseError) else Outcome.UNSETTLED, str(error)
        claims = [infinities.claimed(node) for node in self.nodes]
        for claim, other in ((claims[0], right), (claims[1], left)):
            if claim is not None and isinstance(other, NotRealError):
                return (Outcome.AGREE if claim == 0 else Outcome.DIFFER), ""
            if claim is not None and isinstance(other, Infinity):
                if infinities.fits(claim, other):
                    return Outcome.AGREE, ""
                return (Outcome.UNSETTLED if other.sign is None else Outcome.DIFFER), "it diverges"
        valueless = [side for side in (left, right) if not has_value(side)]
        if valueless:
            return (
                Outcome.DIFFER if len(valueless) == 1 else Outcome.UNSETTLED
            ), "neither side has a real value"
        return self._of_values(left, right, last), "the numbers are not accurate enough"

    def _of_values(self, left: Value, right: Value, last: bool) -> Outcome | None:
        gaps = matrices.entries(matrices.add(left, -right))
        if any(gap > 0 or gap < 0 for gap in gaps):
            return Outcome.DIFFER
        if all(isinstance(gap, fmpq) for gap in gaps):
            return Outcome.AGREE
        cells = [abs(ball(cell)) for side in (left, right) for cell in matrices.entries(side)]
        size = max(cell.abs_lower() for cell in cells)
        radius = max(ball(gap).abs_upper() for gap in gaps)
        if not self.run.approximate:
            return (
                Outcome.AGREE
                if radius <= size * 1e-50 or (last and radius < arb(2) ** -3000)
                else None
            )
        accuracy = (
            SIMULATED_ACCURACY
            if self.run.standard_error
            else max(ACCURACY, self.run.effort.tolerance * 50)
        )
        # A value of zero is measured against the size of what cancelled to give it.
        scale = size if size > 0 else self.run.magnitude if self.run.magnitude > 0 else arb(1e-4)
        if radius <= scale * accuracy:
            return Outcome.AGREE
        return Outcome.UNTELLING if radius <= self.run.magnitude * accuracy else None
