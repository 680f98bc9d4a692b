"""Claims that something is infinite or does not exist, and what a divergent side comes to."""

from collections.abc import Callable
from dataclasses import dataclass

from lecturekit.checker.meaning.core import Provided
from lecturekit.checker.numeric.outcomes import DivergesError
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import children, contains

NONEXISTENT = t.Constant("nonexistent")
_CLAIMS: dict[Node, int] = {t.INFINITY: 1, t.MINUS_INFINITY: -1, NONEXISTENT: 0}


@dataclass(frozen=True)
class Infinity:
    """`sign` is 0 if there is no value at all, and None if we can't tell which it is.

    It `is_doubtful` where the infinity stands in a place that might tame it, as in 1/∞.
    """

    sign: int | None
    is_doubtful: bool = False

    @property
    def node(self) -> Node:
        return {1: t.INFINITY, -1: t.MINUS_INFINITY}.get(self.sign or 0, NONEXISTENT)

    def __str__(self) -> str:
        return {1: "diverges to +∞", -1: "diverges to -∞"}.get(self.sign or 0, "diverges")


def claimed(side: Node) -> int | None:
    """1 and -1 for the infinities, and 0 for "does not exist"."""
    return _CLAIMS.get(side)


def is_used_as_a_number(node: Node) -> bool:
    """Whether ∞ stands anywhere but in a limit, a condition or a case."""
    if isinstance(node, t.Compare) or not contains(node, t.Constant):
        return False
    if isinstance(node, t.Binder | t.Case):
        return any(claimed(part) is None and is_used_as_a_number(part) for part in children(node))
    return node == t.INFINITY or any(map(is_used_as_a_number, children(node)))


def fits(claim: int | None, found: Infinity | None) -> bool:
    """An infinite moment is also said not to exist."""
    return found is not None and not found.is_doubtful and claim in (0, found.sign)


def of(node: Node, sign_of: Callable[[Node], int | None]) -> Infinity | None:
    """None if the node is finite. `sign_of` evaluates a part, and may raise `DivergesError`."""
    try:
        sign_of(node)
    except DivergesError as error:
        if error.source == t.INFINITY:
            return Infinity(None, is_doubtful=True)
        if error.source == node:
            return Infinity(error.sign)
        return _from_parts(node, sign_of)
    return None


def _from_parts(node: Node, sign_of: Callable[[Node], int | None]) -> Infinity:
    parts: tuple[Node, ...]
    match node:
        case t.Add(parts) | t.Multiply(parts):
            pass
        case t.Negate(operand):
            parts = (operand, t.number(-1))
        case t.Guarded(body) | Provided(body):
            parts = (body,)
        case t.Divide(top, bottom) if of(bottom, sign_of) is None:
            parts = (top, bottom)
        case t.Power(base, t.Number(exponent)) if exponent > 0:
            parts = (base, base) if exponent == 2 else (base,)
        case _:
            return Infinity(None, is_doubtful=not isinstance(node, t.Sum | t.Integral | t.Over))
    found = [of(part, sign_of) for part in parts]
    infinite = [infinity for infinity in found if infinity is not None]
    doubtful = any(infinity.is_doubtful for infinity in infinite)
    if isinstance(node, t.Add):
        signs = {infinity.sign for infinity in infinite}
        return Infinity(None if None in signs else signs.pop() if len(signs) == 1 else 0, doubtful)
    sign: int | None = 1
    for part, infinity in zip(parts, found, strict=True):
        factor = sign_of(part) if infinity is None else infinity.sign
        doubtful |= infinity is None and not factor  # zero times infinity
        sign = None if sign is None or factor is None else sign * factor
    return Infinity(sign, doubtful)
