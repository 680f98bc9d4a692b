"""Derivatives in Leibniz's notation, and gradients."""

from dataclasses import replace
from typing import TYPE_CHECKING

from lecturekit.notation.printer import latex
from lecturekit.notation.reader.cursor import spell
from lecturekit.notation.reader.integrals import is_d
from lecturekit.notation.reader.names import resolve, starts_name, take_name
from lecturekit.notation.tokens import Token
from lecturekit.notation.tree import (
    TWO,
    Apply,
    At,
    Bracket,
    Call,
    Derivative,
    Entry,
    Node,
    Power,
    Symbol,
    call,
)

if TYPE_CHECKING:
    from lecturekit.notation.reader.parser import Parser

MAX_ORDER = 6


def _is_mark(token: Token) -> bool:
    return is_d(token) or token.is_("\\partial")


def is_derivative(parser: "Parser", top: list[Token], bottom: list[Token]) -> bool:
    if not (top and len(bottom) > 1 and _is_mark(top[0]) and _is_mark(bottom[0])):
        return False
    if not (starts_name(bottom[1]) or bottom[1].is_("(", "{")):
        return False
    may_be_factor = top[0].is_("d") and parser.knows("d")
    return not may_be_factor or parser.choices.usual(r"write the differential as \mathrm{d}")


def leibniz(parser: "Parser", top: list[Token], bottom: list[Token]) -> Node:
    above = parser.inner(top)
    above.take()
    order = _order(above)
    variables = _variables(parser.inner(bottom), order)
    if above.done:
        body = _operand(parser)
    else:
        body = parser.read(top[above.at :])
        if isinstance(body, Symbol | Entry) and not _is_known_function(parser, body, variables):
            body = Apply(latex(body), tuple(variables))
    return _differentiated(parser, body, variables)


def _differentiated(parser: "Parser", body: Node, variables: list[Node]) -> Node:
    """In `d/dx f |_{x=0}` the derivative comes first. A transposed variable asks for a row."""
    if isinstance(body, At | Bracket):
        return replace(body, body=_differentiated(parser, body.body, variables))
    if len(variables) == 1 and isinstance(row := variables[0], Call):
        return call("transpose", Derivative(body, row.arguments[0], flipped=True))
    for variable in reversed(variables):
        variable = variable.arguments[0] if isinstance(variable, Call) else variable
        is_array = isinstance(variable, Symbol) and parser.holds_arrays(variable)
        usual = not is_array or parser.choices.usual("a Jacobian has a row for each output here")
        body = Derivative(body, variable, flipped=not usual)
    return body


def _is_known_function(parser: "Parser", body: Symbol | Entry, variables: list[Node]) -> bool:
    """Nobody writes dy/dx for a y that is independent of x."""
    array = body.matrix if isinstance(body, Entry) else body
    if any(array in (other, getattr(other, "matrix", None)) for other in variables):
        return True
    return isinstance(array, Symbol) and array.name in parser.scope.definitions


def _order(cursor: "Parser") -> int:
    if not cursor.accept("^"):
        return 1
    digits = spell(cursor.argument())
    if not (digits.isdecimal() and 1 <= int(digits) <= MAX_ORDER):
        cursor.fail(f"the order of a derivative must be a number up to {MAX_ORDER}")
    return int(digits)


def _variables(below: "Parser", order: int) -> list[Node]:
    powers: list[tuple[Node, int]] = []
    while not below.done:
        if not _is_mark(below.take()):
            below.fail("a differential should stand here", below.peek(-1))
        grouped = below.peek().is_("(", "{")
        variable = below.read(below.group()) if grouped else resolve(below, take_name(below))
        if below.peek().is_("^") and not below.peek(1 + below.peek(1).is_("{")).text.isdigit():
            variable = below.scripted(variable)
        powers.append((variable, _order(below)))
    excess = sum(power for _, power in powers) - order
    squared = [variable for variable, power in powers if power == 2]
    if excess == 0:
        return [variable for variable, power in powers for _ in range(power)]
    if excess != len(squared) or len(powers) != order:
        below.fail("the orders above and below differ", below.tokens[0])
    return [Power(variable, TWO) if power == 2 else variable for variable, power in powers]


def _operand(parser: "Parser") -> Node:
    """The operator reaches over the whole product, unless a bracket and a gap end it sooner."""
    if parser.peek().is_("(", "[", "\\{"):
        first = parser.factor()
        if parser.at_end_of_product():
            return first
        apart = parser.peek().spaced or parser.peek().is_("\\cdot", "|")
        if parser.choices.usual("bracket what is differentiated") == apart:
            return first
        return parser.product(first)
    return parser.signed()


def gradient(parser: "Parser") -> Node:
    operator = parser.take()
    below, above = parser.scripts()
    if below is None or (above is not None and spell(above) != "2"):
        parser.fail(r"name the variable, as in \nabla_{\mathbf{x}}", operator)
    variable = parser.read(below)
    found = _differentiated(parser, _operand(parser), [variable] * (1 + (above is not None)))
    is_hessian = above is None or parser.choices.usual("write a Laplacian as a trace")
    return found if is_hessian else call("trace", found)
