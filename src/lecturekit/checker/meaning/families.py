"""A density of the catalogue, with its own symbols replaced by what a call hands it."""

from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

from lecturekit.checker.meaning.arrays import Shaped
from lecturekit.checker.meaning.shapes import NoMeaningError, Shape, as_shape
from lecturekit.notation import tree as t
from lecturekit.notation.densities import Catalogue, Density
from lecturekit.notation.reader.probability import density_name
from lecturekit.notation.reading import read_side, scope_of
from lecturekit.notation.scope import ENTRY, Scope, Variable
from lecturekit.notation.tree import ONE, ZERO, Node, Symbol
from lecturekit.notation.walking import free_names, fresh_symbol, substitute, swap

if TYPE_CHECKING:
    from lecturekit.checker.meaning.expander import Expander


class Instance(NamedTuple):
    """A density at given arguments. A region is an integral or sum over a variable's support."""

    source: Density
    formula: Node
    conditions: tuple[Node, ...]
    support: tuple[Node, ...]
    regions: tuple[t.Binder, ...]
    shapes: tuple[Shape, ...]
    parameters: tuple[Node, ...]
    ranks: tuple[int, ...]

    def value(self, free: set[str] | None = None) -> Node:
        """Zero outside the support, which need be tested only for the variables that are `free`."""
        support = tuple(c for c in self.support if free is None or free_names(c) & free)
        inside = t.Cases((t.Case(self.formula, support), t.Case(ZERO, ())))
        return t.Guarded(inside if support else self.formula, self.conditions, "the density")


class _Template(NamedTuple):
    instance: Instance
    variables: tuple[str, ...]
    parameters: tuple[str, ...]
    parameter_shapes: tuple[tuple[Node, ...], ...]


def density(expander: "Expander", call: t.DensityCall) -> Node:
    if not call.variables:
        raise NoMeaningError(rf"a density needs its variable, as in ${call.name}(x \mid \dots)$")
    variables = [expander.expand(variable) for variable in call.variables]
    found = instantiate(expander, call, [node for node, _ in variables])
    for (_, shape), wanted in zip(variables, found.shapes, strict=True):
        expander.sizes.require_same(shape, wanted, "evaluate at {} a density of {}")
    return found.value()


