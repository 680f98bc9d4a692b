"""A printed formula as a student would type it, and the names by which its symbols are typed."""

import re

from lecturekit.notation import tree as t
from lecturekit.notation.printer import latex
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import children

# What the browser's `answers/arithmetic.js` calls each function of the reader's.
_FUNCTIONS = {
    **{name: name for name in ("exp", "log", "sin", "cos", "tan", "arctan", "tanh", "erf")},
    **{name: name for name in ("floor", "abs", "det", "diag", "norm")},
    "gamma": "Gamma",
    "beta": "Beta",
    "digamma": "digamma",
    "binomial": "binom",
    "trace": "tr",
}
_FONT = re.compile(r"\\(?:math[a-z]+|text[a-z]*|operatorname)")
_ACCENT = re.compile(r"\\(hat|bar|tilde|check|breve)\{([^_]*?)\}(?=$|[_'^])")
_MINUS_ONE = t.Negate(t.ONE)


class UntypableError(Exception):
    """The message is the LaTeX of the part that can't be typed."""


def symbols_of(node: Node) -> list[Node]:
    """The parts that are typed by name: symbols, entries such as `x_k`, and family members."""
    if isinstance(node, t.Sum) and isinstance(node.body, t.Entry):
        return symbols_of(node.body.matrix)
    if _is_named(node):
        return [node]
    return list(dict.fromkeys(each for child in children(node) for each in symbols_of(child)))


def name_of(symbol: Node) -> str:
    r"""
    >>> [name_of(t.Symbol(name)) for name in (r"\mathbf{\Sigma}_{ab}", r"\bar{x}")]
    ['Sigma_ab', 'xbar']
    """
    printed = _ACCENT.sub(r"\2\1", _FONT.sub("", latex(symbol)).replace(r"\mid", ""))
    return re.sub(r"[^\w']", "", printed.replace("*", "star").replace(r"\var", ""))


def typed(node: Node) -> str:
    r"""
    >>> from lecturekit.notation.reading import read
    >>> typed(read(r"\frac{a(a+1)}{\lambda^2}", r"a, \lambda > 0"))
    'a*(a + 1)/lambda^2'
    """
    match node:
        case _ if _is_named(node):
            return name_of(node)
        case t.Number(value, decimals):
            return latex(node) if decimals else str(value)
        case t.Constant("e" | "pi" as name):
            return name
        case t.Add(terms):
            return " + ".join(_inside(term, t.Add) for term in terms).replace("+ -", "- ")
        case t.Negate(operand):
            return "-" + _inside(operand, t.Add, t.Negate)
        case t.Multiply(factors):
            return "*".join(_inside(factor, t.Add, t.Negate, t.Divide) for factor in factors)
        case t.Divide(top, bottom):
            below = _inside(bottom, t.Add, t.Negate, t.Multiply, t.Divide)
            return f"{_inside(top, t.Add, t.Divide)}/{below}"
        case t.Power(base, t.HALF):
            return f"sqrt({typed(base)})"
        case t.Power(base, exponent):
            return f"{_tight(base)}^{'-1' if exponent == _MINUS_ONE else _tight(exponent)}"
        case t.Call("transpose" | "prime", (operand,)):
            return f"{_tight(operand)}^T"
        case t.Call("factorial", (operand,)):
            return f"{_tight(operand)}!"
        case t.Call("bars", (operand,)):
            return f"|{typed(operand)}|"
        case t.Call(function, arguments) if function in _FUNCTIONS:
            return f"{_FUNCTIONS[function]}({', '.join(map(typed, arguments))})"
        case t.Sum(t.Entry(t.Symbol() as vector, (index,)), dummy, t.ONE) if index == dummy:
            return f"sum({typed(vector)})"
        case t.Matrix((row,)):
            return f"[{', '.join(map(typed, row))}]^T"
        case t.Matrix(rows):
            between = "; " if len(rows[0]) > 1 else ", "
            return "[" + between.join(", ".join(map(typed, row)) for row in rows) + "]"
        case t.Filled("identity" | "zeros" as kind):
            return "I" if kind == "identity" else "0"
    raise UntypableError(latex(node))


def _is_named(node: Node) -> bool:
    match node:
        case t.Entry(t.Symbol(), indices) | t.Apply(_, indices, True):
            return all(isinstance(index, t.Symbol | t.Number) for index in indices)
    return isinstance(node, t.Symbol)


def _inside(node: Node, *kinds: type[Node]) -> str:
    is_fraction = isinstance(node, t.Number) and "/" in typed(node)
    return f"({typed(node)})" if is_fraction or isinstance(node, kinds) else typed(node)


def _tight(node: Node) -> str:
    has_postfix = isinstance(node, t.Call) and node.function in ("transpose", "prime", "factorial")
    loose = (t.Add, t.Negate, t.Multiply, t.Divide, t.Power)
    return f"({typed(node)})" if has_postfix else _inside(node, *loose)
