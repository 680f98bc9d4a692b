"""Quadrature on a product of one-dimensional rules, at one of a few levels of fineness."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
from scipy import special

from mutation.oracle.arrays import assemble, cancelled, number, scaled, transpose

LEVELS = 4
_MOST_NODES = 1_200_000
_GAUSS_NODES = (4, 8, 16, 40)


class TooLargeError(Exception):
    """The grid would take too long."""


@dataclass
class Grid:
    """Each rule adds an axis in front of the `outer` ones, and returns its nodes along it."""

    level: int
    outer: tuple[int, ...] = ()
    axes: tuple[int, ...] = ()
    weight: np.ndarray = field(default_factory=lambda: number(1))
    open_ended: list[int] = field(default_factory=list)

    def axis(self, nodes: np.ndarray, weights: np.ndarray, is_open: bool = False) -> np.ndarray:
        behind = (1,) * len(self.axes + self.outer)
        self.axes = (len(nodes), *self.axes)
        if np.prod(self.axes + self.outer) > _MOST_NODES:
            raise TooLargeError
        self.open_ended += [-3 - len(behind)] * is_open
        self.weigh(weights.reshape(-1, *behind, 1, 1))
        return nodes.reshape(len(nodes), *behind, -1, 1).astype(float)

    def weigh(self, factor: np.ndarray) -> None:
        self.weight = scaled(self.weight, factor)

    def total(self, values: np.ndarray) -> np.ndarray:
        """Infinite if the terms grow towards an end, and NaN if they do so with both signs."""
        terms = scaled(self.weight, values)
        terms = terms.reshape((1,) * (len(self.axes + self.outer) + 2 - terms.ndim) + terms.shape)
        # Rounding can put a node of no weight on a singular edge.
        terms = np.where(np.isfinite(terms) | ~(np.abs(self.weight) < 1e-13), terms, 0.0)
        own = tuple(range(len(self.axes)))
        total, magnitude = terms.sum(own), np.abs(terms).sum(own)
        result = cancelled(total, magnitude, 1e-8)
        for axis in self.open_ended:
            for end, inner in ((0, 1), (-1, -2)):
                last, before = (np.abs(terms.take([k], axis)).sum(own) for k in (end, inner))
                grows = (last > before) & (last > 1e-2 * magnitude)
                infinity = np.where(np.abs(total) > 0.9 * magnitude, total * np.inf, np.nan)
                result = np.where(grows, infinity, result)
        return result

    def _stretched(self, low: float, high: float) -> tuple[np.ndarray, np.ndarray]:
        """The trapezoid rule in t for u = sinh t, with u between two bounds."""
        ends = np.arcsinh([low, high]) * (1 - 0.02 * (LEVELS - 1 - self.level))
        t, step = np.linspace(*ends, int(np.ptp(ends) * 3 * 2**self.level), retstep=True)
        return np.sinh(t), step * np.cosh(t)

    def half_line(self, low: float = -70, high: float = 60) -> np.ndarray:
        logarithms, weights = self._stretched(low, high)
        return self.axis(np.exp(logarithms), weights * np.exp(logarithms), is_open=True)

    def line(self) -> np.ndarray:
        """Two half-lines, so that a kink at zero does no harm."""
        logarithms, weights = self._stretched(-25, 60)
        nodes, weights = np.exp(logarithms), weights * np.exp(logarithms)
        return self.axis(np.r_[-nodes[::-1], nodes], np.r_[weights[::-1], weights], is_open=True)

    def short_line(self) -> np.ndarray:
        """For one of several axes, where the tails are light."""
        return self.axis(*self._stretched(-40, 40))

    def unit(self, low: float = -32, high: float = 32) -> tuple[np.ndarray, np.ndarray]:
        """Nodes between zero and one, and their distances from one."""
        odds, weights = self._stretched(low, high)
        odds = self.axis(odds, weights * special.expit(odds) * special.expit(-odds), is_open=True)
        return special.expit(odds), special.expit(-odds)

    def simplex(self, size: int) -> np.ndarray:
        shares, rest = [], number(1)
        for _ in range(size - 1):
            taken, left = self.unit(-90, 90)
            self.weigh(rest)
            shares.append([rest * taken])
            rest = rest * left
        return assemble([*shares, [rest]])

    def positive_definite(self, size: int) -> np.ndarray:
        """By the larger eigenvalue, the ratio of the two, and the angle of the axes."""
        if size == 1:
            return self.half_line()
        if size > 2:
            raise TooLargeError
        larger, (ratio, gap) = self.half_line(-25, 8), self.unit(-30, 12)
        count = 10 * (self.level + 1)
        angle = self.axis(np.arange(count) * np.pi / count, np.full(count, np.pi / count))
        self.weigh(larger**2 * gap)
        direction = assemble([[np.cos(angle)], [np.sin(angle)]])
        return larger * (ratio * np.eye(2) + gap * direction * transpose(direction))

    def triangle(self, size: int, diagonal, below) -> np.ndarray:
        return assemble(
            [
                [*(below() for _ in range(i)), diagonal(i), *[number(0)] * (size - i - 1)]
                for i in range(size)
            ]
        )

    def normal(self, size: int = 1) -> np.ndarray:
        """A column of standard Gaussians."""
        return assemble([[self.axis(*_hermite(_GAUSS_NODES[self.level]))] for _ in range(size)])

    def chi_squared(self, freedom: float) -> np.ndarray:
        """Where the reciprocal has a mean, the rule is exact for that too."""
        shift = float(freedom > 2.1)
        nodes, weights = special.roots_genlaguerre(
            _GAUSS_NODES[self.level], freedom / 2 - 1 - shift
        )
        return self.axis(2 * nodes, weights * nodes**shift / special.gamma(freedom / 2))


@cache
def _hermite(count: int) -> tuple[np.ndarray, np.ndarray]:
    nodes, weights = special.roots_hermitenorm(count)
    return nodes, weights / weights.sum()
