"""A side that is given by cases makes one claim for each of them."""

from dataclasses import replace
from itertools import product

from lecturekit.checker.setting import Equation
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node

MAX_BRANCHES = 16


def _negated(condition: Node) -> Node | None:
    if not isinstance(condition, t.Compare):
        return None
    if condition.relation in ("=", "!="):
        return replace(condition, relation="!=" if condition.relation == "=" else "=")
    opposite = {"<": "<=", "<=": "<"}.get(condition.relation)
    return t.Compare(opposite, condition.right, condition.left) if opposite else None


def branches(equation: Equation) -> list[Equation] | None:
    """Each case on its stated range, less those of the cases before. None if there are no cases."""
    flipped = not isinstance(equation.right, t.Cases)
    side = equation.left if flipped else equation.right
    if not isinstance(side, t.Cases):
        return None
    found: list[Equation] = []
    for position, case in enumerate(side.cases):
        failures = [list(map(_negated, earlier.conditions)) for earlier in side.cases[:position]]
        for failed in product(*failures):
            extra = tuple(condition for condition in failed if condition is not None)
            if len(extra) < len(failed) or len(found) >= MAX_BRANCHES:
                return None
            setting = replace(
                equation.setting,
                conditions=(*equation.setting.conditions, *extra, *case.conditions),
            )
            narrowed = replace(equation, setting=setting)
            found.append(
                replace(narrowed, left=case.value)
                if flipped
                else replace(narrowed, right=case.value)
            )
    return found
