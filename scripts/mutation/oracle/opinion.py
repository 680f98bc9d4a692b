"""Is a statement true? Both sides are evaluated at seeded points, on finer and finer grids."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mutation.declared import declare
from mutation.oracle.arrays import ExcludedError, MeaninglessError, alike, number
from mutation.oracle.grids import LEVELS, TooLargeError
from mutation.oracle.points import draw_point, redraw
from mutation.oracle.scope import Scope
from mutation.reader import Reader, read
from mutation.statements import Statement
from mutation.tree import Node, UnsupportedError

TOLERANCE = 1e-6
_ENOUGH_POINTS, _FEWEST_POINTS, _MOST_POINTS = 12, 4, 40

Sides = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Opinion:
    """`holds` is None where the oracle can't tell."""

    holds: bool | None
    evidence: str


def opinion_of(statement: Statement) -> Opinion:
    try:
        with np.errstate(all="ignore"):
            return _survey(statement)
    except MeaninglessError as error:
        return Opinion(False, str(error))
    except UnsupportedError as error:
        return Opinion(None, str(error))
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        return Opinion(None, f"the oracle failed: {type(error).__name__}: {error}")


def _survey(statement: Statement) -> Opinion:
    declared, rng = declare(statement.given), np.random.default_rng(0)
    left, right = (read(side, declared.functions) for side in (statement.left, statement.right))
    outcomes, largest = Counter(), 3
    for _ in range(_MOST_POINTS):
        try:
            point = draw_point(declared, rng, largest)
            sides = _comparison(statement, left, right, point, rng)
            outcome = _refine(point, sides)
        except (ExcludedError, np.linalg.LinAlgError):
            continue
        if outcome.holds is False:
            if declared.assumptions and not statement.solutions:
                raise UnsupportedError("false without its assumptions, which can't be imposed")
            values = ", ".join(f"{n} = {_shown(value)}" for n, value in point.values.items())
            return Opinion(False, f"{outcome.evidence} at {values}")
        outcomes[outcome.holds] += 1
        if outcome.evidence == "too large":
            largest = 2
        if outcomes[True] >= (_FEWEST_POINTS if largest == 2 else _ENOUGH_POINTS):
            break
    evidence = f"agrees at {outcomes[True]} points; {outcomes[None]} were not settled"
    return Opinion(outcomes[True] >= _FEWEST_POINTS or None, evidence)


def _comparison(
    statement: Statement, left: Node, right: Node, point: Scope, rng: np.random.Generator
) -> Callable[[Scope], Sides]:
    if statement.solutions:
        return partial(_substituted_back, statement.solutions)
    if right.text == "nan":  # "does not exist"
        return lambda at: (number(np.isfinite(at(left)).all()), number(False))
    if not statement.varying:
        return lambda at: alike(at(left), at(right))
    varying = [name.text for name in Reader(statement.varying, frozenset()).listed().parts]
    moved = redraw(point, varying, rng)
    combine = np.multiply if statement.is_proportion else np.add

    def crosswise(at: Scope) -> Sides:
        """The constant cancels between two points."""
        other = replace(moved, level=at.level)
        return combine(*alike(at(left), other(right))), combine(*alike(other(left), at(right)))

    return crosswise


def _substituted_back(solutions: tuple[str, ...], at: Scope) -> Sides:
    for solution in (read(each, at.declared.functions) for each in solutions):
        at = at.bind(solution[0].text, alike(at(solution[1]), at(solution[0]))[0])
    pairs = [alike(at(each[0]), at(each[1])) for each in at.declared.assumptions]
    left, right = (np.concatenate([pair[k].ravel() for pair in pairs]) for k in (0, 1))
    return left, right


def _refine(point: Scope, sides: Callable[[Scope], Sides]) -> Opinion:
    """A difference counts only once it no longer moves with the grid."""
    before = None
    for level in range(LEVELS):
        try:
            left, right = sides(replace(point, level=level))
        except TooLargeError:
            return Opinion(None, "too large")
        if _distance(left, right) <= TOLERANCE:
            return Opinion(True, "")
        if before is not None:
            change = max(_distance(left, before[0]), _distance(right, before[1]))
            if change < 1e-3 * min(_distance(left, right), 1) or _stays_undefined(
                left, right, before
            ):
                return Opinion(False, f"{_shown(left)} against {_shown(right)}")
        before = left, right
    return Opinion(None, "the grids don't settle")


def _stays_undefined(left: np.ndarray, right: np.ndarray, before: Sides) -> bool:
    pairs = zip((left, right), before, strict=True)
    return any(np.isnan(now).any() and np.isnan(then).any() for now, then in pairs)


def _distance(left: np.ndarray, right: np.ndarray) -> float:
    """Relative to the largest entry."""
    if np.array_equal(left, right):
        return 0
    distance = np.abs(left - right).max() / max(np.abs(left).max(), np.abs(right).max())
    return distance if np.isfinite(distance) else np.inf


def _shown(value: np.ndarray) -> str:
    return " ".join(np.array2string(value.squeeze(), precision=6).split())
