"""Holds a printed step against what its move should have given, integrand by integrand.

Equal values are too weak a test: `... = 0` survives a lost factor, and an odd integral a wrong
Jacobian.
"""

from lecturekit.checker.exact.proofs import prove
from lecturekit.checker.integrands import Peeler
from lecturekit.checker.numeric import display
from lecturekit.checker.numeric.search import survey
from lecturekit.checker.setting import Equation, Setting
from lecturekit.checker.verdicts import Counterexample
from lecturekit.notation.tree import Node


def has_integral(node: Node, setting: Setting) -> bool:
    return any(Peeler(setting).integrands(node))


def _equations(expected: Node, printed: Node, setting: Setting) -> list[Equation] | None:
    """Between integrands if both are integrals, and otherwise between values."""
    if not (has_integral(expected, setting) and has_integral(printed, setting)):
        return [Equation(expected, printed, setting)]
    found = Peeler(setting).equations(expected, printed)
    return None if found is None else [equation for _, equation in found]


def match_exactly(expected: Node, printed: Node, setting: Setting, barred: frozenset[str]) -> bool:
    equations = _equations(expected, printed, setting)
    return equations is not None and all(prove(e, barred).rules is not None for e in equations)


def compare_numerically(expected: Node, printed: Node, setting: Setting) -> Counterexample | bool:
    """A counterexample, or whether the two were seen to agree everywhere."""
    equations = _equations(expected, printed, setting)
    for equation in equations or ():
        found = survey(equation, equation.left, equation.right)
        if found.counterexample is not None:
            return display.counterexample(found.counterexample)
        if not found.agreed or found.unsettled or found.over_budget:
            return False
    return equations is not None
