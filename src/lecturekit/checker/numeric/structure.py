"""What the form of a tree says about how it varies."""

from dataclasses import replace
from functools import lru_cache

from lecturekit.checker.meaning.core import Directional, Draw, Gradient
from lecturekit.notation import tree as t
from lecturekit.notation.tree import ONE, MatrixPower, Node
from lecturekit.notation.walking import contains, free_names, parts_of_kind, walk

MAX_TERMS = 16
_LINEAR = ("transpose", "trace", "diag")
KINKED = ("abs", "sign", "min", "max", "floor", "ceil", "root")


@lru_cache(maxsize=2048)
def degree(node: Node, names: frozenset[str]) -> int | None:
    """An upper bound on the degree of a polynomial in `names`; None if it may be no polynomial."""
    if not free_names(node) & names:
        return 0
    parts: tuple[Node, ...]
    match node:
        case t.Symbol():
            return 1
        case t.Multiply(factors):
            degrees = [degree(factor, names) for factor in factors]
            return None if None in degrees else sum(filter(None, degrees))
        case t.Power(t.Power(base, t.HALF), t.TWO):
            parts = (base,)
        case t.Power(base, t.Number(power)) | MatrixPower(base, t.Number(power)):
            inner = degree(base, names) if power.denominator == 1 and power >= 0 else None
            return inner and inner * int(power)
        case t.Add(terms):
            parts = terms
        case t.Negate(operand) | t.Block(operand):
            parts = (operand,)
        case t.Call(function, arguments) if function in _LINEAR:
            parts = arguments
        case t.Matrix(rows):
            parts = tuple(cell for row in rows for cell in row)
        case t.Divide(top, bottom) if not free_names(bottom) & names:
            parts = (top,)
        case t.Entry(matrix, indices) if not free_names(t.Add(indices)) & names:
            parts = (matrix,)
        case t.Sum(body, variable, lower, upper) if not free_names(t.minus(lower, upper)) & names:
            return degree(body, names - {variable.name})
        case _:
            return None
    degrees = [degree(part, names) for part in parts]
    return None if None in degrees else max(found or 0 for found in degrees)


def factors(node: Node) -> list[Node]:
    """Factors whose product, in this order, is the node. A guard becomes a factor of its own."""
    match node:
        case t.Multiply(parts):
            return [factor for part in parts for factor in factors(part)]
        case t.Negate(operand):
            return [t.Negate(ONE), *factors(operand)] if operand != ONE else [node]
        case t.Divide(top, bottom) if top != ONE:
            return [*(t.Divide(ONE, factor) for factor in factors(bottom)), *factors(top)]
        case t.Guarded(body) if body != ONE:
            return [replace(node, body=ONE), *factors(body)]
        case t.Product(t.Call("exp", (exponent,)), variable, lower, upper):
            return [t.call("exp", t.Sum(exponent, variable, lower, upper))]
        case t.Product(body) if len(inner := factors(body)) > 1:
            return [part for factor in inner for part in factors(replace(node, body=factor))]
    return [node]


def terms(node: Node, name: str) -> list[Node]:
    """Multiplies out the sums that are not polynomials, since each term may peak elsewhere."""
    names = frozenset([name])
    if degree(node, names) is not None:
        return [node]
    found = [node]
    match node:
        case t.Add(parts):
            found = [term for part in parts for term in terms(part, name)]
        case t.Negate(operand):
            found = [t.Negate(term) for term in terms(operand, name)]
        case t.Divide(top, bottom):
            found = [t.Divide(term, bottom) for term in terms(top, name)]
        case t.Guarded(body):
            found = [replace(node, body=term) for term in terms(body, name)]
        case t.Power(base, t.TWO) if len(terms(base, name)) > 1:
            found = terms(t.times(base, base), name)
        case t.Multiply(parts):
            products: list[tuple[Node, ...]] = [()]
            for part in parts:
                products = [(*so_far, term) for so_far in products for term in terms(part, name)]
                if len(products) > MAX_TERMS:
                    return [node]
            found = [t.Multiply(product) for product in products]
    return found if 1 < len(found) <= MAX_TERMS else [node]


def critical(node: Node, name: str) -> list[Node]:
    """Expressions whose zeros or turning points may be kinks, poles or narrow peaks of `node`."""
    found: list[Node] = []
    guards = parts_of_kind(node, t.Guarded)
    guarding = {condition for guard in guards for condition in guard.conditions}
    for part in walk(node):
        match part:
            case t.Compare("<" | "<=", left, right) if part not in guarding:
                found.append(t.minus(left, right))
            case t.Call("min" | "max", (first, *rest)):
                found += [t.minus(first, other) for other in rest]
            case t.Call("abs" | "sign" | "log" | "exp" | "root", (inner, *_)):
                found += factors(inner)
            case t.Divide(_, inner) | t.Power(inner):
                found += factors(inner)
    own = free_names(node)
    return [c for c in dict.fromkeys(found) if name in free_names(c) and free_names(c) <= own]


def cost(node: Node, name: str) -> int:
    """The work of evaluating `node` again for a new value of `name`. Matrices cost more."""
    parts = [part for part in walk(node) if name in part.free_names]
    of_arrays = any(
        isinstance(part, t.Matrix | t.Entry | MatrixPower)
        or getattr(part, "function", "") in _LINEAR
        for part in parts
    )
    return (2 + len(parts)) * (5 if of_arrays else 1)


def is_piecewise(node: Node) -> bool:
    functions = {part.function for part in parts_of_kind(node, t.Call)}
    return contains(node, t.Cases) or any(f in KINKED or f.startswith("arc") for f in functions)


@lru_cache(maxsize=256)
def is_approximate(node: Node) -> bool:
    """Whether evaluating it takes a numerical method, whose error is only estimated."""
    return contains(node, t.Binder) and any(
        isinstance(part, t.Integral | t.Limit | Draw)
        or (isinstance(part, t.Over) and part.region != "counts")
        or (isinstance(part, t.Ranged) and t.INFINITY in walk(t.Add((part.lower, part.upper))))
        for part in walk(node)
    )


def is_differentiated(node: Node) -> bool:
    return contains(node, t.Derivative, Directional, Gradient)
