"""Reasonable declarations for symbols that have none."""

from lecturekit.notation import tree as t
from lecturekit.notation.printer import latex
from lecturekit.notation.scope import Scope
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import free_names, walk

_COUNTING = ("factorial", "binomial", "delta")


def undeclared_names(node: Node, scope: Scope) -> list[str]:
    """Also those that a definition or a law brings in."""
    found: set[str] = set()
    seen: set[str] = set()
    pending = [(node, frozenset[str]())]
    while pending:
        part, parameters = pending.pop()
        called = {
            n.name for n in walk(part) if isinstance(n, t.Apply) and n.name in scope.definitions
        }
        for name in (free_names(part) | called) - parameters - seen:
            seen.add(name)
            if definition := scope.definitions.get(name):
                pending.append((definition.body, frozenset(definition.parameters)))
            elif not scope.knows(name):
                found.add(name)
    return sorted(found)


def guesses(node: Node, names: list[str]) -> list[tuple[str, ...]]:
    """Each guess is a block of declarations. The likeliest comes first."""
    arrays = _arrays(node, names)
    counts = _counts(node) & set(names) - arrays.keys()
    sizes = {size for shape in arrays.values() for size in shape}
    reals = [name for name in names if name not in arrays and name not in counts | sizes]
    whole = [rf"{name} \in \mathbb{{N}}_{{+}}" for name in sorted(counts - sizes)]
    ranges = ("{} > 0", "0 < {} < 1", "{} > 4") if reals else ("",)
    squares = (r"\mathbb{{R}}^{{{0} \times {1}}}", r"\mathbb{{S}}_{{++}}^{{{0}}}")
    found = []
    for square in squares:
        shaped = [
            rf"{name} \in "
            + (rf"\mathbb{{R}}^{{{shape[0]}}}" if len(shape) == 1 else square.format(*shape))
            for name, shape in arrays.items()
        ]
        found += [(*shaped, *whole, *(form.format(name) for name in reals)) for form in ranges]
    positive = [
        line.replace(r"\mathbb{R}^", r"\mathbb{R}_{>0}^") if "times" not in line else line
        for line in found[0]
    ]
    return list(dict.fromkeys([*found, tuple(positive)]))


def _counts(node: Node) -> set[str]:
    counted: list[Node] = []
    for part in walk(node):
        if isinstance(part, t.Sum | t.Product):
            counted += [part.lower, part.upper]
        elif isinstance(part, t.Call) and part.function in _COUNTING:
            counted += part.arguments
        elif isinstance(part, t.Entry):
            counted += part.indices
        elif isinstance(part, t.Power) and part.base == t.Negate(t.ONE):
            counted.append(part.exponent)
    return set(free_names(t.Add(tuple(counted))))


def _arrays(node: Node, names: list[str]) -> dict[str, tuple[str, ...]]:
    """What is indexed runs as far as its sum; what is bold or transposed has a common size."""
    ends = {n.variable: n.upper for n in walk(node) if isinstance(n, t.Sum | t.Product)}
    arrays: dict[str, tuple[str, ...]] = {}
    for part in walk(node):
        if (
            isinstance(part, t.Entry)
            and isinstance(part.matrix, t.Symbol)
            and part.matrix.name in names
        ):
            limits = [
                ends.get(index) if isinstance(index, t.Symbol) else None for index in part.indices
            ]
            if all(isinstance(limit, t.Symbol | t.Number) for limit in limits):
                arrays[part.matrix.name] = tuple(latex(limit) for limit in limits if limit)
    common = next((shape[0] for shape in arrays.values()), "\\mathrm{size}")
    acting = ("transpose", "det", "trace", "norm", "frobenius")
    operands = {
        n.arguments[0] for n in walk(node) if isinstance(n, t.Call) and n.function in acting
    }
    indexed = {n.matrix for n in walk(node) if isinstance(n, t.Entry)}
    for name in names:
        capital = name.removeprefix("\\mathbf{").removeprefix("\\hat{").lstrip("\\")[0].isupper()
        acted_on = any(name in free_names(operand) for operand in operands)
        if name not in arrays and (
            "\\mathbf" in name or t.Symbol(name) in indexed or acted_on or (operands and capital)
        ):
            arrays[name] = (common, common) if capital else (common,)
    return arrays
