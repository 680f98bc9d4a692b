"""Reasonable declarations for symbols that have none."""

from itertools import islice
from typing import NamedTuple

from lecturekit.checker.guessed_shapes import Shapes, letter_of, shapes
from lecturekit.checker.numeric.structure import is_piecewise
from lecturekit.notation import tree as t
from lecturekit.notation.printer import latex
from lecturekit.notation.scope import ENTRY, Definition, Scope, Variable
from lecturekit.notation.tree import ONE, ZERO, Node, Symbol
from lecturekit.notation.walking import contains, free_names, parts_of_kind, walk

_COUNTING = ("factorial", "binomial", "delta")
_RANGES: tuple[tuple[Node, Node | None], ...] = ((ZERO, None), (ZERO, ONE), (t.number(4), None))
_COVARIANCES = ("\\Sigma", "\\Lambda", "\\Psi", "\\Omega")
_OFTEN_COVARIANCES = tuple("SVPQRKWLCU")


class Guess(NamedTuple):
    """`lines` are the declarations that an author would write for it."""

    scope: Scope
    lines: tuple[str, ...]


def undeclared_names(node: Node, scope: Scope) -> list[str]:
    """Also those that a definition brings in."""
    found: set[str] = set()
    seen: set[str] = set()
    pending = [(node, frozenset[str]())]
    while pending:
        part, parameters = pending.pop()
        called = {n.name for n in parts_of_kind(part, t.Apply)} & scope.definitions.keys()
        for name in (free_names(part) | called) - parameters - seen:
            seen.add(name)
            if definition := scope.definitions.get(name):
                pending.append((definition.body, frozenset(definition.parameters)))
            elif not scope.knows(name):
                found.add(name)
    return sorted(found)


def guesses(left: Node, right: Node, names: list[str], scope: Scope) -> list[Guess]:
    """The likeliest comes first."""
    both = t.Add((left, right))
    counts = _counts(both) & set(names)
    changes_form = (
        contains(both, t.Integral, t.Limit) or t.INFINITY in walk(both) or is_piecewise(both)
    )
    found = {}
    for shaped in islice(
        shapes(left, right, [name for name in names if name not in counts], scope), 3
    ):
        for definite in (False, True):
            for bounds in _RANGES if changes_form else _RANGES[:1]:
                guess = _declared(scope, names, shaped, counts, bounds, definite)
                found[guess.lines] = _with_means(_where_real(guess, both), shaped)
    return list(found.values())


def is_far_fetched(guess: Guess, node: Node, names: list[str]) -> bool:
    """Whether it takes a matrix for a covariance on no better ground than a Latin letter."""
    operands = [
        part.base if isinstance(part, t.Power) else part
        for part in walk(node)
        if (isinstance(part, t.Power) and not isinstance(part.exponent, t.Number))
        or (isinstance(part, t.Call) and part.function in ("det", "bars"))
    ]
    inverted = free_names(t.Add(tuple(operands)))
    return any(
        variable.structure == "definite" and letter_of(name) in _OFTEN_COVARIANCES
        for name, variable in guess.scope.variables.items()
        if name in names and name not in inverted
    )


def _where_real(guess: Guess, node: Node) -> Guess:
    """An author means the values at which the logarithms, roots, ranges and indices make sense."""
    needs: list[t.Compare] = []
    for part in walk(node):
        match part:
            case t.Call("log" | "gamma", (inner,)):
                needs.append(t.Compare("<", ZERO, inner))
            case t.Power(inner, exponent) if (
                not free_names(exponent) <= _whole(guess.scope)
                or contains(exponent, t.Divide)
                or exponent == t.HALF
            ):
                needs.append(t.Compare("<", ZERO, inner))
            case t.Call("factorial", (inner,)):
                needs.append(t.Compare("<=", ZERO, inner))
            case t.Sum() | t.Product() if t.INFINITY not in walk(t.minus(part.lower, part.upper)):
                needs.append(t.Compare("<=", part.lower, part.upper))
            case t.Entry(Symbol(name), indices) if name in guess.scope.variables:
                needs += map(t.Compare, ["<="] * 2, indices, guess.scope.variables[name].shape)
    numbers = {name for name, variable in guess.scope.variables.items() if not variable.shape}
    kept = [n for n in dict.fromkeys(needs) if free_names(n) and free_names(n) <= numbers]
    telling = [
        n for n in kept if contains(n, t.Negate) or (len(free_names(n)) > 1 and n.left != ZERO)
    ]
    guess.scope.conditions += [("", need) for need in telling]
    return Guess(guess.scope, (*guess.lines, *map(latex, telling)))


