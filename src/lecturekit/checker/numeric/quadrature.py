"""A double-exponential rule for one interval on which the integrand is smooth.

The interval is mapped to the whole line by y = log u, where u is the distance from its finite
end, or the odds between two finite ends. A power at an end becomes an exponential tail, whose
slope says whether the integral converges. The rule is centred on the peak and scaled to it.
"""

import math
from collections.abc import Callable

from flint import arb

from lecturekit.checker.numeric.outcomes import (
    DivergesError,
    ImpreciseError,
    Run,
    UndefinedError,
    UnsettledError,
)
from lecturekit.checker.numeric.scalars import ZERO_BALL, ball

Integrand = Callable[[arb], object]
NOTHING = -math.inf
_TAIL = 60.0  # beyond this |y| a straight line in logarithms usually stands in for the integrand
_FARTHEST_PEAK = 300.0
_MODERATE = 10.0
_LEVELS = 7
_SPLITS = 4
_NUDGES = (1.0, 0.97, 0.93, 0.91, 0.89, 0.83)


def integrate(f: Integrand, lower: arb | None, upper: arb | None, run: Run, splits: int = 0) -> arb:
    """None is an infinite end; at most one end may be."""
    line = _Line(f, lower, upper, run)
    try:
        return line.integral()
    except _RoughError:
        if splits >= _SPLITS:
            raise UnsettledError("the quadrature did not converge") from None
    middle = line.place(line.centre + 0.137)[0].mid()
    return integrate(f, lower, middle, run, splits + 1) + integrate(
        f, middle, upper, run, splits + 1
    )


def _exp(y: float) -> arb:
    """Any exact number that is this close will do for a node, and a double is quickest."""
    return arb(math.exp(y)) if abs(y) < 700 else arb(y).exp().mid()


class _RoughError(Exception):
    pass


