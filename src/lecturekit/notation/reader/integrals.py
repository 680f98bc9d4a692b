"""Integrals: their limits or region, and the differential that ends them."""

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lecturekit.notation.reader.cursor import Cursor, spell
from lecturekit.notation.reader.names import starts_name, take_name, whole_name
from lecturekit.notation.reader.sets import read_set
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tokens import Token, tokenize
from lecturekit.notation.tree import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    Antiderivative,
    Entry,
    Integral,
    Node,
    Number,
    Over,
    Symbol,
    number,
    plus,
    times,
)
from lecturekit.notation.walking import free_names, swap, walk

if TYPE_CHECKING:
    from lecturekit.notation.reader.parser import Parser


def is_d(token: Token) -> bool:
    return token.text == "d" and token.kind in ("plain", "word")


def integration_variables(tokens: Sequence[Token]) -> frozenset[str]:
    """Looks ahead for differentials, so that `x(1-x)` is known for a product before its `dx`."""
    names = set()
    for index, token in enumerate(tokens[:-1]):
        if (is_d(token) or token.is_("\\partial")) and starts_name(tokens[index + 1]):
            try:
                names.add(take_name(Cursor(tokens[index + 1 : index + 30])).full)
            except UnreadableError:
                continue  # the parser will point at it
    return frozenset(names)


def at_differential(parser: "Parser") -> bool:
    if not (parser.open_integrals and is_d(parser.peek()) and starts_name(parser.peek(1))):
        return False
    if parser.peek().kind == "word" or not parser.knows("d"):
        return True
    # A declared d is a factor if enough differentials follow it.
    rest = parser.tokens[parser.at + 1 :]
    later = sum(is_d(a) and starts_name(b) for a, b in itertools.pairwise(rest))
    return later - sum(token.is_("\\int") for token in rest) < parser.open_integrals


def numerator_with_differential(parser: "Parser", top: list[Token]) -> Node | None:
    r"""Reads the numerator of `\int \frac{x \, dx}{1 + x}` and keeps its differential aside."""
    if not parser.open_integrals or parser.knows("d"):
        return None
    for index, token in enumerate(top):
        if is_d(token) and whole_name(top[index + 1 :]):
            parser.early_differential = top[index + 1 :]
            return parser.read(top[:index]) if index else ONE
    return None


def integral(parser: "Parser") -> Node:
    sign = parser.take()
    below, above = parser.scripts()
    count = sign.text.count("i")
    parser.open_integrals += count
    empty = at_differential(parser)
    body = ONE if empty else _integrand(parser)
    variables = [_differential(parser, sign) for _ in range(count)]
    parser.open_integrals -= count
    if empty and parser.at_juxtaposed_factor():  # the differential first, as physicists write
        following = parser.product()
        if not any(variable.name in free_names(following) for variable in variables):
            return times(_over(parser, ONE, variables, below, above, sign), following)
        body = following
    return _over(parser, body, variables, below, above, sign)


def _integrand(parser: "Parser") -> Node:
    first = parser.signed()
    if parser.early_differential or not parser.peek().is_("+", "-"):
        return first
    return plus(first, parser.sum())


def _differential(parser: "Parser", sign: Token) -> Symbol:
    if early := whole_name(parser.early_differential):
        parser.early_differential = []
        return Symbol(early.full)
    if not at_differential(parser):
        parser.fail("this integral needs a differential such as dx", sign)
    parser.take()
    name = take_name(parser).full
    while parser.accept("'"):
        name += "'"
    measure = parser.peek().is_("(") and not parser.peek().spaced and parser.peek(2).is_(")")
    if parser.peek().is_("^") or measure:
        parser.fail("integrate over a plain variable")
    return Symbol(name)


def _over(
    parser: "Parser",
    body: Node,
    variables: list[Symbol],
    below: list[Token] | None,
    above: list[Token] | None,
    sign: Token,
) -> Node:
    for variable in variables:
        body = _with_entry_as_dummy(parser, body, variable, sign)
        if below is not None and above is not None:
            lower, upper = (_limit(parser, part, variable) for part in (below, above))
            body = Integral(body, variable, lower, upper)
        elif below is not None:
            body = _over_set(parser, body, variable, below, len(variables))
        elif above is not None:
            parser.fail("this integral needs a lower limit", sign)
        elif parser.scope.is_array(variable.name) or parser.scope.law_of(variable.name):
            body = Over(body, variable, "declared")
        else:
            body = Antiderivative(body, variable)
    return body


def _with_entry_as_dummy(parser: "Parser", body: Node, variable: Symbol, sign: Token) -> Node:
    """In an integral over `x_1`, that name is the dummy even if a vector x is declared."""
    entry = parser.read(tokenize(variable.name)) if "_" in variable.name else None
    if not isinstance(entry, Entry):
        return body
    body = swap(body, entry, variable)
    entries = [node for node in walk(body) if isinstance(node, Entry)]
    others = [node for node in entries if node.matrix == entry.matrix]
    fixed = all(isinstance(i, Number) for node in [entry, *others] for i in node.indices)
    if sum(node == entry.matrix for node in walk(body)) > len(others) * fixed:
        parser.fail(f"integrate over the whole vector, or give {variable.name} a new name", sign)
    return body


def _limit(parser: "Parser", tokens: list[Token], variable: Symbol) -> Node:
    for index, token in enumerate(tokens):
        if token.is_("=") and (name := whole_name(tokens[:index])):
            if name.full != variable.name:
                parser.fail(f"these limits are for {name.full}, but the differential is not", token)
            return parser.read(tokens[index + 1 :])
    return parser.read(tokens)


def _over_set(
    parser: "Parser", body: Node, variable: Symbol, below: list[Token], count: int
) -> Node:
    region = read_set(parser, below)
    if region is None or region.integer:
        return Over(body, variable, "unspecified", printed=f"\\int_{{{spell(below)}}}")
    coordinates = len(region.shape) == 1 and region.shape[0] == number(count)
    if not region.shape or (coordinates and count > 1 and not region.structure):
        lower, upper = region.lower, region.upper
        return Integral(body, variable, lower or MINUS_INFINITY, upper or INFINITY)
    whole_space = len(region.shape) == 1 and not (region.lower or region.upper)
    if region.structure not in ("simplex", "definite") and not whole_space:
        parser.fail(f"can't integrate over {spell(below)}", below[0])
    return Over(body, variable, region.structure or "space", region.shape[0])
