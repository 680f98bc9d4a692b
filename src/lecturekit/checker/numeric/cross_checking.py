"""Evaluates a link that was proved, to catch a fault in the proof."""

from dataclasses import replace

from flint import arb

from lecturekit.checker.numeric import structure
from lecturekit.checker.numeric.comparison import Outcome, Seen, Sides
from lecturekit.checker.numeric.compiler import Point
from lecturekit.checker.numeric.outcomes import FULL, ROUGH, OverBudgetError, Run
from lecturekit.checker.numeric.search import WORK, Survey, points_of, second_opinion
from lecturekit.checker.setting import Equation
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import contains, free_names

CROSS_CHECK_WORK = 200_000
_MOST_SEEN = 200
_seen: dict[object, tuple[Seen, int, bool, bool, arb]] = {}


class _RememberingSides(Sides):
    """In a chain each side is met twice. What it cost is charged again, so no verdict changes."""

    def see(self, node: Node, point: Point) -> Seen:
        if not (contains(node, t.Over) or structure.is_approximate(node)):
            return super().see(node, point)
        run = self.run
        key = node, run.effort, tuple(str(point[name]) for name in sorted(free_names(node)))
        if key not in _seen:
            own = replace(run, compiled={}, approximate=False, doubtful=False, magnitude=arb(0))
            own.work = CROSS_CHECK_WORK if run.effort == ROUGH else WORK
            if len(_seen) > _MOST_SEEN:
                _seen.clear()
            before = own.work
            _seen[key] = (
                Sides(node, node, own).see(node, point),
                before - own.work,
                own.approximate,
                own.doubtful,
                own.magnitude,
            )
        seen, work, approximate, doubtful, magnitude = _seen[key]
        run.spend(work)
        run.approximate |= approximate
        run.doubtful |= doubtful
        run.magnitude = run.magnitude.max(magnitude)
        return seen


def cross_check(equation: Equation) -> Survey:
    """Evaluates a proved link at a few points, to catch a fault in the proof."""
    found, run = Survey(), Run(CROSS_CHECK_WORK, after_proof=True)
    sides = _RememberingSides(equation.left, equation.right, run)
    is_dear = equation.sizes or contains(t.Add(sides.nodes), t.Binder)
    wanted = 1 if is_dear else 2
    try:
        for tried, point in enumerate(points_of(equation, *sides.nodes)):
            comparison = sides.compare(point, ROUGH)
            if comparison.outcome is Outcome.DIFFER:
                run.work += WORK
                comparison = sides.compare(point, FULL)
            if comparison.outcome is Outcome.DIFFER:
                comparison = second_opinion(sides, comparison)
            if comparison.outcome is Outcome.DIFFER:
                found.counterexample = comparison
            elif comparison.outcome is Outcome.AGREE:
                found.agreed.append(comparison)
            elif comparison.outcome is Outcome.UNDEFINED:
                found.undefined.append(comparison)
            else:
                found.unsettled = comparison
            if (
                found.counterexample
                or len(found.agreed) == wanted
                or (found.unsettled and tried > 5)
            ):
                break
    except OverBudgetError:
        found.over_budget = True
    return found
