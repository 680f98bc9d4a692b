"""The logarithm of a printed density, as a sum of terms none of which overflows.

A density is never negative, so its logarithm is that of its magnitude, and may be split over
factors of any sign. The terms call four functions beyond the reader's: `log_gamma(z)`, and
`weighted_log(w, z)`, `weighted_log1p(w, z)` and `weighted_log_det(w, A)`, which are w log|z|,
w log|1 + z| and w log|det A|. They are 0 where w is, because 0^0 is 1 in a density.
"""

from lecturekit.notation.tree import (
    ONE,
    Add,
    Call,
    Constant,
    Divide,
    Multiply,
    Negate,
    Node,
    Power,
    Product,
    Sum,
    call,
    minus,
    plus,
    times,
)


def through_gamma(node: Call) -> Node | None:
    """A factorial, binomial coefficient or beta function in terms of simpler ones."""
    match node:
        case Call("factorial", (n,)):
            return call("gamma", plus(n, ONE))
        case Call("binomial", (n, k)):
            below = times(call("factorial", k), call("factorial", minus(n, k)))
            return Divide(call("factorial", n), below)
        case Call("beta", (a, b)):
            return Divide(times(call("gamma", a), call("gamma", b)), call("gamma", plus(a, b)))
    return None


def log_terms(node: Node, weight: Node = ONE) -> list[Node]:
    """Terms that add up to `weight` times the logarithm of `node`."""
    match node:
        case Multiply(factors):
            return [term for factor in factors for term in log_terms(factor, weight)]
        case Divide(numerator, denominator):
            return log_terms(numerator, weight) + log_terms(denominator, Negate(weight))
        case Power(Constant("e"), exponent) | Call("exp", (exponent,)):
            return [_scaled(weight, exponent)]
        case Power(base, exponent):
            return log_terms(base, _scaled(weight, exponent))
        case Product(body, index, lower, upper):
            return [_scaled(weight, Sum(term, index, lower, upper)) for term in log_terms(body)]
        case Call("gamma", (argument,)):
            return [_scaled(weight, call("log_gamma", argument))]
        case Call("bars" | "det", (Power(matrix, Negate(operand)),)) if operand == ONE:
            return [call("weighted_log_det", Negate(weight), matrix)]
        case Call("bars" | "det", (matrix,)):
            return [call("weighted_log_det", weight, matrix)]
        case Call() if rewritten := through_gamma(node):
            return log_terms(rewritten, weight)
        case Add((first, *rest)) if first == ONE:
            return [call("weighted_log1p", weight, plus(*rest))]
    return [] if node == ONE else [call("weighted_log", weight, node)]


def _scaled(weight: Node, node: Node) -> Node:
    return node if weight == ONE else times(weight, node)
