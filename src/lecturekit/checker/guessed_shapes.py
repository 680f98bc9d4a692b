"""Which undeclared symbols are vectors and matrices, and of what sizes."""

from collections.abc import Iterator

from lecturekit.checker.meaning.expander import Expander
from lecturekit.checker.meaning.shapes import NoMeaningError, ShapeError
from lecturekit.notation import tree as t
from lecturekit.notation.scope import Scope, Variable
from lecturekit.notation.tree import Node, Symbol
from lecturekit.notation.walking import free_names, fresh_symbol, substitute, walk

Shapes = dict[str, tuple[Node, ...]]
_OF_ARRAYS = ("transpose", "det", "trace", "norm", "frobenius", "diag")
_USUALLY_NUMBERS = ("\\sigma", "\\tau", "\\lambda", "\\nu", "\\rho", "\\kappa", "n", "k")
_USUALLY_SIZES = {"n", "d", "p", "k", "m"}


def letter_of(name: str) -> str:
    return name.split("_")[0].split("^")[0].split("{")[-1].rstrip("}'")


def _is_capital(name: str) -> bool:
    return letter_of(name).lstrip("\\")[:1].isupper() and "mathrm" not in name.split("_")[0]


def shapes(left: Node, right: Node, names: list[str], scope: Scope) -> Iterator[Shapes]:
    """Each way to give the names shapes that fit, with sizes as general as the link allows."""
    for ranks in _ranks(t.Add((left, right)), names):
        trial = scope.copy()
        sizes = (Symbol(f"?g{i}") for i in range(2 * len(ranks)))
        unknown = {name: tuple(next(sizes) for _ in range(rank)) for name, rank in ranks.items()}
        trial.variables |= {name: Variable(name, shape) for name, shape in unknown.items()}
        expander = Expander(trial)
        try:
            expander.expand(t.minus(left, right))
        except (ShapeError, NoMeaningError):
            continue
        for array, axis, end in _summed_to(t.Add((left, right))):
            if axis < len(unknown.get(array, ())):
                expander.sizes.unify(unknown[array][axis], end)
        solved = {
            name: tuple(map(expander.sizes.resolve, shape)) for name, shape in unknown.items()
        }
        taken = frozenset([*names, *free_names(t.Add((left, right))), *scope.variables])
        open_sizes = free_names(t.Add(tuple(size for shape in solved.values() for size in shape)))
        named: dict[str, Node] = {}
        for position, size in enumerate(sorted(n for n in open_sizes if n.startswith("?"))):
            named[size] = fresh_symbol(f"d_{{{position + 1}}}", taken)
        namings = [named]
        if len(named) == 1:
            sizes_met = _powers_beside_a_determinant(t.Add((left, right))) & {*names} - {*ranks}
            namings += [dict.fromkeys(named, Symbol(name)) for name in sorted(sizes_met)[:1]]
        for naming in namings:
            yield {
                name: tuple(substitute(size, naming) for size in shape)
                for name, shape in solved.items()
            }


def _powers_beside_a_determinant(node: Node) -> set[str]:
    """In |cA| = c^n |A|, the exponent is the size of A."""
    parts = list(walk(node))
    if not any(isinstance(part, t.Call) and part.function in ("det", "bars") for part in parts):
        return set()
    exponents = t.Add(tuple(part.exponent for part in parts if isinstance(part, t.Power)))
    return set(free_names(exponents)) & _USUALLY_SIZES


def _summed_to(node: Node) -> Iterator[tuple[str, int, Node]]:
    """An array runs as far as a sum over its entries does."""
    for part in walk(node):
        if isinstance(part, t.Sum | t.Product) and isinstance(part.upper, Symbol | t.Number):
            for entry in walk(part.body):
                if isinstance(entry, t.Entry) and isinstance(entry.matrix, Symbol):
                    axes = (i for i, index in enumerate(entry.indices) if index == part.variable)
                    yield from ((entry.matrix.name, axis, part.upper) for axis in axes)


def _numbers(parts: list[Node]) -> set[str]:
    """The symbols that stand where only a number can."""
    places: list[Node] = []
    for part in parts:
        match part:
            case t.Divide(_, bottom):
                places += bottom.factors if isinstance(bottom, t.Multiply) else [bottom]
            case t.Power(base, exponent):
                places += [exponent] if exponent == t.Negate(t.ONE) else [base, exponent]
            case t.Call(function, arguments) if function not in (*_OF_ARRAYS, "bars", "prime"):
                places += arguments
            case t.Ranged():
                places += [part.lower, part.upper]
    return {place.name for place in places if isinstance(place, Symbol)}


def _ranks(node: Node, names: list[str]) -> list[dict[str, int]]:
    """Capitals are matrices wherever the link does anything that only arrays can."""
    parts = list(walk(node))
    indexed = {
        part.matrix.name: min(len(part.indices), 2)
        for part in parts
        if isinstance(part, t.Entry)
        and isinstance(part.matrix, Symbol)
        and part.matrix.name in names
    }
    bold = [name for name in names if "\\mathbf" in name]
    operands = [p.arguments[0] for p in parts if isinstance(p, t.Call) and p.function in _OF_ARRAYS]
    barred = [p.arguments[0] for p in parts if isinstance(p, t.Call) and p.function == "bars"]
    options: list[list[str]] = [bold]
    if not bold and (operands or any(isinstance(part, t.Filled) for part in parts)):
        numbers = _numbers(parts)
        capitals = [name for name in names if _is_capital(name)]
        small = [n for n in names if n not in numbers and letter_of(n) not in _USUALLY_NUMBERS]
        acted_on = [name for name in small if name in free_names(t.Add(tuple(operands)))]
        transposed = [o.name for o in operands if isinstance(o, Symbol) and o.name in names]
        options = [capitals + small, capitals + acted_on, capitals + transposed]
    elif not bold and barred:
        options.append([name for name in names if _is_capital(name)])
    ranks = [
        {name: 1 + _is_capital(name) for name in sorted(arrays)} | indexed for arrays in options
    ]
    return list({tuple(found.items()): found for found in ranks}.values())
