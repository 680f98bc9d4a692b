"""The sets that a symbol is declared in, or that an integral runs over."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from lecturekit.notation.layout import split
from lecturekit.notation.reader.cursor import spell
from lecturekit.notation.reader.names import starts_name
from lecturekit.notation.tokens import Token
from lecturekit.notation.tree import INFINITY, MINUS_INFINITY, ONE, ZERO, Compare, Node, Number

if TYPE_CHECKING:
    from lecturekit.notation.reader.parser import Parser


@dataclass(frozen=True)
class NumberSet:
    """For an array, the bounds hold for every entry."""

    shape: tuple[Node, ...] = ()
    integer: bool = False
    structure: str = ""
    lower: Node | None = None
    upper: Node | None = None
    open_below: bool = False
    open_above: bool = False
    without_zero: bool = False

    def bounds(self, value: Node) -> tuple[Compare, ...]:
        bounds = [Compare("!=", value, ZERO)] * self.without_zero
        if self.lower is not None:
            bounds.append(Compare("<" if self.open_below else "<=", self.lower, value))
        if self.upper is not None:
            bounds.append(Compare("<" if self.open_above else "<=", value, self.upper))
        return tuple(bounds)


_POSITIVE = NumberSet(lower=ZERO, open_below=True)
_COUNTING = NumberSet(integer=True, lower=ONE)
_NATURAL = NumberSet(integer=True, lower=ZERO)
_NUMBERS = {
    "R": NumberSet(),
    "R+": _POSITIVE,
    "R++": _POSITIVE,
    "R>0": _POSITIVE,
    "R\\ge0": NumberSet(lower=ZERO),
    "Z": NumberSet(integer=True),
    "Z+": _COUNTING,
    "Z>0": _COUNTING,
    "Z\\ge0": _NATURAL,
    "N": _NATURAL,
    "N0": _NATURAL,
    "N+": _COUNTING,
    "N>0": _COUNTING,
}
_SQUARE = {"S": "symmetric", "S++": "definite"}
_BLACKBOARD = re.compile(r"\\mathbb(?:\{(\w)\}| (\w))|\\([RNZ])")


def read_set(parser: "Parser", tokens: list[Token]) -> NumberSet | None:
    """None if the tokens are no set that we know."""
    whole, *removed = split(tokens, "\\setminus", "\\backslash")
    if removed:
        found = read_set(parser, whole)
        return found and replace(found, without_zero=True) if spell(*removed) == "\\{0\\}" else None
    if not tokens:
        return None
    cursor = parser.inner(tokens)
    if tokens[0].is_("(", "[", "\\{"):
        inside = split(cursor.group(), ",")
        found = _listed(parser, inside) if tokens[0].is_("\\{") else _interval(cursor, inside)
        letter = ""
    elif tokens[0].text in ("O", "\\mathcal") and "O" in spell(tokens[:4]):
        while not (cursor.done or cursor.peek().is_("(")):
            cursor.take()
        size = parser.read(cursor.group())
        return NumberSet((size, size), structure="orthogonal") if cursor.done else None
    else:
        head = spell(cursor.argument())
        match = _BLACKBOARD.fullmatch(head)
        letter = match[match.lastindex or 0] if match else head
        found = NumberSet()
    below, above = cursor.scripts()
    if above is not None and spell(above) in ("+", "++") and below is None:
        below, above = above, None
    key = letter + spell(below or [])
    shape = tuple(_size(parser, part) for part in split(above, "\\cdot")) if above else ()
    if not cursor.done or len(shape) > 2:
        return None
    if key in _SQUARE and len(shape) == 1:
        return NumberSet(shape * 2, structure=_SQUARE[key])
    if key == "\\Delta" and len(shape) == 1:
        return replace(_POSITIVE, shape=shape, structure="simplex")
    found = _NUMBERS.get(key) if letter else found
    return found and replace(found, shape=shape)


def _size(parser: "Parser", tokens: list[Token]) -> Node:
    letters = [spell([token]) for token in tokens if starts_name(token)]
    return parser.inner(tokens, letters if "_" not in spell(tokens) else []).whole()


def _interval(cursor: "Parser", ends: list[list[Token]]) -> NumberSet | None:
    if len(ends) != 2:
        return None
    lower, upper = (cursor.read(end) for end in ends)
    return NumberSet(
        lower=None if lower == MINUS_INFINITY else lower,
        upper=None if upper == INFINITY else upper,
        open_below=cursor.tokens[0].is_("("),
        open_above=cursor.peek(-1).is_(")"),
    )


def _listed(parser: "Parser", items: list[list[Token]]) -> NumberSet | None:
    r"""Consecutive integers: `\{0, 1\}`, `\{1, \dots, K\}` or `\{0, 1, 2, \dots\}`."""
    dots = next((i for i, item in enumerate(items) if spell(item) == "\\dots"), len(items))
    start = [parser.read(item) for item in items[:dots]]
    values = [item.value for item in start if isinstance(item, Number)]
    counted = len(values) == len(start) and all(value.denominator == 1 for value in values)
    consecutive = counted and values == [values[0] + i for i in range(len(values))] if values else 0
    if not consecutive or len(items) > dots + 2:
        return None
    ending = parser.read(items[-1]) if len(items) == dots + 2 else None
    return NumberSet(
        integer=True, lower=start[0], upper=start[-1] if dots == len(items) else ending
    )
