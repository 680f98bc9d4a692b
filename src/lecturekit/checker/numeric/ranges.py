"""The range that its conditions leave to one variable."""

from dataclasses import dataclass

from flint import fmpq

from lecturekit.checker.numeric import scalars
from lecturekit.checker.numeric.scalars import Scalar


@dataclass
class Range:
    lower: Scalar | None = None
    upper: Scalar | None = None
    open_below: bool = False
    open_above: bool = False

    def narrow(self, relation: str, root: Scalar, rising: bool) -> None:
        strict = relation == "<"
        above = self.lower is None or root > self.lower or (strict and root == self.lower)
        below = self.upper is None or root < self.upper or (strict and root == self.upper)
        if above and (rising or relation == "="):
            self.lower, self.open_below = root, strict
        if below and (not rising or relation == "="):
            self.upper, self.open_above = root, strict


def rational(value: Scalar) -> fmpq:
    """A near neighbour that a person can type."""
    if isinstance(value, fmpq):
        return value
    return fmpq((value * 10**5).mid().fmpq().floor(), 10**5)


def whole_ends(bounds: Range) -> tuple[int | None, int | None]:
    def least(end: Scalar | None, is_open: bool) -> int | None:
        if end is None:
            return None
        floor = int(scalars.floor(end))
        return floor + (is_open or end != floor)

    most = least(None if bounds.upper is None else -bounds.upper, bounds.open_above)
    return least(bounds.lower, bounds.open_below), None if most is None else -most
