"""Real functions of exact rationals and of balls."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

from flint import arb, ctx, fmpq, fmpz

from lecturekit.checker.numeric.outcomes import (
    ImpreciseError,
    NotRealError,
    UndefinedError,
    UnsettledError,
)

Scalar = fmpq | arb
MAX_EXACT_BITS = 40_000
MAX_EXACT_FACTORIAL = 2_000
ZERO_BALL = arb(0)
_ONE: Scalar = fmpq(1)


def ball(x: Any) -> arb:
    return x if type(x) is arb else arb(x)


def is_negligible(x: arb) -> bool:
    """Whether a ball around zero is so small that it stands for a zero lost to rounding."""
    return bool(x.abs_upper() < arb(2) ** (-ctx.prec * 2 // 3))


def sign(x: Scalar) -> int:
    if x > 0:
        return 1
    if x < 0:
        return -1
    if x == 0:
        return 0
    raise ImpreciseError


def sign_or_zero(x: Scalar) -> int:
    """Takes a rounded zero for a zero, as a test for equality has to."""
    if type(x) is fmpq:
        return (1 if x.p > 0 else -1) if x else 0
    return 0 if isinstance(x, arb) and x.contains(ZERO_BALL) and is_negligible(x) else sign(x)


def whole(x: Scalar) -> int | None:
    """The integer that `x` is exactly, if it is one of a size that can be counted to."""
    if isinstance(x, fmpq):
        return int(x.p) if x.q == 1 else None
    return int(x.fmpq()) if x.is_integer() and abs(x) < 2**62 else None


def is_whole(x: Scalar) -> bool:
    if isinstance(x, fmpq):
        return bool(x.q == 1)
    return x.contains_integer() and (x.is_exact() or is_negligible(x.rad()))


def divide(x: Any, y: Scalar) -> Any:
    if not (y if type(y) is fmpq else y > 0 or y < 0):
        raise UndefinedError("divides by zero") if y == 0 else ImpreciseError(pole=True)
    return x / y


def power(base: Scalar, exponent: Scalar) -> Scalar:
    count = whole(exponent)
    if count is not None and abs(count) < 2**62:
        return whole_power(base, count)
    if base > 0:
        if type(base) is fmpq and type(exponent) is fmpq and exponent.q <= 12:
            root = fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
            if root ** int(exponent.q) == base and abs(exponent.p) < 2**62:
                return whole_power(root, int(exponent.p))
        return ball(base) ** ball(exponent)
    if base < 0 and isinstance(exponent, arb) and exponent.is_integer():
        return power(-base, exponent) * (1 if (exponent / 2).is_integer() else -1)
    if base < 0:
        if isinstance(exponent, fmpq) and exponent.q % 2 == 1 and exponent.q <= 9:
            raise UnsettledError("an odd root of a negative number has two conventions")
        if isinstance(exponent, arb) and exponent.contains_integer():
            raise ImpreciseError
        raise NotRealError("takes a fractional power of a negative number")
    if sign(exponent) < 0:
        raise UndefinedError("divides by zero") if base == 0 else ImpreciseError(pole=True)
    if base == 0:
        return fmpq(0)
    if not is_negligible(ball(base)):
        raise ImpreciseError
    return arb(0, 1) * ball(base).abs_upper() ** ball(exponent)


def whole_power(base: Scalar, count: int) -> Scalar:
    if count < 0:
        inverse: Scalar = divide(_ONE, whole_power(base, -count))
        return inverse
    if isinstance(base, fmpq):
        bits = base.height_bits()
        if bits == 1:  # 0, 1 or -1
            return base ** min(count, 2 + count % 2)
        if count * bits <= MAX_EXACT_BITS:
            return base**count
    if count == 2:
        return base * base
    rounded = ball(base)
    if count and rounded.contains(ZERO_BALL):
        return arb(0, 1) * rounded.abs_upper() ** count
    return rounded**count


def log(x: Scalar) -> Scalar:
    if x > 0:
        return fmpq(0) if x == 1 else ball(x).log()
    if x < 0:
        raise NotRealError("takes the logarithm of a negative number")
    raise UndefinedError("takes the logarithm of zero") if x == 0 else ImpreciseError(pole=True)


def gamma(x: Scalar) -> Scalar:
    count = whole(x)
    if count is not None and count <= 0:
        raise UndefinedError("meets a pole of the gamma function")
    if count is not None and count <= MAX_EXACT_FACTORIAL and isinstance(x, fmpq):
        return fmpq(fmpz.fac_ui(count - 1))  # type: ignore[arg-type]
    return ball(x).gamma()


def factorial(x: Scalar) -> Scalar:
    if (count := whole(x)) is not None and count < 0:
        raise NotRealError("takes the factorial of a negative integer")
    return gamma(x + 1)


def double_factorial(x: Scalar) -> Scalar:
    count = whole(x)
    if count is None or not -1 <= count <= 2 * MAX_EXACT_FACTORIAL:
        raise UnsettledError("a double factorial is known only of integers from -1")
    return fmpq(math.prod(range(count, 0, -2)))


def _zeta(x: Scalar) -> Scalar:
    if x == 1:
        raise UndefinedError("meets the pole of the zeta function")
    return ball(x).zeta()


def binomial(top: Scalar, bottom: Scalar) -> Scalar:
    count, total = whole(bottom), whole(top)
    if total is not None and total < 0 and count is not None and count < 0:
        raise UnsettledError("a binomial coefficient of two negative integers has two conventions")
    if count is not None and (count < 0 or (total is not None and 0 <= total < count)):
        return fmpq(0)
    if count is not None and total is not None and 0 <= total <= MAX_EXACT_FACTORIAL * 10:
        return fmpq(fmpz.bin_uiui(total, count))
    if count is not None and count <= 200:
        return reduce(lambda so_far, i: so_far * (top - i) / (i + 1), range(count), _ONE)
    if total is not None and total < 0 and count is not None:
        return (1 - 2 * (count % 2)) * binomial(bottom - top - 1, bottom)
    return gamma(top + 1) * ball(bottom + 1).rgamma() * ball(top - bottom + 1).rgamma()


def _between(
    name: str, low: int | None, high: int | None, poles: bool = False
) -> Callable[[Scalar], Scalar]:
    def function(x: Scalar) -> Scalar:
        for end, outward in ((low, -1), (high, 1)):
            side = sign_or_zero(x - end) if end is not None else -outward
            if side == outward:
                raise NotRealError(f"takes {name} outside its domain")
            if side == 0 and poles:
                raise UndefinedError(f"meets a pole of {name}")
            if side == 0 and end is not None:
                x = fmpq(end)
        value: arb = getattr(ball(x), name.replace("arc", "a"))()
        return value

    return function


def _of_ball(name: str, at_zero: int) -> Callable[[Scalar], Scalar]:
    method = getattr(arb, name)
    return lambda x: (
        method(x) if isinstance(x, arb) else fmpq(at_zero) if x == 0 else method(arb(x))
    )


def _off_poles(function: Callable[[arb], arb]) -> Callable[[Scalar], Scalar]:
    def checked(x: Scalar) -> Scalar:
        if (count := whole(x)) is not None and count <= 0:
            raise UndefinedError("meets a pole of the gamma function")
        return function(ball(x))

    return checked


def floor(x: Scalar) -> fmpq:
    found = x.floor() if isinstance(x, fmpq) else x.floor().unique_fmpz()
    if found is None:
        raise ImpreciseError
    return fmpq(found)


def _extreme(direction: int) -> Callable[..., Scalar]:
    def pick(x: Scalar, y: Scalar) -> Scalar:
        if isinstance(x, fmpq) and isinstance(y, fmpq):
            return x if (x - y) * direction > 0 else y
        return ball(x).max(ball(y)) if direction > 0 else ball(x).min(ball(y))

    return lambda *values: reduce(pick, values)


_sin, _cos, _sinh, _cosh = (_of_ball(n, n[0] == "c") for n in ("sin", "cos", "sinh", "cosh"))
_tanh = _of_ball("tanh", 0)
FUNCTIONS: dict[str, Callable[..., Scalar]] = {
    "exp": _of_ball("exp", 1),
    "log": log,
    "sin": _sin,
    "cos": _cos,
    "tan": lambda x: divide(_sin(x), _cos(x)),
    "cot": lambda x: divide(_cos(x), _sin(x)),
    "sec": lambda x: divide(_ONE, _cos(x)),
    "csc": lambda x: divide(_ONE, _sin(x)),
    "sinh": _sinh,
    "cosh": _cosh,
    "tanh": _tanh,
    "coth": lambda x: divide(_ONE, _tanh(x)),
    "sech": lambda x: ball(x).sech(),
    "csch": lambda x: divide(_ONE, _sinh(x)),
    "arcsin": _between("arcsin", -1, 1),
    "arccos": _between("arccos", -1, 1),
    "arctan": _of_ball("atan", 0),
    "arcsinh": _of_ball("asinh", 0),
    "arccosh": _between("arccosh", 1, None),
    "arctanh": _between("arctanh", -1, 1, poles=True),
    "erf": _of_ball("erf", 0),
    "erfc": _of_ball("erfc", 1),
    "gamma": gamma,
    "beta": lambda a, b: gamma(a) * gamma(b) / gamma(a + b),
    "digamma": _off_poles(arb.digamma),
    "trigamma": _off_poles(lambda x: arb(2).zeta(x)),
    "factorial": factorial,
    "doublefactorial": double_factorial,
    "zeta": _zeta,
    "binomial": binomial,
    "abs": abs,
    "sign": lambda x: fmpq(sign_or_zero(x)),
    "floor": floor,
    "ceil": lambda x: -floor(-x),
    "min": _extreme(-1),
    "max": _extreme(1),
    "root": lambda x, degree: sign_or_zero(x) * power(abs(x), 1 / degree),
    "delta": lambda i, j: fmpq(int(sign_or_zero(i - j) == 0)),
}