def _whole(scope: Scope) -> set[str]:
    return {name for name, variable in scope.variables.items() if variable.integer}


def _with_means(guess: Guess, shaped: Shapes) -> Guess:
    r"""Beside a vector x, `\bar{x}` is the mean of its entries."""
    scope, lines = guess.scope, list(guess.lines)
    for name, shape in shaped.items():
        mean, index = rf"\bar{{{name}}}", Symbol("\\ell")
        if len(shape) == 1 and mean in scope.variables and not scope.variables[mean].shape:
            body = t.Divide(t.Sum(t.Entry(Symbol(name), (index,)), index, ONE, shape[0]), shape[0])
            scope.forget(mean)
            scope.definitions[mean] = Definition(body)
            lines = [
                *(line for line in lines if not line.startswith(mean)),
                f"{mean} := {latex(body)}",
            ]
    return Guess(scope, tuple(line for line in lines if "#" not in line))  # less the stand-ins


def _declared(
    scope: Scope,
    names: list[str],
    shaped: Shapes,
    counts: set[str],
    bounds: tuple[Node, Node | None],
    definite: bool,
) -> Guess:
    scope, lines = scope.copy(), []
    scope.guessed = True
    sizes = free_names(t.Add(tuple(size for shape in shaped.values() for size in shape)))
    for name in sorted((counts | sizes) - scope.variables.keys() - scope.definitions.keys()):
        scope.variables[name] = Variable(name, integer=True)
        scope.conditions.append((name, t.Compare("<=", ONE, Symbol(name))))
        lines += [rf"{name} \in \mathbb{{N}}_{{+}}"] * (name not in sizes)
    for name in names:
        if scope.knows(name):
            continue
        shape, (lower, upper) = shaped.get(name, ()), bounds
        subject = Symbol(ENTRY if shape else name)
        limits = (
            t.Compare("<", lower, subject),
            *([t.Compare("<", subject, upper)] if upper else []),
        )
        size = r" \times ".join(map(latex, shape))
        if (
            definite
            and len(shape) == 2
            and shape[0] == shape[1]
            and letter_of(name) in _COVARIANCES + _OFTEN_COVARIANCES
        ):
            scope.variables[name] = Variable(name, shape, structure="definite")
            lines.append(rf"{name} \in \mathbb{{S}}_{{++}}^{{{latex(shape[0])}}}")
        elif len(shape) == 2:
            scope.variables[name] = Variable(name, shape)
            lines.append(rf"{name} \in \mathbb{{R}}^{{{size}}}")
        else:
            scope.variables[name] = Variable(name, shape, entries=limits if shape else ())
            scope.conditions += [] if shape else [(name, limit) for limit in limits]
            interval = f"({latex(lower)}, {latex(upper or t.INFINITY)})"
            lines.append(rf"{name} \in {interval}" + (f"^{{{size}}}" if shape else ""))
    return Guess(scope, tuple(lines))


def _counts(node: Node) -> set[str]:
    counted: list[Node] = []
    for part in walk(node):
        if isinstance(part, t.Sum | t.Product):
            counted += [part.lower, part.upper]
        elif isinstance(part, t.Call) and part.function in _COUNTING:
            counted += part.arguments
        elif isinstance(part, t.Entry):
            counted += part.indices
        elif isinstance(part, t.Filled):
            counted += filter(None, (part.rows, part.columns, part.index))
        elif isinstance(part, t.Power) and part.base == t.Negate(ONE):
            counted.append(part.exponent)
    entries = (part.matrix for part in walk(node) if isinstance(part, t.Entry))
    return set(free_names(t.Add(tuple(counted))) - free_names(t.Add(tuple(entries))))
