"""Brackets, bars, evaluation at limits, matrices and cases."""

from dataclasses import replace
from typing import TYPE_CHECKING

from lecturekit.notation import spelling
from lecturekit.notation.layout import split
from lecturekit.notation.reader import conditions, literals
from lecturekit.notation.reader.cursor import spell
from lecturekit.notation.reader.names import indices, whole_name
from lecturekit.notation.tokens import Token
from lecturekit.notation.tree import (
    Add,
    Apply,
    At,
    Bracket,
    Case,
    Cases,
    Divide,
    Entry,
    Matrix,
    Moment,
    Negate,
    Node,
    Symbol,
    call,
    plus,
    times,
)
from lecturekit.notation.walking import free_names

if TYPE_CHECKING:
    from lecturekit.notation.reader.parser import Parser

_MATRICES = ("matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "smallmatrix", "array")
_NORMS = {"1": "taxicab", "2": "norm", "F": "frobenius", "\\mathrm{F}": "frobenius"}
_OPERATORS = ("+", "-", "\\cdot", "/")


def contents(parser: "Parser") -> list[Token]:
    """Takes a bracket, which must be closed by its own kind."""
    opening = parser.peek()
    inside = parser.group()
    if not parser.peek(-1).is_(spelling.OPENERS[opening.text]):
        parser.fail(f"this does not close the {opening.text} before it", parser.peek(-1))
    return inside


def bracketed(parser: "Parser") -> Node:
    is_brace = parser.peek().is_("\\{")
    inside = contents(parser)
    if is_brace and len(split(inside, ",", ":", "\\mid", "\\in", *conditions.COMPARISONS)) > 1:
        parser.fail("a set can't be checked", parser.peek(-1))
    start = parser.at
    lower, upper = parser.scripts()
    if lower is None:
        parser.at = start
        return parser.read(inside)
    if upper is None and len(split(lower, "=")) == 1:
        return Entry(parser.read(inside), indices(parser, lower, None))
    named = whole_name(split(lower, "=")[0]) if len(split(lower, "=")) == 2 else None
    return _evaluated(parser, parser.read(inside, [named.full] if named else []), lower, upper)


def braced(parser: "Parser", alone: bool = False) -> Node:
    """Braces don't print, so they may not change what a sum belongs to."""
    visible = parser.accept("\\boxed")
    opening, before = parser.peek(), parser.peek(-1)
    inside = parser.argument()
    if len(parts := split(inside, "\\choose")) == 2:
        return literals.choose(parser, *parts)
    if len(parts := split(inside, "\\over")) == 2:
        return Divide(parser.read(parts[0]), parser.read(parts[1]))
    node = parser.read(inside)
    is_term = (before.is_("+") or before.start >= opening.start) and parser.peek().is_("", "+", "-")
    if isinstance(node, Add | Negate) and not (visible or alone or is_term or inside[0].nesting):
        parser.fail("braces don't print: put this sum in brackets", opening)
    return node


def between_bars(parser: "Parser") -> Node:
    opening = parser.take()
    inside = _up_to_closing_bar(parser, opening)
    if opening.is_("|"):
        doubled = len(inside) > 2 and inside[0].is_("|") and inside[0].start == opening.end
        if not (doubled and inside[-1].is_("|") and len(split(inside, "|")) == 3):
            return call("bars", parser.read(inside))
        inside = inside[1:-1]
    start = parser.at
    kind, power = parser.scripts()
    named = _NORMS.get("2" if kind is None else spell(kind))
    if named is None:
        parser.fail("only the 1-norm and the Euclidean and Frobenius norms can be read", opening)
    norm = call(named, parser.read(inside))
    if kind is None:
        parser.at = start
    return parser.raised(norm, power) if kind is not None and power is not None else norm


def _up_to_closing_bar(parser: "Parser", opening: Token) -> list[Token]:
    """A plain bar opens after an operator or another opening bar, and closes otherwise."""
    start, depth, bars, opened = parser.at, 0, 1, True
    while not parser.done:
        token = parser.take()
        depth += token.nesting
        if depth == 0 and token.is_(opening.text):
            opened = token.facing > 0 or (token.facing == 0 and opened)
            bars += 1 if opened else -1
            if bars == 0:
                return list(parser.tokens[start : parser.at - 1])
        else:
            opened = token.is_(*_OPERATORS)
    parser.fail("this bar is never closed", opening)
    return None


def angled(parser: "Parser") -> Node:
    """An average of one thing, or the inner product of two."""
    parts = [parser.read(part) for part in split(contents(parser), ",")]
    if len(parts) == 2:
        return times(call("transpose", parts[0]), parts[1])
    below = parser.argument() if parser.accept("_") else None
    if below is not None or len(parts) > 1:
        return Apply(f"\\mathbb{{E}}_{{{spell(below or [])}}}", tuple(parts))
    return Moment("mean", (parts[0],))


def rounded(parser: "Parser") -> Node:
    name = parser.peek().text[2:]
    return call(name, parser.read(_up_to(parser, "\\r" + name)))


def _up_to(parser: "Parser", closing: str) -> list[Token]:
    opening = parser.take()
    start, depth = parser.at, 1
    while depth and not parser.done:
        token = parser.take()
        depth += token.is_(opening.text) - token.is_(closing)
    if depth:
        parser.fail("this bracket is never closed", opening)
    return list(parser.tokens[start : parser.at - 1])


def at_evaluation_bar(parser: "Parser") -> bool:
    return parser.peek().is_("|") and parser.peek(1).is_("_", "^")


def evaluation_bar(parser: "Parser", body: Node) -> Node:
    bar = parser.take()
    lower, upper = parser.scripts()
    if lower is None:
        parser.fail("this bar needs a lower limit", bar)
    return _evaluated(parser, body, lower, upper)


def widen_evaluation(terms: list[Node], barred: list[int]) -> Node | None:
    """In `f(x) + g(x) |_a^b` the bar reaches back over the terms that hold its variable.

    `barred` are the places of the terms that were printed with a bar.
    """
    for index in barred:
        term = terms[index]
        bar = term.operand if isinstance(term, Negate) else term
        if not isinstance(bar, Bracket | At):
            continue
        holding = [i for i in range(index) if bar.variable.name in free_names(terms[i])]
        if holding:
            body = plus(*terms[holding[0] : index], bar.body if bar is term else Negate(bar.body))
            return plus(*terms[: holding[0]], replace(bar, body=body), *terms[index + 1 :])
    return None


def _evaluated(parser: "Parser", body: Node, lower: list[Token], upper: list[Token] | None) -> Node:
    *named, start = split(lower, "=")
    name = whole_name(named[0]) if len(named) == 1 else None
    limits = Add(
        tuple(parser.read(end) for end in (start, *([split(upper, "=")[-1]] if upper else [])))
    )
    variable = (
        Symbol(name.full)
        if name
        else _variable_of(
            parser, free_names(body) - free_names(limits) or free_names(body), lower[0]
        )
    )
    if upper is None:
        return At(body, variable, parser.read(start))
    return Bracket(body, variable, parser.read(start), parser.read(split(upper, "=")[-1]))


def _variable_of(parser: "Parser", names: frozenset[str], where: Token) -> Symbol:
    undeclared = {name for name in names if not parser.knows(name)}
    for candidates in (undeclared & parser.dummies, undeclared, names & parser.dummies, names):
        if len(candidates) == 1:
            return Symbol(next(iter(candidates)))
    parser.fail("name the variable in the lower limit, as in x=0", where)
    return None


def environment(parser: "Parser") -> Node:
    opening = parser.peek()
    inside = parser.group()
    if opening.text in spelling.CHAIN_ENVIRONMENTS:
        return parser.read(inside)
    rows = [split(row, "&") for row in split(inside, "\\\\") if row]
    if opening.text == "cases":
        return Cases(tuple(_case(parser, row, opening) for row in rows))
    if opening.text not in _MATRICES:
        parser.fail(f"can't read the environment {opening.text}", opening)
    if len({len(row) for row in rows}) != 1:
        parser.fail("the rows of this matrix differ in length", opening)
    matrix = Matrix(tuple(tuple(parser.read(cell) for cell in row) for row in rows))
    return call("det", matrix) if opening.text == "vmatrix" else matrix


def _case(parser: "Parser", cells: list[list[Token]], where: Token) -> Case:
    if len(cells) != 2:
        parser.fail("each case needs a value, an & and a condition", where)
    value, condition = (_unpunctuated(cell) for cell in cells)
    if condition and condition[0].kind == "prose":
        word = condition[0].text.strip(",. ").lower()
        if word in ("otherwise", "else") and len(condition) == 1:
            return Case(parser.read(value), ())
        condition = condition[word in spelling.CONDITIONAL_WORDS :]
    return Case(parser.read(value), conditions.conjunction(parser, condition))


def _unpunctuated(tokens: list[Token]) -> list[Token]:
    kept = [token for token in tokens if not token.is_("\\quad")]
    while kept and kept[-1].is_(",", ".", ";"):
        kept.pop()
    return kept
