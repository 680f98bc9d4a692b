"""Tails that converge by oscillating, summed under a window that closes smoothly."""

import math
from collections.abc import Callable
from functools import lru_cache

from flint import arb, ctx

from lecturekit.checker.numeric.outcomes import DivergesError, Run, UnsettledError
from lecturekit.checker.numeric.scalars import ball
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import free_names, walk

_NODES = 14
_HALF_WAVES = (64, 96)


def angles(node: Node, name: str) -> list[Node]:
    """The arguments of the sines and cosines that vary with `name`."""
    waves = (
        part for part in walk(node) if isinstance(part, t.Call) and part.function in ("sin", "cos")
    )
    return list(dict.fromkeys(w.arguments[0] for w in waves if name in free_names(w)))


def windowed(terms: list[arb]) -> arb:
    """The window's transform is a Gaussian, so what it leaves out of a wave is minute."""
    count = len(terms)
    weights = (math.erfc(11 * (k / count - 0.5)) / 2 for k in range(count))
    return sum((term * weight for term, weight in zip(terms, weights, strict=True)), arb(0))


@lru_cache(maxsize=8)
def _legendre(bits: int) -> list[tuple[arb, arb]]:
    with ctx.workprec(bits):
        return [arb.legendre_p_root(_NODES, k, weight=True) for k in range(_NODES)]


def wavy_tail(f: Callable[[arb], object], start: arb, half_wave: arb, run: Run) -> arb:
    """The integral from `start` to infinity, half a wave at a time."""

    def panel(k: int) -> arb:
        middle = start + half_wave * (k + 0.5)
        return (
            sum((ball(f(middle + x * half_wave / 2)) * w for x, w in _legendre(ctx.prec)), arb(0))
            * half_wave
            / 2
        )

    near, far = (abs(panel(10**e)) + abs(panel(10**e + 1)) for e in (9, 14))
    if far > near * (1 - 1e-9) and far > 0:
        raise DivergesError(None)
    panels = [panel(k) for k in range(_HALF_WAVES[1] * (1 + run.effort.second))]
    first, second = windowed(panels[: _HALF_WAVES[0]]), windowed(panels)
    mass, error = sum(map(abs, panels), arb(0)), 4 * abs(first.mid() - second.mid())
    if not error <= run.effort.tolerance * mass:
        raise UnsettledError("the oscillating tail was not settled")
    return run.estimated(second, error + 1e-13 * mass, mass)
