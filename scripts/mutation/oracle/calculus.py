"""Sums, integrals, derivatives and limits."""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import accumulate

import numpy as np

from mutation.declared import factorised
from mutation.oracle import arrays, families
from mutation.oracle.arrays import Value, integer, number, scalar, shape
from mutation.oracle.grids import Grid
from mutation.oracle.scope import Scope, rule
from mutation.tree import BOLD, Node, UnsupportedError

_FAR = 1e40
_SUPPORTS = {"Beta": (0, 1), "Gam": (0, np.inf), "IGam": (0, np.inf)}
_STAGES = (160, 130, 100, 80, 60, 45, 35)  # 170! is the last factorial that is a float


def _extrapolate(scope: Scope, value_at: Callable[[int], np.ndarray]) -> np.ndarray:
    """The value at infinity of a polynomial in 1/n."""
    stages = _STAGES[: 4 + scope.level]
    weights = [np.prod([n / (n - other) for other in stages if other != n]) for n in stages]
    terms = [weight * value_at(n) for weight, n in zip(weights, stages, strict=True)]
    return arrays.cancelled(sum(terms), sum(map(np.abs, terms)))


@rule
def _series(scope: Scope, node: Node) -> Value:
    index, start, stop, body = node.parts
    is_endless = np.isposinf(scope(stop)).all()
    first, last = integer(scope(start)), _STAGES[0] if is_endless else integer(scope(stop))
    terms = [scope.bind(index.text, number(k))(body) for k in range(first, last + 1)]
    if node.text == "prod":
        return reduce(arrays.times, terms, number(1))
    if is_endless:
        sums = list(accumulate(terms))
        return _extrapolate(scope, lambda n: sums[n - first])
    return _added(terms)


@rule
def _counts(scope: Scope, node: Node) -> Value:
    """The vector of counts is as long as the first array that is declared."""
    size, total = integer(scope(scope.declared.sizes[0])), integer(scope(node[1]))
    vectors = (np.array(each, dtype=float)[:, None] for each in families.count_vectors(size, total))
    return _added([scope.bind(node[0].text, vector)(node[2]) for vector in vectors])


def _added(terms: list[np.ndarray]) -> np.ndarray:
    return arrays.cancelled(sum(terms, number(0)), sum(map(np.abs, terms)))


@rule
def _integral(scope: Scope, node: Node) -> Value:
    variable, body, *bounds = node.parts
    grid = scope.grid()
    if len(bounds) == 2:
        ends = [scalar(scope(bound)) for bound in bounds]
        # No rule copes with the jump at the edge of a density's support.
        for each in _densities_of(variable.text, body.parts if body.kind == "product" else [body]):
            ends = [np.clip(end, *_SUPPORTS.get(each.text, (-np.inf, np.inf))) for end in ends]
        nodes = _interval(grid, *ends)
    else:
        size = integer(scope(bounds[0][0])) if bounds else shape(scope(variable))[0]
        nodes = _following_density(scope, grid, node)
        nodes = _region(grid, node.text or "R", size) if nodes is None else nodes
        if shape(nodes)[0] != size:
            raise arrays.MeaninglessError("the density does not fit the region")
    return grid.total(scope.on(grid).bind(variable.text, nodes)(body))


def _densities_of(name: str, nodes: Iterable[Node]) -> list[Node]:
    densities = (each for node in nodes if node.kind == "density" for each in factorised(node))
    return [density for density in densities if density[0][0].text == name]


def _interval(grid: Grid, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    if np.isposinf(low).all() or np.isneginf(high).all():
        grid.weigh(number(-1))
        low, high = high, low
    if np.isposinf(low).all() or np.isneginf(high).all():
        raise UnsupportedError("both limits are the same infinity")
    if np.isinf(low).all():
        return grid.line() if np.isinf(high).all() else high - grid.half_line()
    if np.isinf(high).all():
        return low + grid.half_line()
    grid.weigh(high - low)
    return low + (high - low) * grid.unit(low=-32 if low.any() else -90)[0]


def _region(grid: Grid, region: str, size: int) -> np.ndarray:
    if region == "Delta":
        return grid.simplex(size)
    if region == "S++":
        return grid.positive_definite(size)
    if region != "R":
        raise UnsupportedError(f"an integral over {region}")
    return arrays.assemble([[grid.short_line() if size > 1 else grid.line()] for _ in range(size)])


def _following_density(scope: Scope, grid: Grid, integral: Node) -> np.ndarray | None:
    """Put the nodes where a density in the integrand has its mass, and divide by that density."""
    name = integral[0].text
    laws = ("W",) if integral.text == "S++" else ("N", "St")
    for node in _densities_of(name, integral[1].walk()):
        if node.text in laws and name not in node[1].names():
            parameters = [scope(each) for each in node[1].parts]
            nodes = families.spread_over(grid, node.text, *parameters)
            grid.weigh(1 / families.density(node.text, nodes, *parameters))
            return nodes
    return None


@rule
def _between(scope: Scope, node: Node) -> Value:
    free = node[2].names() - scope.declared.names - set(scope.values) - {"e", r"\pi"}
    if len(free) > 1:
        raise UnsupportedError("the variable of this bracket is unclear")
    name = min(free, default="")
    low, high = (np.clip(scalar(scope(end)), -_FAR, _FAR) for end in node.parts[:2])
    return scope.bind(name, high)(node[2]) - scope.bind(name, low)(node[2])


@rule
def _at(scope: Scope, node: Node) -> Value:
    return scope.bind(node[1][0].text, scope(node[1][1]))(node[0])


@rule
def _limit(scope: Scope, node: Node) -> Value:
    target, side = scalar(scope(node[1])), -1 if node.text == "-" else 1

    def value_at(n: int) -> np.ndarray:
        near = np.sign(target) * n if np.isinf(target).all() else target + side / (4 * n)
        return scope.bind(node[0].text, near)(node[2])

    return _extrapolate(scope, value_at)


@rule
def _derivative(scope: Scope, node: Node) -> Value:
    variable, body = node.parts
    if variable.kind == "power":
        inner = Node("derivative", (variable[0], variable))
        return scope(Node("derivative", (variable[0], body))) / scope(inner)
    name, places = variable.text, None
    if variable.parts and name not in scope.declared.names | set(scope.values):
        name = BOLD + variable.stem
        places = [[(scope.positions(variable[0])[0] - 1, 0)]]
        scope(variable)  # fails if there is no such entry
    centre = scope.look_up(name)
    rows, columns = shape(centre)
    places = places or [[(i, j) for j in range(columns)] for i in range(rows)]

    def slope(place: tuple[int, int]) -> np.ndarray:
        step = np.zeros((rows, columns))
        step[place] = 4e-3 / 2**scope.level
        stencil = {-2: 1, -1: -8, 1: 8, 2: -1}
        terms = [w * scope.bind(name, centre + k * step)(body) for k, w in stencil.items()]
        return arrays.cancelled(sum(terms), sum(map(np.abs, terms))) / (12 * step[place])

    return arrays.assemble([[slope(place) for place in row] for row in places])
