"""Settles one equation: by a proof that the numbers then confirm, or by the numbers alone."""

from dataclasses import replace
from fractions import Fraction

from lecturekit.checker import infinities
from lecturekit.checker.cases import branches
from lecturekit.checker.exact.proofs import Attempt, prove
from lecturekit.checker.numeric import display, matrices, structure
from lecturekit.checker.numeric.comparison import Comparison, Outcome, Sides, has_value
from lecturekit.checker.numeric.cross_checking import cross_check
from lecturekit.checker.numeric.matrices import Value
from lecturekit.checker.numeric.outcomes import FULL, OverBudgetError, Run
from lecturekit.checker.numeric.search import WORK, Survey, points_of, survey
from lecturekit.checker.rules import RULES
from lecturekit.checker.setting import Equation
from lecturekit.checker.verdicts import CheckerBugError, Judgement, Verdict, worst
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import free_names, swap, walk

ROUNDED_DIGITS = 3  # a decimal with this many significant digits may be a rounded value


def settle(equation: Equation, barred: frozenset[str] = frozenset()) -> Judgement:
    if (parts := branches(equation)) is not None:
        possible = [
            part for part in parts if any(True for _ in points_of(part, part.left, part.right))
        ]
        if possible:
            return worst([settle(part, barred) for part in possible])
    sides = (side for side in (equation.left, equation.right) if infinities.claimed(side) is None)
    if any(map(infinities.is_used_as_a_number, sides)):
        return Judgement(
            Verdict.UNDECIDED, "It does arithmetic with infinity: write it as a limit."
        )
    by_numbers = equation.setting.guessed and not structure.is_approximate(
        t.Add((equation.left, equation.right))
    )
    attempt = (
        Attempt(None, "none is sought under a guess") if by_numbers else prove(equation, barred)
    )
    if attempt.rules is not None:
        return confirmed_proof(equation, attempt.rules)
    left, right = (
        closed if closed is not None and structure.is_approximate(side) else side
        for side, closed in zip((equation.left, equation.right), attempt.closed_forms, strict=True)
    )
    found = survey(equation, left, right, doubts=attempt.doubts)
    if (left, right) != (equation.left, equation.right):
        found = _held_against_the_print(equation, (left, right), found)
    return _from_numbers(equation, found, attempt)


def _at(comparison: Comparison) -> str:
    values = display.values_of(comparison)
    return (
        "at " + ", ".join(f"${name}$ = {value}" for name, value in values.items())
        if values
        else "as it stands"
    )


def confirmed_proof(equation: Equation, rules: tuple[str, ...]) -> Judgement:
    found = cross_check(equation)
    if (wrong := found.counterexample) is not None:
        sides = display.counterexample(wrong)
        raise CheckerBugError(
            f"proved, but {_at(wrong)} the sides are {sides.left} and {sides.right}"
        )
    if not (found.agreed or found.unsettled or found.over_budget):
        return Judgement(Verdict.UNDECIDED, _nowhere(found))
    titles = ", ".join(RULES[rule].title for rule in rules)
    numbers = (
        f"The numbers agree {_at(found.agreed[0])}."
        if found.agreed
        else "No numerical method reaches it."
    )
    return Judgement(
        Verdict.PROVED, f"Exact on the whole declared domain, by {titles}. {numbers}", rules=rules
    )


def _nowhere(found: Survey) -> str:
    if found.undefined:
        return f"No point was found where both sides exist: one {found.undefined[0].why}."
    return "No values were found that satisfy the declarations."


