"""The checker derives a univariate family's normalisation, mean and variance from its density."""

from collections.abc import Iterable, Iterator
from functools import cache

from lecturekit import checker
from lecturekit.distributions.family import Lines, Ranges
from lecturekit.distributions.printed import Printed
from lecturekit.notation.printer import latex
from lecturekit.notation.tree import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    Compare,
    Node,
    Number,
    Symbol,
    minus,
    plus,
)

Range = tuple[Compare, ...]
_MIRRORED = {"<": ">", "<=": r"\ge"}
_OPPOSITE = {"<": "<=", "<=": "<", "=": "!=", "!=": "="}  # with the sides exchanged


def derive_moments(printed: Printed) -> dict[str, Ranges]:
    """In the form in which a multivariate family states its own."""
    normalisation(printed)
    variable = printed.variables[0].latex
    mean, variance = rf"\mathbb{{E}}[{variable}]", rf"\operatorname{{Var}}[{variable}]"
    means = list(_by_range(printed, mean, ()))
    # A variance may be infinite where the mean is finite, and undefined where it is not.
    variances = [piece for where, _ in means for piece in _by_range(printed, variance, where)]
    return {mean: _in_print(means), variance: _in_print(variances)}


@cache
def normalisation(printed: Printed) -> str:
    """The integral or sum of the density over its support, once that has been derived to be 1."""
    (variable,) = printed.variables
    lower, upper = map(latex, support_limits(printed))
    if variable.declared.integer:
        total = rf"\sum_{{{variable.latex}={lower}}}^{{{upper}}} {printed.density.call}"
    else:
        total = rf"\int_{{{lower}}}^{{{upper}}} {printed.density.call} \, d{variable.latex}"
    derived = checker.derive(total, printed.density.conditions, printed.catalogue)
    if derived.conditions:
        needs = ", ".join(_range_in_print(derived.conditions))
        raise ValueError(f"{total} converges only for {needs}: add that to the conditions")
    if derived.value != ONE:
        raise ValueError(f"{total} is {latex(derived.value)}, not 1")
    return total


def support_limits(printed: Printed) -> tuple[Node, Node]:
    (variable,) = printed.variables
    lower: Node = MINUS_INFINITY
    upper: Node = INFINITY
    for bound in printed.support:
        excludes_a_count = bound.relation == "<" and variable.declared.integer
        if bound.relation in ("<", "<=") and bound.right == variable.node:
            lower = plus(bound.left, ONE) if excludes_a_count else bound.left
        elif bound.relation in ("<", "<=") and bound.left == variable.node:
            upper = minus(bound.right, ONE) if excludes_a_count else bound.right
    return lower, upper


def _by_range(printed: Printed, moment: str, where: Range) -> Iterator[tuple[Range, Node]]:
    """The closed form where it converges, and then whatever holds where each condition fails."""
    given = "\n".join([printed.density.conditions, *_range_in_print(where), printed.law])
    derived = checker.derive(moment, given, printed.catalogue)
    yield _narrowed(where, derived.conditions), derived.value
    for index, condition in enumerate(derived.conditions):
        opposite = Compare(_OPPOSITE[condition.relation], condition.right, condition.left)
        rest = _narrowed(where, (*derived.conditions[:index], opposite))
        yield from _by_range(printed, moment, rest)


def _narrowed(where: Range, further: Range) -> Range:
    """Both together. A further bound on the same side of a symbol is tighter, and stands alone."""

    def replaced(old: Compare) -> bool:
        return any(
            (
                isinstance(old.left, Symbol)
                and new.left == old.left
                and isinstance(new.right, Number)
            )
            or (
                isinstance(old.right, Symbol)
                and new.right == old.right
                and isinstance(new.left, Number)
            )
            for new in further
        )

    return (*(old for old in where if not replaced(old)), *further)


def _in_print(pieces: Iterable[tuple[Range, Node]]) -> dict[Lines, Lines]:
    return {_range_in_print(where): latex(value) for where, value in pieces}


def _range_in_print(where: Range) -> tuple[str, ...]:
    match where:
        case (low, high) if low.right == high.left and isinstance(low.right, Symbol):
            return (latex(low) + latex(high).removeprefix(latex(high.left)),)
    return tuple(map(_compare_in_print, where))


def _compare_in_print(compare: Compare) -> str:
    if isinstance(compare.left, Number) and compare.relation in _MIRRORED:
        return f"{latex(compare.right)} {_MIRRORED[compare.relation]} {latex(compare.left)}"
    return latex(compare)
