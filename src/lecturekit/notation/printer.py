"""A tree as LaTeX, with the brackets that show how it was read."""

from lecturekit.notation import spelling
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node

_CONSTANTS = {
    "e": "e",
    "pi": r"\pi",
    "infinity": r"\infty",
    "const": r"\text{const}",
    "nonexistent": r"\text{undefined}",
}
_CALLS = {
    "gamma": r"\Gamma({})",
    "beta": "B({}, {})",
    "digamma": r"\psi({})",
    "trigamma": r"\psi'({})",
    "binomial": r"\binom{{{}}}{{{}}}",
    "multinomial": r"\binom{{{}}}{{{}}}",
    "abs": r"\left|{}\right|",
    "bars": r"\left|{}\right|",
    "norm": r"\left\|{}\right\|",
    "taxicab": r"\left\|{}\right\|_1",
    "zeta": r"\zeta({})",
    "dot": r"\cdot ({})",
    "cross": r"\times ({})",
    "frobenius": r"\left\|{}\right\|_F",
    "floor": r"\lfloor {} \rfloor",
    "ceil": r"\lceil {} \rceil",
    "root": r"\sqrt[{1}]{{{0}}}",
    "delta": r"\delta_{{{}, {}}}",
    "trace": r"\operatorname{{tr}}({})",
}
_POSTFIX = {"factorial": "!", "doublefactorial": "!!", "transpose": r"^\top", "prime": "'"}
_FILLED = {"identity": r"\mathbf{I}", "zeros": r"\mathbf{0}", "ones": r"\mathbf{1}"}
_RELATIONS = {"<": "<", "<=": r"\le", "=": "=", "!=": r"\ne"}
_MEMBERSHIPS = {"integer": r"\in \mathbb{Z}", "definite": r"\succ 0"}
_MOMENTS = {
    "mean": r"\mathbb{E}",
    "variance": r"\operatorname{Var}",
    "covariance": r"\operatorname{Cov}",
}
_REGIONS = {"space": r"\mathbb{R}", "simplex": r"\Delta", "definite": r"\mathbb{S}_{++}"}
_INFIX = spelling.ABSTRACT_OPERATORS | {"\\pm", "\\mp", "\\in", "\\notin"}
_REACHING = (t.Add, t.Negate, t.Binder, t.Derivative, t.Antiderivative)


def latex(node: Node) -> str:
    match node:
        case t.Number(value, decimals):
            return _number(node) if decimals or value.denominator != 1 else str(value)
        case t.Symbol(name):
            return name
        case t.Constant(name):
            return _CONSTANTS[name]
        case t.Add(terms):
            first, *rest = (_bracketed(term, t.Add) for term in terms)
            return first + "".join(f" - {s[1:]}" if s[0] == "-" else f" + {s}" for s in rest)
        case t.Negate(operand):
            return "-" + _bracketed(operand, t.Add, t.Negate)
        case t.Multiply(factors):
            first, *rest = (_bracketed(factor, *_REACHING) for factor in factors)
            return first + "".join((r" \cdot " if _is_numeric(s) else r" \, ") + s for s in rest)
        case t.Divide(numerator, denominator):
            return rf"\frac{{{latex(numerator)}}}{{{latex(denominator)}}}"
        case t.Power(base, t.HALF):
            return rf"\sqrt{{{latex(base)}}}"
        case t.Power(base, exponent) | t.MatrixPower(base, exponent):
            return f"{_tight(base)}^{{{latex(exponent)}}}"
        case t.Call(function, (operand,)) if function in _POSTFIX:
            return _tight(operand) + _POSTFIX[function]
        case t.Call(function, arguments) if function in _CALLS:
            return _CALLS[function].format(*map(latex, arguments))
        case t.Call(function, arguments):
            return rf"\operatorname{{{function}}}({_listed(arguments)})"
        case t.Apply(name, (first, second)) if name in _INFIX:
            return f"{_tight(first)} {name} {_tight(second)}"
        case t.Apply(name, arguments, indexed):
            return f"{name}{{{_listed(arguments)}}}" if indexed else f"{name}({_listed(arguments)})"
        case t.Binder() | t.Antiderivative() | t.Derivative():
            return _operator(node)
    return _structure(node)


def _is_numeric(text: str) -> bool:
    return text.removeprefix("\\frac{")[0].isdigit()


def _number(node: t.Number) -> str:
    if node.decimals:
        digits = str(node.value * 10**node.decimals).zfill(node.decimals + 1)
        return f"{digits[: -node.decimals]}.{digits[-node.decimals :]}"
    sign = "-" * (node.value < 0)
    return rf"{sign}\frac{{{abs(node.value.numerator)}}}{{{node.value.denominator}}}"