def _held_against_the_print(equation: Equation, closed: tuple[Node, Node], found: Survey) -> Survey:
    """A closed form stood in for a side. Where it decided the matter, evaluate the side itself."""
    decisive = found.counterexample or next(iter(found.agreed), None)
    if decisive is None or found.unsettled or found.undefined:
        return found if found.counterexample else survey(equation, equation.left, equation.right)
    for side, form in zip((equation.left, equation.right), closed, strict=True):
        try:
            if (
                side is not form
                and Sides(side, form, Run(WORK // 10)).compare(decisive.point, FULL).outcome
                is Outcome.DIFFER
            ):
                return survey(equation, equation.left, equation.right)
        except OverBudgetError:
            continue
    return found


def _from_numbers(equation: Equation, found: Survey, attempt: Attempt) -> Judgement:
    if found.is_out_of_range:
        found = replace(found, counterexample=found.undefined[0])
    if (wrong := found.counterexample) is not None:
        if _is_rounded(equation, wrong):
            return Judgement(
                Verdict.UNDECIDED,
                r"The decimal is right to its last digit, but not exactly: write $\approx$.",
            )
        return Judgement(Verdict.REFUTED, "The two sides differ.", display.counterexample(wrong))
    sizes = sorted(equation.sizes)
    tried = sorted({tuple(int(c.point[size]) for size in sizes) for c in found.agreed})
    if found.over_budget:
        why = "it takes more work than one link is allowed"
    elif found.unsettled is not None:
        why = f"{_at(found.unsettled)}, {found.unsettled.why}"
    elif found.out_of_reach and len(tried) < 2:
        why = "no rule reaches an integral in so many dimensions"
    elif not found.agreed:
        return Judgement(Verdict.UNDECIDED, _nowhere(found))
    else:
        return Judgement(Verdict.CHECKED, _where_checked(found, sizes, tried))
    reason = f"No exact argument was found ({attempt.obstacle}), and {why}."
    return Judgement(Verdict.UNDECIDED, reason, out_of_reach=True)


def _where_checked(found: Survey, sizes: list[str], tried: list[tuple[int, ...]]) -> str:
    count, first = len(found.agreed), found.agreed[0]
    exact, estimated = (
        all(c.is_exact for c in found.agreed),
        any(c.approximate for c in found.agreed),
    )
    how = "exactly" if exact else "to a relative 1e-9" if estimated else "to 50 digits"
    if not first.point:
        return f"The sides agree {how}."
    listed = ", ".join(str(t[0]) if len(t) == 1 else str(t) for t in tried)
    at_sizes = f", with ${', '.join(sizes)}$ at {listed}" if sizes else ""
    points = f"{count} points" if count > 1 else "one point"
    return f"The sides agree {how} at {points}{at_sizes}, for instance {_at(first)}."


def _is_rounded(equation: Equation, wrong: Comparison) -> bool:
    """Whether the sides meet if a printed decimal may be off in its last digit."""
    sides = equation.left, equation.right
    decimals = list(
        dict.fromkeys(n for side in sides for n in walk(side) if _may_be_rounded(n, side))
    )
    if not decimals or not all(has_value(seen) for seen in (wrong.left, wrong.right)):
        return False
    gap: list[Value] = matrices.entries(matrices.add(wrong.left, -wrong.right))
    slack = [cell * 0 for cell in gap]
    for decimal in decimals[:20]:
        assert isinstance(decimal, t.Number)
        nudged = t.Number(decimal.value + Fraction(1, 10**decimal.decimals))
        left, right = (swap(side, decimal, nudged) for side in sides)
        moved = Sides(left, right, Run(WORK)).compare(wrong.point, FULL)
        if has_value(moved.left) and has_value(moved.right):
            change = matrices.entries(matrices.add(moved.left, -moved.right))
            slack = [s + abs(new - old) for s, new, old in zip(slack, change, gap, strict=True)]
    return all(abs(cell) < room or cell == 0 for cell, room in zip(gap, slack, strict=True))


def _may_be_rounded(node: Node, side: Node) -> bool:
    if not isinstance(node, t.Number) or not node.decimals:
        return False
    digits = len(str(node.value * 10**node.decimals))
    alone = sum(isinstance(n, t.Number) and n.decimals > 0 for n in walk(side)) == 1
    return digits >= ROUNDED_DIGITS or (
        alone and not structure.is_approximate(side) and not free_names(side)
    )


def simulated(equation: Equation) -> Judgement | None:
    """The equation's expectations are averages over draws. A simulation never refutes."""
    found = survey(equation, equation.left, equation.right)
    if (
        not (found.agreed and found.standard_error)
        or found.counterexample
        or found.unsettled
        or found.over_budget
    ):
        return None
    reason = (
        "Agrees with a seeded simulation within five standard errors, "
        f"{_at(found.agreed[0])}. "
        f"The largest standard error is {found.standard_error:.2g}."
    )
    return Judgement(Verdict.SIMULATED, reason)
