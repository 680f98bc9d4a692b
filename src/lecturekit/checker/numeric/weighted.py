"""Integrals of a polynomial times a Gaussian, Dirichlet or Wishart weight, in any dimension.

The weight's parameters are measured by evaluating it, and the polynomial is interpolated on a
lattice. So this shares no algebra with the exact engine, and is as accurate as the precision.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from flint import arb, fmpq

from lecturekit.checker.numeric import matrices, scalars, structure
from lecturekit.checker.numeric.interpolation import (
    Moments,
    OtherWeightError,
    normal_moment,
    polynomial_mean,
)
from lecturekit.checker.numeric.matrices import Value, multiply, tabulate, transpose
from lecturekit.checker.numeric.outcomes import DivergesError, UnsettledError
from lecturekit.checker.numeric.scalars import Scalar, ball
from lecturekit.notation import tree as t
from lecturekit.notation.tree import ONE, Node
from lecturekit.notation.walking import free_names, walk

if TYPE_CHECKING:
    from lecturekit.checker.numeric.compiler import Compiler, Function, Point


def _is_whole_space(node: Node) -> bool:
    if isinstance(node, t.Integral):
        return (node.lower, node.upper) == (t.MINUS_INFINITY, t.INFINITY)
    return isinstance(node, t.Over) and node.region == "space"


def gaussian(compiler: "Compiler", node: t.Integral | t.Over) -> "Function | None":
    """Integrals over the whole space that are nested in it are taken together with it."""
    if not _is_whole_space(node):
        return None
    sizes = {node.variable.name: node.size if isinstance(node, t.Over) else ONE}
    pending = structure.factors(node.body)
    exponents: list[Node] = []
    rest: list[Node] = []
    while pending:
        factor = pending.pop(0)
        if not free_names(factor) & sizes.keys():
            rest.append(factor)
        elif isinstance(factor, t.Integral | t.Over) and _is_whole_space(factor):
            if (
                factor.variable.name
                in free_names(t.Add((*rest, *exponents, *pending))) | sizes.keys()
            ):
                return None
            sizes[factor.variable.name] = factor.size if isinstance(factor, t.Over) else ONE
            pending[:0] = structure.factors(factor.body)
        elif isinstance(factor, t.Call) and factor.function == "exp":
            exponents.append(factor.arguments[0])
        else:
            rest.append(factor)
    names = frozenset(sizes)
    tail = None
    if not exponents and isinstance(node, t.Over):  # Student's weight, a power of a quadratic
        powers = [f for f in rest if isinstance(f, t.Power) and structure.degree(f, names) is None]
        if len(powers) == 1 and not free_names(powers[0].exponent) & names:
            rest.remove(powers[0])
            exponents, tail = (
                [t.Negate(powers[0].base)],
                compiler.compile(t.Negate(powers[0].exponent)),
            )
    degree = structure.degree(t.times(*rest), names)
    if degree is None or structure.degree(t.plus(*exponents), names) != 2:
        return None
    inner = type(compiler)(compiler.run, node.variable.name if len(names) == 1 else None)
    exponent, polynomial = inner.compile(t.plus(*exponents)), inner.compile(t.times(*rest))
    lengths = {name: compiler.compile(size or ONE) for name, size in sizes.items()}
    cost = len(walk(node))

    def value(point: "Point") -> Value:
        counts = {name: matrices.size(length(point)) for name, length in lengths.items()}

        def placed(x: Sequence[Scalar]) -> "Point":
            compiler.run.spend(cost)
            moved, start = point.copy(), 0
            for name, count in counts.items():
                moved[name] = matrices.build(count, 1, x[start : start + count])
                start += count
            return moved

        return _gaussian(
            lambda x: exponent(placed(x)),
            lambda x: polynomial(placed(x)),
            sum(counts.values()),
            degree,
            tail and tail(point),
        )

    return value


def _gaussian(
    exponent: Callable[[Sequence[Scalar]], Scalar],
    polynomial: Callable[[Sequence[Scalar]], Value],
    dimension: int,
    degree: int,
    tail: Scalar | None,
) -> Value:
    """The weight is exp(exponent), or with a `tail` it is (-exponent)^(-tail)."""

    def at(*steps: int) -> Scalar:
        return exponent([fmpq(steps.count(i)) for i in range(dimension)])

    origin, singles = at(), [at(i) for i in range(dimension)]
    pairs = {(i, j): at(i, j) for i in range(dimension) for j in range(i + 1)}
    precision = tabulate(
        dimension,
        dimension,
        lambda i, j: singles[i] + singles[j] - origin - pairs[max(i, j), min(i, j)],
    )
    cells = matrices.rows_of(precision)
    if not matrices.is_definite(precision):
        if tail is not None:
            raise OtherWeightError("the quadratic form is not definite")
        generic = matrices.entries(polynomial([fmpq(3 + 2 * i, 7 + i) for i in range(dimension)]))
        if all(scalars.sign_or_zero(cell) == 0 for cell in generic):
            raise UnsettledError("the integrand may vanish")
        raise DivergesError(scalars.sign_or_zero(generic[0]) if degree == 0 else None)
    slope = tabulate(dimension, 1, lambda i, j: singles[i] - origin + cells[i][i] / 2)
    covariance = matrices.inverse(precision)
    centre, spread = multiply(covariance, slope), matrices.cholesky(covariance)
    height = origin + multiply(transpose(slope), centre) / 2
    volume = (2 * arb.pi()).sqrt() ** dimension * matrices.determinant(spread)

    def mean(scale: Scalar) -> Value:
        def standard(z: Sequence[fmpq]) -> Value:
            shift = multiply(scale, multiply(spread, matrices.build(dimension, 1, z)))
            return polynomial(matrices.entries(matrices.add(centre, shift)))

        return polynomial_mean(standard, degree, [normal_moment] * dimension)

    if tail is None:
        return multiply(ball(height).exp() * volume, mean(fmpq(1)))
    # A mixture of Gaussians, whose variance is inverse gamma.
    least, shape = ball(-height), ball(tail - fmpq(dimension, 2))
    if not least > 0:
        raise OtherWeightError("the base of the power is not positive")
    if scalars.sign_or_zero(2 * shape - degree) <= 0:
        raise DivergesError(None) if degree == 0 else OtherWeightError("the tails may be too heavy")
    variance: Moments = lambda n: least**n * (shape - n).gamma() / shape.gamma()  # noqa: E731
    mixed = polynomial_mean(lambda v: mean(ball(v[0]).sqrt()), degree // 2, [variance])
    return multiply(volume * shape.gamma() / ball(tail).gamma() / least**shape, mixed)


def split_weight(body: Node, name: str) -> tuple[Node, Node, int] | None:
    """The weight, the polynomial and its degree. A weight with a sum in it may hide a peak."""
    names = frozenset([name])
    parts = structure.factors(body)
    weight = t.times(*(part for part in parts if structure.degree(part, names) is None))
    polynomial = t.times(*(part for part in parts if structure.degree(part, names) is not None))
    for part in walk(weight):
        mixes = isinstance(part, t.Add) and structure.degree(part, names) is None
        if mixes or (
            isinstance(part, t.Call)
            and part.function in structure.KINKED
            and name in free_names(part)
        ):
            return None
    return weight, polynomial, structure.degree(polynomial, names) or 0


def _require_fit(measured: Scalar, predicted: Scalar) -> None:
    if not abs(ball(measured - predicted)) < 1e-30:
        raise OtherWeightError("the weight is of no known family")


def _log_of(weight: Callable[[Value], Value], x: Value) -> arb:
    found = weight(x)
    if isinstance(found, matrices.MATRICES) or not found > 0:
        raise OtherWeightError("the weight is not a positive number")
    return ball(found).log()


def dirichlet(
    weight: Callable[[Value], Value], polynomial: Callable[[Value], Value], degree: int, count: int
) -> Value:
    def measured(shares: list[int]) -> tuple[list[arb], arb]:
        x = [fmpq(share, sum(shares)) for share in shares]
        return [arb(1), *(arb(c).log() for c in x)], _log_of(weight, matrices.build(count, 1, x))

    rows = [measured([2 + 3 * (i == j) for i in range(count)]) for j in range(count + 1)]
    design = tabulate(count + 1, count + 1, lambda i, j: rows[i][0][j])
    fit = multiply(matrices.inverse(design), matrices.build(count + 1, 1, [row[1] for row in rows]))
    for probe in ([3 + 4 * i for i in range(count)], [50 // (i + 1) for i in range(count)]):
        logs, height = measured(probe)
        _require_fit(height, multiply(matrices.build(1, count + 1, logs), fit))
    constant, *powers = (ball(cell) for cell in matrices.entries(fit))
    shapes = [power + 1 for power in powers]
    if not all(shape > 1e-20 for shape in shapes):
        raise OtherWeightError("the weight alone diverges")
    mass = constant.exp()
    moments: list[Moments] = []
    for i, shape in enumerate(shapes[:-1]):
        later = sum(shapes[i + 1 :], arb(0))
        mass *= scalars.FUNCTIONS["beta"](shape, later)
        moments.append(lambda n, a=shape, b=later: a.rising(n) / (a + b).rising(n))  # type: ignore[misc]
    mean = polynomial_mean(lambda z: polynomial(broken_stick(z)), degree * (count - 1), moments)
    return multiply(mass, mean)


def broken_stick(shares: Sequence[Scalar]) -> Value:
    pieces: list[Scalar] = []
    left: Scalar = fmpq(1)
    for share in shares:
        pieces.append(left * share)
        left = left * (1 - share)
    return matrices.build(len(pieces) + 1, 1, [*pieces, left])


def wishart(
    weight: Callable[[Value], Value], polynomial: Callable[[Value], Value], degree: int, count: int
) -> Value:
    """The weight is c det(X)^s exp(-tr(B X) / 2). Bartlett's factor has independent entries."""
    lower = [(i, j) for i in range(count) for j in range(i + 1)]

    def measured(x: Value) -> tuple[list[Scalar], arb]:
        cells = matrices.rows_of(x)
        linear = [-cells[i][j] / (1 + (i == j)) for i, j in lower]
        return [fmpq(1), scalars.log(matrices.determinant(x)), *linear], _log_of(weight, x)

    def nudged(scale: int, *places: tuple[int, int]) -> Value:
        return tabulate(
            count,
            count,
            lambda i, j: (scale + count) * (i == j) + ((max(i, j), min(i, j)) in places),
        )

    rows = [measured(x) for x in (nudged(2), nudged(5), *(nudged(2, place) for place in lower))]
    design = tabulate(len(rows), len(rows), lambda i, j: rows[i][0][j])
    fit = multiply(matrices.inverse(design), matrices.build(len(rows), 1, [row[1] for row in rows]))
    for probe in (nudged(9, *lower), nudged(3, *lower[::2])):
        features, height = measured(probe)
        _require_fit(height, multiply(matrices.build(1, len(rows), features), fit))
    constant, power, *cells = (ball(cell) for cell in matrices.entries(fit))
    rate = tabulate(count, count, lambda i, j: cells[lower.index((max(i, j), min(i, j)))])
    freedom = 2 * power + count + 1
    if not (matrices.is_definite(rate) and freedom - count + 1 > 1e-20):
        raise OtherWeightError("the weight alone diverges")
    root = matrices.cholesky(matrices.inverse(rate))
    mass = constant.exp() * ball(matrices.determinant(root)) ** freedom
    moments: list[Moments] = []
    for i, j in lower:
        half = (freedom - i) / 2
        mass *= arb(2) ** half * half.gamma() if i == j else (2 * arb.pi()).sqrt()
        chi = lambda n, h=half: arb(2).sqrt() ** n * (h + fmpq(n, 2)).gamma() / h.gamma()  # noqa: E731
        moments.append(chi if i == j else normal_moment)

    def bartlett(z: Sequence[fmpq]) -> Value:
        factor = multiply(
            root, tabulate(count, count, lambda i, j: z[lower.index((i, j))] if j <= i else 0)
        )
        return polynomial(multiply(factor, transpose(factor)))

    return multiply(mass, polynomial_mean(bartlett, 2 * degree, moments))
