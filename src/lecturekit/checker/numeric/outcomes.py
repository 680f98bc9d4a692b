"""The ways in which an expression can fail to have a value, and how hard we try for one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from flint import arb


class NoValueError(Exception):
    pass


class UndefinedError(NoValueError):
    """A quotient or an inverse does not exist. An identity claims nothing at such a point."""


class NotRealError(NoValueError):
    """The expression has no real value, as the logarithm of a negative number has none."""


class DivergesError(NoValueError):
    """`sign` is that of the infinity, 0 if there is none, None if unknown. `source` diverges."""

    def __init__(self, sign: int | None, source: object = None) -> None:
        super().__init__("diverges")
        self.sign, self.source = sign, source


class UnsettledError(NoValueError):
    """Our methods found no answer. This says nothing about the expression."""


class ImpreciseError(UnsettledError):
    """More working precision may help. With `pole`, a divisor could not be told from zero."""

    def __init__(self, pole: bool = False) -> None:
        super().__init__("the working precision ran out")
        self.pole = pole


class OverBudgetError(Exception):
    """The link has had all the work that one may have."""


@dataclass(frozen=True)
class Effort:
    """A `second` opinion differentiates by differences and integrates on other nodes."""

    bits: int = 256
    tolerance: float = 2e-11
    second: bool = False


ROUGH = Effort(bits=192, tolerance=1e-3)
FULL = Effort()
FINE = Effort(bits=2048)
SECOND = Effort(bits=320, second=True)


@dataclass
class Run:
    """What one evaluation may spend, and what it learns of its own accuracy."""

    work: int
    effort: Effort = FULL
    after_proof: bool = False  # differentiate by differences, and take existence as shown
    doubtful: bool = False  # a mean was not seen to converge absolutely
    approximate: bool = False
    magnitude: arb = field(default_factory=arb)  # the largest sum of absolute values so far
    standard_error: float = 0.0
    compiled: dict[object, Callable[[Any], Any]] = field(default_factory=dict)

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise OverBudgetError

    def estimated(self, value: arb, error: arb, magnitude: arb) -> arb:
        self.approximate = True
        self.magnitude = self.magnitude.max(magnitude.abs_upper())
        return value + arb(0, 1) * error.abs_upper()