def instantiate(expander: "Expander", call: t.DensityCall, variables: list[Node]) -> Instance:
    arguments = [expander.expand(parameter) for parameter in call.parameters]
    template, arguments = _overload(expander, call.name, arguments)
    if len(variables) != len(template.variables):
        raise NoMeaningError(f"${call.name}$ is a density of {len(template.variables)} variable(s)")
    values = dict(zip(template.variables, variables, strict=True))
    for name, declared, (argument, shape) in zip(
        template.parameters, template.parameter_shapes, arguments, strict=True
    ):
        values[name] = argument
        for size, actual in zip(declared, shape, strict=False):
            known = values.setdefault(size.name, actual) if isinstance(size, Symbol) else size
            expander.sizes.require(known, actual, f"hand {{}} to ${_escaped(call.name)}$", shape)
    found = template.instance
    values = {name: expander.sizes.resolve(value) for name, value in values.items()}

    def filled(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
        return tuple(substitute(node, values) for node in nodes)

    return Instance(
        found.source,
        substitute(found.formula, values),
        filled(found.conditions),
        filled(found.support),
        tuple(region for region in filled(found.regions) if isinstance(region, t.Binder)),
        tuple(as_shape(filled(shape)) for shape in found.shapes),
        filled(found.parameters),
        found.ranks,
    )


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _overload(
    expander: "Expander", name: str, arguments: list[Shaped]
) -> tuple[_Template, list[Shaped]]:
    """The family of that name whose parameters have these ranks, in any order that is unique."""
    templates = _templates(name, expander.scope.catalogue)

    def rank(shape: Shape) -> int:
        return 0 if expander.sizes.is_scalar(shape) else 1 if expander.sizes.is_one(shape[1]) else 2

    ranks = [rank(shape) for _, shape in arguments]
    for template in templates:
        wanted = list(template.instance.ranks)
        if ranks == wanted:
            return template, arguments
        zeros = [node == ZERO or getattr(node, "kind", "") == "zeros" for node, _ in arguments]
        if [1 if zero else found for zero, found in zip(zeros, ranks, strict=True)] == wanted:
            shape = expander.sizes.unknown(), ONE
            origin = t.Filled("zeros", *shape), shape
            return template, [origin if z else a for z, a in zip(zeros, arguments, strict=True)]
        if len(set(ranks)) == len(ranks) == len(wanted):
            for order in permutations(range(len(ranks))):
                if [ranks[i] for i in order] == wanted:
                    return template, [arguments[i] for i in order]
    for template in templates:
        for (_, given), found, wanted_rank in zip(
            arguments, ranks, template.instance.ranks, strict=False
        ):
            if (found, wanted_rank) == (2, 1) and len(ranks) == len(template.parameters):
                expander.sizes.require(given[1], ONE, "use {} for a vector of parameters", given)
    forms = " or ".join(f"${template.instance.source.call}$" for template in templates)
    raise NoMeaningError(f"the parameters don't fit {forms}")


@lru_cache(maxsize=256)
def _templates(name: str, catalogue: Catalogue) -> list[_Template]:
    return [_template(source, catalogue) for source in catalogue if density_name(source) == name]


def _template(source: Density, catalogue: Catalogue) -> _Template:
    from lecturekit.checker.meaning.expander import Expander  # a density may call another

    scope = scope_of(source.conditions + "\n" + source.support, catalogue)
    call = read_side(source.call, scope).tree
    assert isinstance(call, t.DensityCall)
    expander = Expander(scope)
    variables = tuple(min(free_names(variable)) for variable in call.variables)
    parameters = tuple(min(free_names(parameter)) for parameter in call.parameters)
    squared = [parameter for parameter in call.parameters if isinstance(parameter, t.Power)]

    def written_out(node: Node) -> Node:
        """A parameter such as σ² is one symbol, which takes over the name of its root."""
        node = expander.whole(node)
        for square in squared:
            root, stand_in = square.base, Symbol("?")
            node = swap(swap(node, square, stand_in), root, t.Power(stand_in, t.HALF))
            node = swap(node, stand_in, root)
        return node

    roots = [t.Compare("<=", ZERO, square.base) for square in squared]
    sizes = {size for v in scope.variables.values() for size in v.shape}
    demands = [
        condition
        for name in (*parameters, *variables)
        for condition in demands_of(scope.variables[name])
    ]
    demands += [
        written_out(compare)
        for owner, compare in scope.conditions
        if compare not in roots and not (Symbol(owner) in sizes and compare.left == ONE)
    ]
    support = tuple(c for c in demands if free_names(c) & set(variables))
    instance = Instance(
        source,
        written_out(read_side(source.formula, scope).tree),
        tuple(c for c in demands if c not in support),
        support,
        tuple(region_of(scope, name, support) for name in variables),
        tuple(as_shape(scope.variables[name].shape) for name in variables),
        tuple(map(Symbol, parameters)),
        tuple(len(scope.variables[name].shape) for name in parameters),
    )
    shapes = tuple(scope.variables[name].shape for name in parameters)
    return _Template(instance, variables, parameters, shapes)


def demands_of(variable: Variable) -> list[Node]:
    """What the kind of a variable demands of it, as conditions."""
    symbol = Symbol(variable.name)
    whole = [t.Compare("integer", Symbol(ENTRY), ZERO)] * variable.integer
    if not variable.shape:
        return [substitute(condition, {ENTRY: symbol}) for condition in whole]
    if variable.structure == "definite":
        return [t.Compare("definite", symbol, ZERO)]
    if len(variable.shape) == 2:
        return []
    size = variable.shape[0]
    index = fresh_symbol("i", free_names(t.Add((size, *variable.entries))))
    entry = t.Entry(symbol, (index,))
    each = [substitute(condition, {ENTRY: entry}) for condition in (*whole, *variable.entries)]
    adds_up = [t.Compare("=", t.Sum(entry, index, ONE, size), ONE)] * (
        variable.structure == "simplex"
    )
    return [*(t.ForAll(condition, index, ONE, size) for condition in each), *adds_up]


def total_of(name: str, conditions: tuple[Node, ...]) -> Node | None:
    """What the entries of the vector are declared to add up to."""
    for condition in conditions:
        if isinstance(condition, t.Compare) and condition.relation == "=":
            for side, other in permutations((condition.left, condition.right)):
                match side:
                    case t.Sum(t.Entry(Symbol(array), (index,)), variable, t.ONE):
                        if array == name and index == variable:
                            return other
    return None


def region_of(scope: Scope, name: str, conditions: tuple[Node, ...]) -> t.Binder:
    """The integral or sum, with an empty body, that runs over a declared variable."""
    variable, symbol = scope.variables[name], Symbol(name)
    if variable.shape:
        total = total_of(name, conditions) if variable.integer else None
        plain = len(variable.shape) == 1 and not (variable.entries or variable.integer)
        region = "counts" if total else variable.structure or ("space" if plain else "")
        if region not in ("counts", "space", "simplex", "definite"):
            raise NoMeaningError(f"can't integrate over the declared range of ${name}$")
        return t.Over(ZERO, symbol, region, variable.shape[0], total)
    orders = [c for c in conditions if isinstance(c, t.Compare) and c.relation in ("<", "<=")]

    def bound(compare: t.Compare, end: Node, step: Node) -> Node:
        return t.plus(end, step) if variable.integer and compare.relation == "<" else end

    lowers = [bound(c, c.left, ONE) for c in orders if c.right == symbol]
    uppers = [bound(c, c.right, t.Negate(ONE)) for c in orders if c.left == symbol]
    lower = t.Call("max", tuple(lowers)) if len(lowers) > 1 else (*lowers, t.MINUS_INFINITY)[0]
    upper = t.Call("min", tuple(uppers)) if len(uppers) > 1 else (*uppers, t.INFINITY)[0]
    return (t.Sum if variable.integer else t.Integral)(ZERO, symbol, lower, upper)


def around(region: t.Binder, name: str, body: Node) -> Node:
    return replace(region, variable=Symbol(name), body=body)