class _Line:
    def __init__(self, f: Integrand, lower: arb | None, upper: arb | None, run: Run) -> None:
        self.f, self.lower, self.upper, self.run = f, lower, upper, run
        self.length = upper - lower if lower is not None and upper is not None else None
        self.tolerance = run.effort.tolerance
        self.values: dict[float, arb] = {}
        self.heights: dict[float, float] = {}
        self.datum: arb | None = None  # heights are measured from here, to keep their digits
        self.tails: dict[int, tuple[float, float] | None] = {}
        self.centre = 0.31 if run.effort.second else 0.07  # off every symmetry

    def place(self, y: float) -> tuple[arb, arb]:
        """x and dx/dy."""
        if self.length is None:
            u = _exp(y)
            return (self.upper - u if self.lower is None else self.lower + u), u  # type: ignore[operator]
        u = _exp(-abs(y))
        whole = 1 + u
        gap = self.length * u / whole
        return (self.lower + gap if y < 0 else self.upper - gap), gap / whole  # type: ignore[operator]

    def value(self, y: float) -> arb:
        found = self.values.get(y)
        if found is None:
            x, slope = self.place(y)
            try:
                found = self.values[y] = ball(self.f(x)) * slope
            except DivergesError:
                if abs(y) < _MODERATE:
                    raise
                raise UnsettledError("an inner integral or sum is out of reach far out") from None
        if not found.is_finite():
            raise ImpreciseError
        return found

    def height(self, y: float) -> float:
        """The logarithm of the size, or NOTHING for a value that is zero or lost in rounding."""
        if y in self.heights:
            return self.heights[y]
        found = self.value(y)
        if found.contains(ZERO_BALL):
            return NOTHING
        size = abs(found).log()
        if self.datum is None:
            self.datum = size.mid()
        height = float(size - self.datum)
        self.heights[y] = height if abs(height) < 1e300 else math.copysign(1e300, height)
        return self.heights[y]

    def integral(self) -> arb:
        self.height(self.centre)
        for direction in (-1, 1):
            self._require_decay(direction)
        width = self._find_peak()
        if self.height(self.centre) == NOTHING:
            noise = sum((abs(value) for value in self.values.values() if value.is_finite()), arb(0))
            if noise.abs_upper() > 1e-30:
                raise ImpreciseError
            return self.run.estimated(arb(0), noise, arb(0))
        scale = abs(self.value(self.centre)).mid()
        step, total, mass, noise_sum, reach = 1.0, 0.0, 0.0, 0.0, {-1: 0.0, 1: 0.0}
        estimate = math.inf
        for level in range(_LEVELS):
            step /= 2
            for direction in (-1, 1):
                at = step * (direction < 0 or level > 0)
                quiet = 0
                while at <= reach[direction] or (level == 0 and quiet < 2):
                    y = self.centre + direction * width * math.sinh(at)
                    size, error = self._scaled(y, scale)
                    weight = width * math.cosh(at)
                    total, mass = total + size * weight, mass + abs(size) * weight
                    noise_sum += error * weight
                    if level == 0:
                        quiet = (
                            quiet + 1 if abs(size) * weight < self.tolerance * 1e-3 * mass else 0
                        )
                        reach[direction] = at - step * (quiet > 1)
                        if at > 14:
                            raise UnsettledError("the integrand decays too slowly")
                    at += step if level == 0 else 2 * step
            change, estimate = abs(total * step - estimate), total * step
            if level and change <= (self.tolerance * mass + 4 * noise_sum) * step:
                self._require_nothing_beyond(scale, mass * step, width, reach)
                error = change + (noise_sum + (self.tolerance * 1e-2 + 1e-14) * mass) * step
                return self.run.estimated(estimate * scale, error * scale, mass * step * scale)
        raise _RoughError

    def _scaled(self, y: float, scale: arb) -> tuple[float, float]:
        direction = 1 if y > 0 else -1
        tail = self._tail(direction) if abs(y) > _TAIL and abs(self.centre) < _TAIL / 2 else None
        if tail is not None:
            slope, doubt = tail
            beyond = abs(y) - _TAIL
            size = float(self.value(direction * _TAIL) / scale) * math.exp(slope * beyond)
            if abs(size) * min(1.0, doubt * beyond) / -slope < self.tolerance * 1e-3:
                return size, abs(size) * min(1.0, doubt * beyond)
        try:
            found = self.value(y) / scale
        except UndefinedError:
            raise UnsettledError("the integrand is undefined at a node") from None
        size = float(found)
        if not abs(size) < 1e200:
            raise _RoughError
        return size, float(found.rad())

    def _tail(self, direction: int) -> tuple[float, float] | None:
        """The slope of the tail in logarithms, and how much it still changes."""
        if direction not in self.tails:
            try:
                near, middle, far = (self.height(direction * (_TAIL - gap)) for gap in (20, 10, 0))
                slope = (far - middle) / 10 if far > NOTHING else -1.0
                doubt = abs(slope - (middle - near) / 10) if near > NOTHING < far else 1.0
                self.tails[direction] = (slope, doubt) if slope < 0 else None
            except UnsettledError:
                self.tails[direction] = None
        return self.tails[direction]

    def _is_exact_end(self, direction: int) -> bool:
        """Whether points can come as close to this end as we like: it is zero or infinite."""
        if self.length is not None:
            return bool((self.lower if direction < 0 else self.upper) == 0)
        return direction > 0 or bool((self.upper if self.lower is None else self.lower) == 0)

    def _require_decay(self, direction: int) -> None:
        try:
            if self.height(direction * 40.0) < self.height(direction * 30.0) - 1e-6:
                return
            if self.height(direction * 40.0) == NOTHING:
                return
        except (UnsettledError, UndefinedError):
            pass
        far = (400.0, 800.0, 1600.0) if self._is_exact_end(direction) else (70.0, 100.0, 130.0)
        for probes in (far, (30.0, 40.0, 50.0), (3.0, 4.0, 5.0)):
            try:
                first, second, third = (self.height(direction * y) for y in probes)
            except (UnsettledError, UndefinedError):
                continue
            if NOTHING in (first, second, third):
                if self.value(direction * probes[2]).abs_upper() < 1e-30:
                    return
                continue
            earlier = (second - first) / (probes[1] - probes[0])
            later = (third - second) / (probes[2] - probes[1])
            if later < -1e-9:
                return
            signs = {self.value(direction * y * nudge) > 0 for y in probes for nudge in _NUDGES}
            if len(signs) == 1 and (later > earlier - 1e-9 or later > 0.1) and probes[0] > 3:
                raise DivergesError(1 if signs.pop() else -1)
            break
        raise UnsettledError("can't tell whether the integral converges")

    def _find_peak(self) -> float:
        """Moves the centre uphill, and returns the width of the peak."""
        start = self.centre
        self.centre = max((start + y for y in (0, -2, 2, -5, 5)), key=self.height)
        if self.height(self.centre) == NOTHING:
            self.centre = max((start + y * 0.83 for y in range(-24, 25)), key=self.height)
        step = 1.0
        for _ in range(200):
            here = self.height(self.centre)
            left, right = self.height(self.centre - step), self.height(self.centre + step)
            if max(left, right) > here + 0.05 * step:
                self.centre += step if right > left else -step
                step *= 1.5
                if abs(self.centre) > _FARTHEST_PEAK:
                    break
            elif (
                step > 1
                or here - max(left, right) > 1.5
                or (here - min(left, right) > 5 and step > 0.3)
            ):
                step /= 2
                if step < 1e-9:
                    break
            else:
                return step * 1.5
        raise UnsettledError("the integrand's peak was not found")

    def _require_nothing_beyond(
        self, scale: arb, mass: float, width: float, reach: dict[int, float]
    ) -> None:
        below, above = (width * math.sinh(reach[direction] + 0.5) for direction in (-1, 1))
        for y, value in self.values.items():
            outside = not -below <= y - self.centre <= above
            if outside and value.is_finite() and abs(value) / scale > self.tolerance * mass:
                raise _RoughError
