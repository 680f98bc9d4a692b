"""The functions that a tree can call, as functions of normal forms."""

from collections.abc import Callable
from functools import reduce

from lecturekit.checker.exact.domain import (
    Atom,
)
from lecturekit.checker.exact.functions import (
    UnknownSignError,
    absolute,
    delta,
    divide,
    exp,
    log,
    pi,
    power,
    turn,
)
from lecturekit.checker.exact.gammas import beta, binomial, digamma, factorial, gamma, trigamma
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.values import (
    Value,
    interned,
)


def _odd(name: str) -> Callable[[Value], Value]:
    """An increasing odd function of which nothing more is known."""

    def function(argument: Value) -> Value:
        domain, ratio = argument.domain, argument.flat()
        if not ratio:
            return argument
        if ratio.num.leading_coefficient() < 0:
            return -function(-argument)

        def create() -> Atom:
            atom = domain.new_atom(name, argument.uses, parts=(ratio,), real=argument.is_real)
            atom.rebuild = lambda change: function(change(argument))
            domain.assume(atom.ratio, argument.signs(), with_consequences=False)
            return atom

        return interned(domain, (name, ratio), create)

    return function


def _cos(angle: Value) -> Value:
    half_turns = angle / pi(angle.domain)
    return (turn(half_turns) + turn(-half_turns)) / 2


def _sin(angle: Value) -> Value:
    return _cos(angle - pi(angle.domain) / 2)


def _cosh(x: Value) -> Value:
    return (exp(x) + exp(-x)) / 2


def _sinh(x: Value) -> Value:
    return (exp(x) - exp(-x)) / 2


def _sign(x: Value) -> Value:
    found = x.signs()
    if len(found) > 1 or not x.is_real:
        raise UnknownSignError(x, "a sign is not known")
    return x.like(min(found))


def _extreme(direction: int) -> Callable[..., Value]:
    def pick(x: Value, y: Value) -> Value:
        return (x + y + absolute(x - y) * direction) / 2

    return lambda *values: reduce(pick, values)


def _rounded(x: Value) -> Value:
    if not x.is_integer:
        raise NotProvedError("rounding has no normal form")
    return x


erf = _odd("erf")
FUNCTIONS: dict[str, Callable[..., Value]] = {
    "exp": exp,
    "log": log,
    "sin": _sin,
    "cos": _cos,
    "tan": lambda x: divide(_sin(x), _cos(x)),
    "cot": lambda x: divide(_cos(x), _sin(x)),
    "sec": lambda x: divide(x.like(1), _cos(x)),
    "csc": lambda x: divide(x.like(1), _sin(x)),
    "sinh": _sinh,
    "cosh": _cosh,
    "tanh": lambda x: _sinh(x) / _cosh(x),
    "coth": lambda x: divide(_cosh(x), _sinh(x)),
    "sech": lambda x: _cosh(x) ** -1,
    "csch": lambda x: divide(x.like(1), _sinh(x)),
    "arctan": _odd("arctan"),
    "arcsinh": _odd("arcsinh"),
    "erf": erf,
    "erfc": lambda x: 1 - erf(x),
    "gamma": gamma,
    "beta": beta,
    "digamma": digamma,
    "trigamma": trigamma,
    "factorial": factorial,
    "binomial": binomial,
    "abs": absolute,
    "sign": _sign,
    "floor": _rounded,
    "ceil": _rounded,
    "min": _extreme(-1),
    "max": _extreme(1),
    "root": lambda x, degree: power(x, degree**-1),
    "delta": delta,
}
