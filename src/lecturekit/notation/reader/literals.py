"""Numbers, fractions, roots and binomial coefficients."""

import string
from fractions import Fraction
from typing import TYPE_CHECKING

from lecturekit.notation.layout import split
from lecturekit.notation.reader import derivatives, integrals
from lecturekit.notation.tokens import Token
from lecturekit.notation.tree import (
    HALF,
    INFINITY,
    ONE,
    Compare,
    Constant,
    Divide,
    Entry,
    Guarded,
    Multiply,
    Node,
    Number,
    Power,
    Symbol,
    call,
    plus,
    times,
)

if TYPE_CHECKING:
    from lecturekit.notation.reader.parser import Parser

MAX_DIGITS = 1000
_DIGITS = frozenset(string.digits)


def decimal(parser: "Parser") -> Node:
    whole = _digits(parser)
    while 0 < len(whole) <= MAX_DIGITS and (width := _thousands_mark(parser)) is not None:
        parser.at += width
        whole += parser.take().text + _digits(parser)
    decimals = ""
    if parser.peek().is_(".") and _is_digit(parser.peek(1)):
        parser.take()
        decimals = _digits(parser)
    if not whole + decimals:
        parser.unexpected()
    if len(whole + decimals) > MAX_DIGITS:
        parser.fail(f"a number may have at most {MAX_DIGITS:,} digits", parser.peek(-1))
    value = Number(Fraction(int(whole + decimals), 10 ** len(decimals)), len(decimals))
    if parser.accept("\\%"):
        return Number(value.value / 100, value.decimals + 2)
    return value if decimals else _mixed_number(parser, value)


def _is_digit(token: Token) -> bool:
    return token.is_in(_DIGITS)


def _digits(parser: "Parser") -> str:
    digits = ""
    while _is_digit(parser.peek()) and not (digits and parser.peek().spaced):
        digits += parser.take().text
    return digits


def _thousands_mark(parser: "Parser") -> int | None:
    """How many tokens part the number from a group of exactly three more digits."""
    if parser.peek().text not in ("{", ",") and not _is_digit(parser.peek()):
        return None
    marks = [parser.peek(ahead).text for ahead in range(3)]
    width = 3 if marks == ["{", ",", "}"] else 1 if marks[0] == "," else 0
    group = [_is_digit(parser.peek(width + ahead)) for ahead in range(4)]
    ends = not group[3] or parser.peek(width + 3).spaced
    return width if all(group[:3]) and ends else None


def _mixed_number(parser: "Parser", whole: Number) -> Node:
    if not parser.peek().is_("\\frac") or parser.peek().spaced:
        return whole
    start = parser.at
    parser.take()
    top, bottom = parser.argument(), parser.argument()
    if all(map(_is_digit, top + bottom)) and not parser.choices.usual(
        r"put \cdot or + between the number and the fraction"
    ):
        return plus(whole, Divide(parser.read(top), parser.read(bottom)))
    parser.at = start
    return whole


def infinity(parser: "Parser") -> Node:
    parser.take()
    return INFINITY


def nonexistent(parser: "Parser") -> Node:
    parser.take()
    return Constant("nonexistent")


def fraction(parser: "Parser") -> Node:
    parser.take()
    top, bottom = parser.argument(), parser.argument()
    if derivatives.is_derivative(parser, top, bottom):
        return derivatives.leibniz(parser, top, bottom)
    numerator = integrals.numerator_with_differential(parser, top) or parser.read(top)
    return Divide(numerator, parser.read(bottom))


def root(parser: "Parser") -> Node:
    parser.take()
    degree = parser.read(parser.group()) if parser.peek().is_("[") else None
    radicand = parser.read(parser.argument())
    if degree is None:
        return Power(radicand, HALF)
    if isinstance(degree, Number) and degree.value % 2 == 1:
        return call("root", radicand, degree)
    return Power(radicand, Divide(ONE, degree))


def binomial(parser: "Parser") -> Node:
    parser.take()
    return choose(parser, parser.argument(), parser.argument())


def choose(parser: "Parser", top: list[Token], bottom: list[Token]) -> Node:
    """A binomial coefficient, or a multinomial one if several counts stand below."""
    total = parser.read(top)
    counts = [parser.read(part) for part in split(bottom, ",")]
    if len(counts) == 1 and isinstance(below := counts[0], Multiply):
        listed = all(isinstance(factor, Symbol | Entry) for factor in below.factors)
        spaced = any(token.spaced for token in bottom)
        indexed = any(token.is_("_") for token in bottom)
        if listed or spaced:
            usual = parser.choices.usual(r"part the counts with commas, or the factors with \cdot")
            counts = list(below.factors) if usual == (spaced or indexed) else counts
    if len(counts) == 1:
        return call("binomial", total, counts[0])
    ways = Divide(call("factorial", total), times(*(call("factorial", m) for m in counts)))
    return Guarded(ways, (Compare("=", plus(*counts), total),), "the multinomial coefficient")
