"""A step that names its move must be true, and must also be what that move gives."""

from collections.abc import Callable
from dataclasses import replace

from lecturekit.checker.exact.proofs import prove
from lecturekit.checker.meaning.shapes import NoMeaningError
from lecturekit.checker.moves.matching import compare_numerically, has_integral, match_exactly
from lecturekit.checker.moves.substitution import rewritings
from lecturekit.checker.setting import Equation, equation_of, setting_of
from lecturekit.checker.settling import confirmed_proof, settle
from lecturekit.checker.verdicts import Counterexample, Judgement, Verdict
from lecturekit.notation import tree as t
from lecturekit.notation.claims import Claim
from lecturekit.notation.passage import MoveKind
from lecturekit.notation.reading import read_side
from lecturekit.notation.scope import Scope

_HOLE = "\\square"


def substituted(
    equation: Equation, argument: str, scope: Scope, barred: frozenset[str]
) -> Judgement:
    truth = settle(equation)
    if truth.verdict is Verdict.REFUTED:
        return truth
    candidates = list(rewritings(equation, argument, scope))
    if not candidates:
        return Judgement(
            Verdict.UNDECIDED,
            f"The substitution ${argument}$ does not take the one side's limits to the other's.",
        )
    for found in candidates:
        if match_exactly(found.expected, found.printed, equation.setting, barred):
            converges = any(
                prove(Equation(s, s, equation.setting)).rules
                for s in (equation.left, equation.right)
            )
            if found.is_exact and converges:
                return confirmed_proof(equation, ("substitution",))
            return _at_best_checked(truth)
    outcomes = [compare_numerically(f.expected, f.printed, equation.setting) for f in candidates]
    if True in outcomes:
        return _at_best_checked(truth)
    return _not_what_it_gives(outcomes, f"the substitution ${argument}$")


def on_both_sides(
    claim: Claim,
    equation: Equation,
    scope: Scope,
    barred: frozenset[str],
    is_proved: Callable[[Claim], bool],
) -> Judgement:
    """`differentiate` and `apply` act on the two ends of the chain before.

    Where the link is true only by a rule that it derives, that chain must be proved without it.
    """
    variable = claim.argument(MoveKind.DIFFERENTIATE)
    template = (
        rf"\frac{{\partial}}{{\partial {variable}}} {_HOLE}"
        if variable
        else claim.argument(MoveKind.APPLY) or ""
    )
    if not claim.earlier or _HOLE not in template:
        raise NoMeaningError(rf"this move needs an equation before it, and “apply” a ${_HOLE}$")
    truth = settle(equation)
    if truth.verdict is Verdict.REFUTED:
        return truth
    ends = claim.earlier[0].left, claim.earlier[-1].right
    first, second = (template.replace(_HOLE, rf"\left({end}\right)") for end in ends)
    done = equation_of(read_side(first, scope).tree, read_side(second, scope).tree, scope)
    setting = setting_of(scope, t.Add((done.left, done.right, equation.left, equation.right)))
    if setting.undeclared:
        raise NoMeaningError(f"declare ${setting.undeclared[0]}$, which the line before uses")
    printed = equation.left, equation.right
    orders = [list(zip((done.left, done.right), printed[::step], strict=True)) for step in (1, -1)]
    alike = [
        ps
        for ps in orders
        if all(has_integral(a, setting) == has_integral(b, setting) for a, b in ps)
    ]
    orders = alike or orders
    if any(all(match_exactly(*pair, setting, barred) for pair in pairs) for pairs in orders):
        if barred.intersection(truth.rules) and not all(map(is_proved, claim.earlier)):
            return _at_best_checked(truth)
        if truth.verdict is Verdict.PROVED:
            return confirmed_proof(
                equation, ("both-sides", *(r for r in truth.rules if r not in barred))
            )
        return truth
    outcomes = [[compare_numerically(*pair, setting) for pair in pairs] for pairs in orders]
    if any(all(outcome is True for outcome in pair) for pair in outcomes):
        return _at_best_checked(truth)
    failures = [
        next((o for o in pair if isinstance(o, Counterexample)), False) for pair in outcomes
    ]
    return _not_what_it_gives(
        failures, f"differentiating in ${variable}$" if variable else f"applying ${template}$"
    )


def _at_best_checked(truth: Judgement) -> Judgement:
    if truth.verdict is not Verdict.PROVED:
        return truth
    reason = "The sides are equal, and agree at generic points with what the move gives."
    return replace(truth, verdict=Verdict.CHECKED, reason=reason, rules=())


def _not_what_it_gives(outcomes: list[Counterexample | bool], move: str) -> Judgement:
    first = outcomes[0]
    if isinstance(first, Counterexample) and all(outcomes):
        reason = (
            f"This is not what {move} gives. The first value is the move's result and the "
            "second what is printed; integrals are compared by their integrands."
        )
        return Judgement(Verdict.REFUTED, reason, first)
    return Judgement(
        Verdict.UNDECIDED, f"What {move} gives could not be matched with what is printed."
    )
