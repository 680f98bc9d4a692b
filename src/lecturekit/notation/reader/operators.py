"""Sums, products and limits: what they range over, and how far they reach."""

from typing import TYPE_CHECKING

from lecturekit.notation.layout import split
from lecturekit.notation.reader import conditions
from lecturekit.notation.reader.cursor import spell
from lecturekit.notation.reader.names import whole_name
from lecturekit.notation.reader.sets import read_set
from lecturekit.notation.tokens import Token
from lecturekit.notation.tree import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Case,
    Cases,
    Compare,
    Entry,
    Limit,
    Multiply,
    Node,
    Over,
    Product,
    Sum,
    Symbol,
    minus,
    number,
    plus,
    times,
)
from lecturekit.notation.walking import free_names, walk

if TYPE_CHECKING:
    from lecturekit.notation.reader.parser import Parser

_PRINT_LIMITS = r"print the limits, as in \sum_{k=1}^{n}"


def reach(parser: "Parser", names: list[str]) -> Node:
    """The product that follows an operator, with `names` bound in it."""
    outer = parser.bound, parser.dummies
    parser.bound, parser.dummies = parser.bound.union(names), parser.dummies.union(names)
    body = parser.signed()
    parser.bound, parser.dummies = outer
    return body


def sum_or_product(parser: "Parser") -> Node:
    operator = parser.take()
    below, above = parser.scripts()
    if not below:
        parser.fail(_PRINT_LIMITS, operator)
    if below[0].is_("|") and operator.is_("\\sum") and above is None:
        return _over_counts(parser, below)
    if (
        len(halves := split(below, "\\in")) == 2
        and above is None
        and (member := whole_name(halves[0]))
    ):
        return _over_set(parser, operator, member.full, halves[1], below)
    if above is None and len((chain := conditions.cut(below))[1]) == 3:
        return _over_pairs(parser, operator, *chain)
    names, lower, upper, excluded = _range(parser, below, above)
    body = reach(parser, names)
    outside: tuple[Node, ...] = ()
    if operator.is_("\\prod") and isinstance(body, Multiply):
        holding = [i for i, factor in enumerate(body.factors) if free_names(factor) & set(names)]
        end = holding[-1] + 1 if holding else len(body.factors)
        if end < len(body.factors) and parser.choices.usual(r"bracket what the \prod reaches"):
            outside = body.factors[end:]
            body = times(*body.factors[:end])
    kind = Sum if operator.is_("\\sum") else Product
    if excluded is not None:
        kept = Case(body, (Compare("!=", Symbol(names[0]), excluded),))
        body = Cases((kept, Case(ZERO if kind is Sum else ONE, ())))
    for name in reversed(names):
        if last := upper or _size_indexed(parser, body, name):
            body = kind(body, Symbol(name), lower or ONE, last)
        else:
            body = Over(body, Symbol(name), "unspecified", printed=f"{operator.text}_{{{name}}}")
    return times(body, *outside)


def _over_pairs(
    parser: "Parser", operator: Token, members: list[list[Token]], relations: list[Token]
) -> Node:
    r"""`\sum_{1 \le i < j \le n}`"""
    first, second = whole_name(members[1]), whole_name(members[2])
    if not (first and second and all(token.is_("<", "\\le") for token in relations)):
        parser.fail(_PRINT_LIMITS, operator)
    low, middle, high = (number(token.is_("<")) for token in relations)
    kind, last = Sum if operator.is_("\\sum") else Product, minus(parser.read(members[3]), high)
    body = reach(parser, [first.full, second.full])
    inner = kind(body, Symbol(second.full), plus(Symbol(first.full), middle), last)
    return kind(inner, Symbol(first.full), plus(parser.read(members[0]), low), last)


def _range(
    parser: "Parser", below: list[Token], above: list[Token] | None
) -> tuple[list[str], Node | None, Node | None, Node | None]:
    """The indices, their limits if printed, and a value that is left out."""
    members, relations = conditions.cut(below)
    marks = [token.text for token in relations]
    bounded = len(marks) == 2 and set(marks) <= {"<", "\\le"} and above is None
    listed = [whole_name(part) for part in split(members[bounded], ",")]
    names = [name.full for name in listed if name is not None]
    if len(names) != len(listed):
        parser.fail(_PRINT_LIMITS, below[0])
    if bounded:
        lower, upper = parser.read(members[0]), parser.read(members[2])
        lower = plus(lower, ONE) if marks[0] == "<" else lower
        return names, lower, minus(upper, ONE) if marks[1] == "<" else upper, None
    if marks == ["="] and above is not None:
        return names, parser.read(members[1]), parser.read(above), None
    if marks == ["\\ge"] and above is None:
        return names, parser.read(members[1]), INFINITY, None
    if marks == ["\\ne"] and above is None and len(names) == 1:
        return names, None, None, parser.read(members[1])
    if marks or above is not None:
        parser.fail(_PRINT_LIMITS, below[0])
    return names, None, None, None


def _size_indexed(parser: "Parser", body: Node, index: str) -> Node | None:
    """An index without limits runs over the declared arrays that it indexes."""
    sizes = {
        size
        for node in walk(body)
        if isinstance(node, Entry) and isinstance(node.matrix, Symbol)
        if (variable := parser.scope.variables.get(node.matrix.name))
        for size, position in zip(variable.shape, node.indices, strict=False)
        if position == Symbol(index)
    }
    return sizes.pop() if len(sizes) == 1 else None


def _over_set(
    parser: "Parser", operator: Token, name: str, where: list[Token], below: list[Token]
) -> Node:
    found, body = read_set(parser, where), reach(parser, [name])
    if (
        found
        and found.integer
        and not (found.shape or found.without_zero)
        and operator.is_("\\sum")
    ):
        return Sum(body, Symbol(name), found.lower or MINUS_INFINITY, found.upper or INFINITY)
    return Over(body, Symbol(name), "unspecified", printed=f"{operator.text}_{{{spell(below)}}}")


def _over_counts(parser: "Parser", below: list[Token]) -> Node:
    r"""`\sum_{|\mathbf{m}| = N}`: all vectors of counts that add up to N."""
    sides = split(below, "=")
    name = whole_name(sides[0][1:-1]) if len(sides) == 2 and sides[0][-1].is_("|") else None
    if name is None:
        parser.fail(_PRINT_LIMITS, below[0])
    total = parser.read(sides[1])
    return Over(reach(parser, [name.full]), Symbol(name.full), "counts", None, total)


def limit(parser: "Parser") -> Node:
    operator = parser.take()
    below, _ = parser.scripts()
    arrows = {"\\to": 0, "\\downarrow": 1, "\\searrow": 1, "\\uparrow": -1, "\\nearrow": -1}
    parts = split(below or [], *arrows)
    name = whole_name(parts[0]) if len(parts) == 2 else None
    if name is None or below is None:
        parser.fail(r"say what tends to what, as in \lim_{x \to 0}", operator)
    target, side = parts[1], arrows[below[len(parts[0])].text]
    for ending in ("^{+}", "^+", "+", "^{-}", "^-", "-"):
        if len(target) > len(ending) and spell(target[-len(ending) :]) == ending:
            target, side = target[: -len(ending)], 1 if "+" in ending else -1
            break
    point = parser.read(target)
    return Limit(reach(parser, [name.full]), Symbol(name.full), point, side)
