"""A mean over several variables exists only if its integral converges absolutely.

The iterated integral can't tell: the inner mean of a Gaussian is finite however wide it is, so a
Cauchy variable written as a mixture would seem to have a mean.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from lecturekit.checker.meaning.core import Provided
from lecturekit.checker.meaning.shapes import Shape
from lecturekit.checker.numeric import structure
from lecturekit.notation import tree as t
from lecturekit.notation.tree import ONE, Node
from lecturekit.notation.walking import children, free_names, fresh_symbol


def is_never_negative(body: Node, definite: Collection[Node] = ()) -> bool:
    """Or, as x xᵀ is, a matrix whose diagonal is not and bounds the rest."""
    match body:
        case t.Number() | t.Call("exp" | "abs") | t.Power(_, t.TWO):
            return True
        case t.Multiply((first, t.Call("transpose", (second,)))):
            return first == second
        case t.Multiply((t.Call("transpose", (first,)), middle, second)):
            return first == second and middle in definite
        case t.Cases(cases):
            return all(is_never_negative(case.value) for case in cases)
    return False


def _is_gaussian(weights: list[Node], names: frozenset[str]) -> bool:
    moving = [f for weight in weights for f in structure.factors(weight) if free_names(f) & names]
    exponents = [f.arguments[0] for f in moving if isinstance(f, t.Call) and f.function == "exp"]
    return len(exponents) == len(moving) and structure.degree(t.plus(*exponents), names) == 2


def provided_it_exists(
    mean: Node,
    body: Node,
    shape: Shape,
    weights: list[Node],
    regions: list[t.Binder],
    inner: Callable[[Node], Node],
) -> Node:
    """`regions` run from the outermost in, and `inner` integrates over all but that one.

    The witness is the mean of the inner standard deviation, whose convergence is enough.
    """
    names = frozenset(region.variable.name for region in regions)
    is_polynomial = structure.degree(body, names) is not None
    bounded = all(_is_bounded(region) for region in regions)
    definite = [r.variable for r in regions if isinstance(r, t.Over) and r.region == "definite"]
    if is_never_negative(body, definite) or (
        is_polynomial and (bounded or _is_gaussian(weights, names))
    ):
        return mean
    sizes = [size for size in shape if size != ONE]
    taken = free_names(body) | free_names(mean) | names
    indices = [fresh_symbol(letter, taken) for letter, _ in zip("ij", sizes, strict=False)]
    column = t.call("transpose", body) if shape[0] == ONE and sizes else body
    entry = t.Entry(column, tuple(indices)) if indices else body
    spread = t.minus(
        t.times(inner(ONE), inner(t.Power(entry, t.TWO))), t.Power(inner(entry), t.TWO)
    )
    witnesses = []
    for integrand in (t.Power(spread, t.HALF), t.Divide(spread, inner(ONE))):
        witness: Node = replace(regions[0], body=integrand)
        for index, size in zip(indices, sizes, strict=True):
            witness = t.Sum(witness, index, ONE, size)
        witnesses.append(witness)
    if (
        isinstance(body, t.Multiply)
        and len(body.factors) == 2
        and not sizes
        and not _has_row(body, names)
    ):
        squares = t.plus(*(t.Power(factor, t.TWO) for factor in body.factors))  # Cauchy-Schwarz
        witnesses.append(replace(regions[0], body=inner(squares)))
    later = names - {regions[0].variable.name}
    return Provided(mean, tuple(witnesses), is_polynomial and _is_gaussian(weights, later))


def _has_row(node: Node, names: frozenset[str]) -> bool:
    """Whether a part that varies with `names` is a product of arrays."""
    if not free_names(node) & names:
        return isinstance(node, t.Call) and node.function == "transpose"
    return getattr(node, "function", "") == "transpose" or any(
        _has_row(c, names) for c in children(node)
    )


def _is_bounded(region: t.Binder) -> bool:
    if isinstance(region, t.Ranged):
        return region.lower != t.MINUS_INFINITY and region.upper != t.INFINITY
    return isinstance(region, t.Over) and region.region in ("simplex", "counts")
