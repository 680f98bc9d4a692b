"""Looks through a setting's points for a counterexample."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from flint import fmpq

from lecturekit.checker.numeric import matrices, structure
from lecturekit.checker.numeric.comparison import Comparison, Outcome, Sides, has_value
from lecturekit.checker.numeric.compiler import Point
from lecturekit.checker.numeric.exceptional import exceptional_points
from lecturekit.checker.numeric.matrices import Value
from lecturekit.checker.numeric.outcomes import FINE, FULL, SECOND, OverBudgetError, Run
from lecturekit.checker.numeric.regions import TooManyDimensionsError
from lecturekit.checker.numeric.sampling import Mode, Sampler
from lecturekit.checker.setting import Equation
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import contains, parts_of_kind

# In evaluations of a node, of which a million take about a second.
WORK = 3_000_000


@dataclass
class Survey:
    agreed: list[Comparison] = field(default_factory=list)
    counterexample: Comparison | None = None
    unsettled: Comparison | None = None
    undefined: list[Comparison] = field(default_factory=list)
    out_of_reach: bool = False  # some sizes have too many dimensions to integrate over
    over_budget: bool = False
    standard_error: float = 0.0

    @property
    def is_out_of_range(self) -> bool:
        """Whether an index is outside its array at every point."""
        sides = [(c.left, c.right) for c in self.undefined]
        beyond = all(any(isinstance(s, matrices.OutOfRangeError) for s in pair) for pair in sides)
        return bool(sides) and beyond and not (self.agreed or self.unsettled or self.over_budget)


def points_of(
    equation: Equation, left: Node, right: Node, doubts: tuple[Node, ...] = ()
) -> Iterator[Point]:
    both = t.Add((left, right))
    gentle = structure.is_approximate(both) or contains(both, t.Over)
    numbers = set(parts_of_kind(both, t.Number))
    marks = [fmpq(*value.as_integer_ratio()) for value in sorted({n.value for n in numbers})]
    extra = (12 if gentle else 80) if structure.is_piecewise(both) else 2 if gentle else 12
    extra = extra // 4 if equation.setting.guessed else extra
    sampler, seen = Sampler(equation, gentle, marks, Run(WORK)), list[Point]()
    exceptional = () if equation.setting.guessed else exceptional_points(sampler, both, doubts)
    for point in chain(sampler.points(extra), exceptional):
        if point not in seen:
            seen.append(point)
            yield point


def survey(
    equation: Equation,
    left: Node,
    right: Node,
    most: int | None = None,
    doubts: tuple[Node, ...] = (),
) -> Survey:
    """`left` and `right` are the equation's sides, or closed forms of them."""
    found, run = Survey(), Run(WORK // 10 if equation.setting.guessed else WORK)
    sides = Sides(left, right, run)
    try:
        for point in points_of(equation, left, right, doubts):
            comparison = sides.compare(point, FULL)
            if comparison.outcome is Outcome.AGREE and not (found.agreed or comparison.approximate):
                comparison = sides.compare(point, FINE)  # a tiny term may be all that is wrong
            if comparison.outcome is Outcome.DIFFER:
                comparison = second_opinion(sides, comparison)
            if comparison.outcome is Outcome.DIFFER:
                found.counterexample = comparison
                found.counterexample = _simpler(equation, sides, comparison) or comparison
                break
            if comparison.outcome is Outcome.AGREE:
                found.agreed.append(comparison)
            elif comparison.outcome is Outcome.UNDEFINED:
                found.undefined.append(comparison)
            elif any(
                isinstance(s, TooManyDimensionsError) for s in (comparison.left, comparison.right)
            ):
                found.out_of_reach = True
            elif comparison.outcome is Outcome.UNSETTLED:
                found.unsettled = found.unsettled or comparison
            if len(found.agreed) == most:
                break
    except OverBudgetError:
        found.over_budget = True
    found.standard_error = run.standard_error
    return found


def _simpler(equation: Equation, sides: Sides, wrong: Comparison) -> Comparison | None:
    """A counterexample that is easier to try by hand: smaller arrays, or rounder numbers."""
    numbers = {name: value for name, value in wrong.point.items() if isinstance(value, fmpq)}
    sizes = sorted(equation.sizes)
    options: list[Point] = []
    if sum(numbers[size] for size in sizes) > 2:
        options += [dict.fromkeys(sizes, fmpq(n)) for n in (1, 2)]
    for parts in (2, 10) if any(value.q > 10 for value in numbers.values()) else ():
        rounded = {
            name: (x * parts + fmpq(1, 2)).floor() / fmpq(parts) for name, x in numbers.items()
        }
        options.append(wrong.point | rounded)
    simple = dict.fromkeys(wrong.point, Mode.SIMPLE)
    for pinned in () if equation.setting.guessed else options:
        point = Sampler(equation, False, [], Run(WORK)).point(simple, pinned=pinned)
        if point is not None and (other := sides.compare(point, FULL)).outcome is Outcome.DIFFER:
            other = second_opinion(sides, other)
            if other.outcome is Outcome.DIFFER:
                return other
    return None


def second_opinion(sides: Sides, first: Comparison) -> Comparison:
    """A difference that rests on an estimated error must be seen again by another method."""
    estimated = any(map(structure.is_approximate, sides.nodes)) or first.approximate
    if not estimated and not any(map(structure.is_differentiated, sides.nodes)):
        return first
    second = sides.compare(first.point, SECOND)
    if second.outcome is Outcome.DIFFER and all(
        map(_consistent, (first.left, first.right), (second.left, second.right))
    ):
        return first
    if second.outcome is Outcome.UNDEFINED:
        return second
    why = "two numerical methods don't confirm each other"
    return Comparison(Outcome.UNSETTLED, first.point, first.left, first.right, True, why)


def _consistent(first: Value, second: Value) -> bool:
    if not (has_value(first) and has_value(second)):
        return type(first) is type(second)
    return not any(gap > 0 or gap < 0 for gap in matrices.entries(matrices.add(first, -second)))