def _listed(nodes: tuple[Node, ...]) -> str:
    return ", ".join(map(latex, nodes))


def _bracketed(node: Node, *kinds: type[Node]) -> str:
    if isinstance(node, t.Guarded):
        return _bracketed(node.body, *kinds)
    return rf"\left({latex(node)}\right)" if isinstance(node, kinds) else latex(node)


def _tight(node: Node) -> str:
    whole = isinstance(node, t.Number) and node.value.denominator == 1 and node.value >= 0
    simple = whole or isinstance(node, t.Symbol | t.Constant | t.Entry | t.Matrix | t.Moment)
    return latex(node) if simple else rf"\left({latex(node)}\right)"


def _operator(node: t.Binder | t.Antiderivative | t.Derivative) -> str:
    body, variable = _bracketed(node.body, t.Add, t.Negate), latex(node.variable)
    differential = rf"\, \mathrm{{d}}{variable}"
    match node:
        case t.Sum() | t.Product():
            sign = r"\sum" if isinstance(node, t.Sum) else r"\prod"
            body = _bracketed(node.body, t.Add, t.Negate, t.Multiply)
            return f"{sign}_{{{variable}={latex(node.lower)}}}^{{{latex(node.upper)}}} {body}"
        case t.Integral():
            return rf"\int_{{{latex(node.lower)}}}^{{{latex(node.upper)}}} {body} {differential}"
        case t.Bracket():
            limits = f"_{{{variable}={latex(node.lower)}}}^{{{latex(node.upper)}}}"
            return rf"\left[{latex(node.body)}\right]{limits}"
        case t.ForAll():
            return rf"{body} \text{{ for every }} {variable}"
        case t.At():
            return rf"\left[{latex(node.body)}\right]_{{{variable}={latex(node.value)}}}"
        case t.Limit():
            side = ("", "^+", "^-")[node.side]
            return rf"\lim_{{{variable} \to {latex(node.target)}{side}}} {body}"
        case t.Over(region="unspecified"):
            return f"{node.printed} {body}" + differential * node.printed.startswith("\\int")
        case t.Over(total=Node() as total):
            return rf"\sum_{{|{variable}| = {latex(total)}}} {body}"
        case t.Over(size=Node() as size):
            return rf"\int_{{{_REGIONS[node.region]}^{{{latex(size)}}}}} {body} {differential}"
        case t.Derivative():
            return rf"\frac{{\partial}}{{\partial {variable}}} \left[{latex(node.body)}\right]"
    return rf"\int {body} {differential}"


def _given(first: tuple[Node, ...], second: tuple[Node, ...]) -> str:
    return r" \mid ".join(_listed(part) for part in (first, second) if part)


def _structure(node: Node) -> str:
    match node:
        case t.Entry(matrix, indices):
            plain = isinstance(matrix, t.Symbol) and "_" not in matrix.name
            return f"{latex(matrix) if plain else f'[{latex(matrix)}]'}_{{{_listed(indices)}}}"
        case t.Matrix(rows):
            cells = r" \\ ".join(" & ".join(map(latex, row)) for row in rows)
            return rf"\begin{{pmatrix}} {cells} \end{{pmatrix}}"
        case t.Block():
            return (
                rf"\operatorname{{block}}_{{{node.row + 1}{node.column + 1}}}({latex(node.matrix)})"
            )
        case t.Filled(index=Node() as index):
            return rf"\mathbf{{e}}_{{{latex(index)}}}"
        case t.Filled(kind):
            return _FILLED[kind]
        case t.Compare(relation, left, _) if relation in _MEMBERSHIPS:
            return f"{latex(left)} {_MEMBERSHIPS[relation]}"
        case t.Compare(relation, left, right):
            return f"{latex(left)} {_RELATIONS[relation]} {latex(right)}"
        case t.Case(value, conditions):
            return f"{latex(value)} & " + (_listed(conditions) or r"\text{otherwise}")
        case t.Cases(cases):
            return r"\begin{cases} " + r" \\ ".join(map(latex, cases)) + r" \end{cases}"
        case t.Guarded(body):
            return latex(body)
        case t.DensityCall(name, variables, parameters):
            return f"{name}({_given(variables, parameters)})"
        case t.Moment(kind, arguments, given):
            return f"{_MOMENTS[kind]}[{_given(arguments, given)}]"
        case t.Probability(events, given):
            return f"p({_given(events, given)})"
    raise TypeError(f"no LaTeX for {type(node).__name__}")
