"""What a name starts: a function call, a moment, a density, a constant or just a symbol."""

from dataclasses import replace
from typing import TYPE_CHECKING

from lecturekit.notation.layout import split
from lecturekit.notation.reader import brackets, conditions, probability
from lecturekit.notation.reader.cursor import spell
from lecturekit.notation.reader.names import Name, indices, resolve, take_name
from lecturekit.notation.tokens import Token
from lecturekit.notation.tree import (
    HALF,
    ONE,
    PI,
    TWO,
    ZERO,
    Apply,
    At,
    Call,
    Case,
    Cases,
    Constant,
    Derivative,
    Divide,
    Entry,
    Negate,
    Node,
    Power,
    Symbol,
    call,
    times,
)

if TYPE_CHECKING:
    from lecturekit.notation.reader.parser import Parser

_CIRCULAR = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_SAME = (*_CIRCULAR, "cot", "sec", "csc", "coth", "sech", "csch", "exp", "log", "det", "erf")
FUNCTIONS = {
    **{name: name for name in (*_SAME, "erfc", "diag", "min", "max", "sign", "abs")},
    **{prefix + name: "arc" + name for name in _CIRCULAR for prefix in ("arc", "ar", "a")},
    **dict.fromkeys(["tr", "Tr", "trace"], "trace"),
    "ln": "log",
    "sgn": "sign",
}
# Letters that are functions before a bracket, unless they are declared: name, arguments.
_LETTERS = {
    "\\Gamma": ("gamma", 1),
    "\\psi": ("digamma", 1),
    "\\zeta": ("zeta", 1),
    "\\Phi": ("Phi", 1),
    "\\psi'": ("trigamma", 1),
    "\\psi_{1}": ("trigamma", 1),
    "B": ("beta", 2),
    "\\mathrm{B}": ("beta", 2),
    "\\beta": ("beta", 2),
}
_CONSTANTS = {
    "e": Constant("e"),
    "\\mathrm{e}": Constant("e"),
    "\\pi": PI,
    **dict.fromkeys(
        ["\\mathrm{const}", "\\mathrm{const.}", "\\mathrm{constant}"], Constant("const")
    ),
}
_OPENERS = ("(", "[", "\\{")


def _function_of(token: Token) -> str | None:
    is_command = token.kind == "plain" and token.text.startswith("\\")
    return FUNCTIONS.get(token.text.lstrip("\\")) if is_command or token.kind == "word" else None


def starts_function(parser: "Parser") -> bool:
    token = parser.peek()
    return bool(_function_of(token)) or token.is_("\\sum", "\\prod", "\\int", "\\lim")


def named(parser: "Parser") -> Node:
    if function := _function_of(parser.peek()):
        parser.take()
        return _elementary(parser, function)
    name = take_name(parser)
    primes = 0
    while parser.peek(primes).is_("'"):
        primes += 1
    definition = parser.scope.definitions.get(name.full)
    if definition is not None and definition.parameters:
        parser.at += primes
        return _defined(parser, name.full, len(definition.parameters), primes)
    if primes and (parser.knows(name.full + "'" * primes) or not parser.scope.is_array(name.full)):
        parser.at += primes
        name = name._replace(label=name.label + "'" * primes)
    return (
        probability.named(parser, name)
        or _special(parser, name)
        or _indicator(parser, name)
        or _symbol_or_unknown_function(parser, name)
    )


def _arguments(parser: "Parser") -> tuple[Node, ...]:
    return tuple(parser.read(part) for part in split(brackets.contents(parser), ",", ";"))


def _opens_arguments(parser: "Parser") -> bool:
    r"""Also unwraps `\Gamma{(a)}`."""
    if parser.peek().is_("{") and parser.peek(1).is_(*_OPENERS):
        start = parser.at
        inside = parser.group()
        parser.tokens = [*parser.tokens[:start], *inside, *parser.tokens[parser.at :]]
        parser.at = start
    return parser.peek().is_(*_OPENERS)


def _defined(parser: "Parser", name: str, count: int, primes: int) -> Node:
    where = parser.peek(-1)
    power = parser.argument() if parser.accept("^") else None
    if power is not None and not spell(power).isdecimal():
        parser.fail("put the power after the function's argument", where)
    arguments = _arguments(parser) if _opens_arguments(parser) else ()
    if len(arguments) != count or (primes and count > 1):
        parser.fail(f"{name} is a function of {count} in brackets", where)
    node: Node = Apply(name, arguments)
    if primes:
        dummy = Symbol(parser.scope.definitions[name].parameters[0] + "'")
        node = Apply(name, (dummy,))
        for _ in range(primes):
            node = Derivative(node, dummy)
        node = At(node, dummy, arguments[0])
    return node if power is None else parser.raised(node, power)


def _special(parser: "Parser", name: Name) -> Node | None:
    if name.base == "\\delta" and name.subscript and not parser.knows(name.full):
        pair = len(name.subscript) == 2 or len(split(list(name.subscript), ",")) == 2
        if pair and not parser.scope.is_array(name.bold.base):
            return Call("delta", indices(parser, list(name.subscript), 2))
    function, count = _LETTERS.get(name.full, ("", 0))
    if not function or (count == 1 and (parser.knows(name.full) or name.full in parser.dummies)):
        return None
    start = parser.at
    power = parser.argument() if parser.accept("^") else None
    if _opens_arguments(parser) and (power is None or spell(power).isdecimal()):
        parts = split(brackets.contents(parser), ",")
        if len(parts) == count:
            node: Node = Call(function, tuple(parser.read(part) for part in parts))
            if function == "Phi":  # the standard Gaussian's distribution function
                node = Divide(
                    call("erfc", Negate(Divide(parser.read(parts[0]), Power(TWO, HALF)))), TWO
                )
            return node if power is None else parser.raised(node, power)
    parser.at = start
    return None


