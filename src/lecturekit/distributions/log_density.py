"""A log density, computed from the printed formula and support."""

import flint
import numpy as np

from lecturekit.distributions.arithmetic import Array
from lecturekit.distributions.arithmetic.balls import BALLS
from lecturekit.distributions.evaluation import Point
from lecturekit.distributions.printed import Printed
from lecturekit.distributions.requirements import with_edge

# Terms this many times their sum leave doubles about ten digits, and we settle for no fewer.
CANCELLATION = 1e6
# Bits enough for the largest double to cancel with some to spare.
BITS_AT_MOST = 1100


def log_density(printed: Printed, point: Point) -> Array:
    """On the edge of an open support it is the formula's value if there is one, as in SciPy."""
    inside = point.holds(map(with_edge, printed.support))
    terms = [point.value(term) for term in printed.log_terms]
    total = np.where(inside, sum(terms), -np.inf)
    magnitude = np.broadcast_to(sum(np.abs(term) for term in terms), total.shape)
    accurate = np.isfinite(total) & (magnitude <= CANCELLATION * np.maximum(1, np.abs(total)))
    doubtful = (inside & ~accurate)[..., 0, 0]
    if doubtful.any():
        bits = np.fmin(np.log2(magnitude[doubtful].max()) + 80, BITS_AT_MOST)
        better = _in_balls(printed, point, doubtful, int(bits))
        total[doubtful] = np.where(np.isnan(better), total[doubtful], better)
    total[np.isnan(total)] = -np.inf
    for variable in printed.variables:
        missing = np.isnan(point.values[variable.node]).any(axis=(-2, -1), keepdims=True)
        total = np.where(missing, np.nan, total)
    return total


def _in_balls(printed: Printed, point: Point, chosen: Array, bits: int) -> Array:
    """The sum at the chosen points of the batch. It is NaN where a term is truly infinite."""
    values = {}
    for node, value in point.values.items():
        if value.ndim > 2:
            value = np.broadcast_to(value, chosen.shape + value.shape[-2:])[chosen]
        values[node] = BALLS.convert(value)
    with flint.ctx.workprec(bits):
        total = sum(Point(values, BALLS).value(term) for term in printed.log_terms)
        return np.asarray(np.vectorize(_midpoint, otypes=[float])(total))


def _midpoint(ball: flint.arb) -> float:
    return float(ball) if ball.is_finite() else np.nan
