"""Reasonable declarations for symbols that have none."""

from collections.abc import Iterator
from dataclasses import dataclass

from lecturekit.notation import tree as t
from lecturekit.notation.printer import latex
from lecturekit.notation.scope import ENTRY, Scope, Variable
from lecturekit.notation.tree import ONE, ZERO, Node, Symbol
from lecturekit.notation.walking import free_names, walk

_COUNTING = ("factorial", "binomial", "delta")
_OF_ARRAYS = ("transpose", "det", "trace", "norm", "frobenius")
_SIZE = Symbol("\\mathrm{size}")
_RANGES: tuple[tuple[Node, Node | None], ...] = ((ZERO, None), (ZERO, ONE), (t.number(4), None))
Shapes = dict[str, tuple[Node, ...]]


@dataclass(frozen=True)
class Guess:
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
        called = {n.name for n in walk(part) if isinstance(n, t.Apply)} & scope.definitions.keys()
        for name in (free_names(part) | called) - parameters - seen:
            seen.add(name)
            if definition := scope.definitions.get(name):
                pending.append((definition.body, frozenset(definition.parameters)))
            elif not scope.knows(name):
                found.add(name)
    return sorted(found)


def guesses(node: Node, names: list[str], scope: Scope) -> list[Guess]:
    """The likeliest comes first."""
    counts = _counts(node) & set(names)
    found = {}
    for shapes in _shapes(node, [name for name in names if name not in counts]):
        has_square = any(len(shape) == 2 and shape[0] == shape[1] for shape in shapes.values())
        for definite in (False, True)[: 1 + has_square]:
            for bounds in _RANGES[: 1 if definite else None]:
                guess = _declared(scope, names, shapes, counts, bounds, definite)
                found[guess.lines] = guess
    return list(found.values())


def _declared(
    scope: Scope,
    names: list[str],
    shapes: Shapes,
    counts: set[str],
    bounds: tuple[Node, Node | None],
    definite: bool,
) -> Guess:
    scope, lines = scope.copy(), []
    sizes = free_names(t.Add(tuple(size for shape in shapes.values() for size in shape)))
    for name in sorted((counts | sizes) - scope.variables.keys() - scope.definitions.keys()):
        scope.variables[name] = Variable(name, integer=True)
        scope.conditions.append((name, t.Compare("<=", ONE, Symbol(name))))
        lines += [rf"{name} \in \mathbb{{N}}_{{+}}"] * (name not in sizes)
    for name in names:
        if scope.knows(name):
            continue
        shape, (lower, upper) = shapes.get(name, ()), bounds
        subject = Symbol(ENTRY if shape else name)
        limits = (
            t.Compare("<", lower, subject),
            *([t.Compare("<", subject, upper)] if upper else []),
        )
        size = r" \times ".join(map(latex, shape))
        if definite and len(shape) == 2 and shape[0] == shape[1]:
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
        elif isinstance(part, t.Power) and part.base == t.Negate(ONE):
            counted.append(part.exponent)
    entries = (part.matrix for part in walk(node) if isinstance(part, t.Entry))
    return set(free_names(t.Add(tuple(counted))) - free_names(t.Add(tuple(entries))))


def _is_capital(name: str) -> bool:
    letter = name.split("_")[0].split("{")[-1].lstrip("\\")
    return letter[:1].isupper() and "mathrm" not in name


def _shapes(node: Node, names: list[str]) -> Iterator[Shapes]:
    """What is indexed runs as far as its sum. What is bold or transposed has one common size."""
    parts = list(walk(node))
    ends = {part.variable: part.upper for part in parts if isinstance(part, t.Sum | t.Product)}
    indexed: Shapes = {}
    for part in parts:
        if (
            isinstance(part, t.Entry)
            and isinstance(part.matrix, Symbol)
            and part.matrix.name in names
        ):
            limits = [ends.get(i, _SIZE) if isinstance(i, Symbol) else _SIZE for i in part.indices]
            shape = tuple(n if isinstance(n, Symbol | t.Number) else _SIZE for n in limits)
            if _SIZE in indexed.get(part.matrix.name, (_SIZE,)):
                indexed[part.matrix.name] = shape[:2]
    common = next((shape[0] for shape in indexed.values()), _SIZE)
    operands = [p.arguments[0] for p in parts if isinstance(p, t.Call) and p.function in _OF_ARRAYS]
    bold = [name for name in names if "\\mathbf" in name]
    capitals = [name for name in names if _is_capital(name) and operands and not bold]
    transposed = [o.name for o in operands if isinstance(o, Symbol) and o.name in names]
    inside = [name for name in names if name in free_names(t.Add(tuple(operands))) and not bold]
    for arrays in dict.fromkeys(map(frozenset, (inside, transposed))):
        chosen = sorted({*bold, *capitals, *arrays})
        yield {name: (common,) * (1 + _is_capital(name)) for name in chosen} | indexed