def _symbol_or_unknown_function(parser: "Parser", name: Name) -> Node:
    is_variable = parser.knows(name.full) or name.full in parser.dummies
    if name.full in _CONSTANTS and not is_variable:
        return _CONSTANTS[name.full]
    node = resolve(parser, name)
    if isinstance(node, Entry) and len(node.indices) == 2 and parser.peek().is_("^"):
        return _entry_of_power(parser, node, name.raised_first)
    bracket = parser.peek()
    is_word = name.letter.startswith("\\mathrm") or "\\mathcal" in name.fonts
    opens = bracket.is_(*_OPENERS) if is_word else bracket.is_("(") and not bracket.spaced
    if is_variable or not isinstance(node, Symbol) or not opens:
        return node
    start = parser.at
    parts = split(brackets.contents(parser), ",", ";", "\\mid")
    if is_word:  # KL[P || Q]
        parts = [piece for part in parts for piece in split(part, "|", "\\|") if piece]
    if len(parts) == 1 and not is_word and len(split(parts[0], "+", "-")) > 1:
        parser.at = start  # a(a+1), more likely than f(x+1)
        return Apply(name.full, ()) if name.letter in ("f", "g", "h", "F", "G") else node
    parts = [
        p for part in parts for p in (split(part, "|") if len(split(part, "|")) == 2 else [part])
    ]
    marks = [t.text for t in parser.tokens[start : parser.at] if t.is_(";", "|", "\\|", "\\mid")]
    label = f"^{{{' '.join(marks)}}}" if marks else ""  # f(a, b) is not f(a | b)
    return Apply(name.full + label, tuple(parser.read(part) for part in parts))


def _entry_of_power(parser: "Parser", entry: Entry, raised_first: bool) -> Node:
    """`A^{-1}_{ij}` prints like `A_{ij}^{-1}`, and may be an entry of the inverse."""
    start = parser.at
    parser.take()
    script = parser.argument()
    if spell(script) in ("T", "\\top", "\\mathrm{T}") or (
        spell(script) == "-1" and raised_first == parser.choices.usual("bracket the inverse")
    ):
        return replace(entry, matrix=parser.raised(entry.matrix, script))
    parser.at = start
    return entry


def _indicator(parser: "Parser", name: Name) -> Node | None:
    if name.base not in ("\\mathbb{1}", "\\mathbb{I}", "\\mathbf{1}") or name.subscript:
        return None
    start = parser.at
    if parser.peek().is_(*_OPENERS) and conditions.cut(inside := brackets.contents(parser))[1]:
        return Cases((Case(ONE, conditions.conjunction(parser, inside)), Case(ZERO, ())))
    parser.at = start
    return None


def _elementary(parser: "Parser", function: str) -> Node:
    where = parser.peek(-1)
    base, power = parser.scripts()
    if base is not None and function != "log":
        parser.fail(f"can't read a subscript on {where.text}", where)
    if power is not None and spell(power) == "-1" and function in _CIRCULAR:
        function, power = "arc" + function, None
    if power is not None and (not power or power[0].is_("-", "(")):
        parser.fail("put the power after the function's argument", where)
    arguments = _function_arguments(parser, function, raised=power is not None)
    if (len(arguments) > 1) != (function in ("min", "max")) and function != "diag":
        parser.fail(f"{where.text} has the wrong number of arguments", where)
    node: Node = Call(function, arguments)
    if base is not None:
        node = Divide(node, call("log", parser.read(base)))
    return node if power is None else parser.raised(node, power)


def _function_arguments(parser: "Parser", function: str, raised: bool) -> tuple[Node, ...]:
    if not _opens_arguments(parser):
        return (_bare_argument(parser),)
    arguments = _arguments(parser)
    following = parser.peek()
    if len(arguments) == 1 and following.is_("^", "!"):
        mark = parser.peek(1 + parser.peek(1).is_("{"))
        inside = following.is_("!") or mark.is_("\\top") or mark.text == "T" or raised
        if inside == parser.choices.usual(f"bracket what the power of {function} belongs to"):
            return (parser.scripted(arguments[0]),)
    return arguments


def _bare_argument(parser: "Parser") -> Node:
    r"""`\sin 2\pi x` takes the factors printed close together, up to the next function."""
    if parser.peek().is_("-"):
        parser.fail("put a negative argument in brackets")
    if parser.peek().is_("{"):
        return parser.scripted(brackets.braced(parser, alone=True))
    factors = [parser.factor()]
    while parser.at_juxtaposed_factor() and not starts_function(parser):
        apart = parser.peek().spaced or parser.peek().is_("\\frac", *_OPENERS)
        if apart == parser.choices.usual("bracket the function's argument"):
            break
        factors.append(parser.factor())
    argument = times(*factors)
    if parser.peek().is_("/") and not parser.choices.usual("bracket the function's argument"):
        parser.take()
        return Divide(argument, parser.factor())
    return argument
