"""The variables that an equation ranges over, and every condition on them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import permutations

from lecturekit.checker.meaning.expander import Expander
from lecturekit.checker.meaning.families import demands_of
from lecturekit.checker.meaning.joint import instance
from lecturekit.checker.meaning.shapes import SCALAR, NoMeaningError, Shape
from lecturekit.notation import tree as t
from lecturekit.notation.nodes import names_in
from lecturekit.notation.scope import ENTRY, Scope, Variable
from lecturekit.notation.tree import MatrixPower, Node, Symbol
from lecturekit.notation.walking import free_names, fresh_symbol, parts_of_kind, substitute, walk


@dataclass(frozen=True)
class Setting:
    """Each variable depends only on those before it. `derived` ones are fixed by an assumption."""

    variables: tuple[Variable, ...]
    conditions: tuple[Node, ...]
    derived: tuple[tuple[str, Node], ...] = ()
    undeclared: tuple[str, ...] = ()
    guessed: bool = False

    def with_twins(self, names: list[str]) -> tuple["Setting", dict[str, Node]]:
        """Adds a second, independent copy of some variables."""
        taken = {variable.name for variable in self.variables}
        twins: dict[str, Node] = {}
        copies = []
        for variable in self.variables:
            if variable.name in names:
                twin = fresh_symbol(variable.name, frozenset(taken))
                twins[variable.name] = twin
                taken.add(twin.name)
                copies.append(replace(variable, name=twin.name))
        more = tuple(substitute(c, twins) for c in self.conditions if free_names(c) & set(twins))
        variables, conditions = (*self.variables, *copies), self.conditions + more
        return replace(self, variables=variables, conditions=conditions), twins


@dataclass(frozen=True)
class Equation:
    """Two sides, written out."""

    left: Node
    right: Node
    setting: Setting
    shape: Shape = SCALAR

    @cached_property
    def sizes(self) -> frozenset[str]:
        found = sizes_in(self.setting.variables, self.left, self.right)
        return found & {variable.name for variable in self.setting.variables}


def equation_of(left: Node, right: Node, scope: Scope, simulate: bool = False) -> Equation:
    expander = Expander(scope, simulate)
    left, right, shape = expander.link(left, right)
    return Equation(left, right, setting_of(scope, t.Add((left, right, *shape))), shape)


def setting_of(scope: Scope, node: Node) -> Setting:
    """Keeps the variables of `node`, and those that a condition ties to them."""
    variables, conditions = _written_out(scope)
    names = node.free_names
    while True:
        needs = [part for v in variables if v.name in names for part in (*v.shape, *v.entries)]
        kept = [c for c in conditions if not (c.free_names and c.free_names.isdisjoint(names))]
        grown = (names | names_in(needs + kept)) - {ENTRY}
        if grown == names:
            break
        names = grown
    chosen = [variable for variable in variables if variable.name in names]
    undeclared = tuple(sorted(names - {variable.name for variable in chosen}))
    sizes = sizes_in(chosen, node)
    chosen.sort(key=lambda v: (v.name not in sizes, not v.integer or bool(v.shape), bool(v.shape)))
    return _with_assumptions_solved(
        Setting(tuple(chosen), tuple(kept), (), undeclared, scope.guessed)
    )


def sizes_in(variables: Iterable[Variable], *nodes: Node) -> frozenset[str]:
    """The symbols that are the size of an array."""
    sizes = [size for variable in variables for size in variable.shape]
    for node in nodes:
        sizes += [part.size for part in parts_of_kind(node, t.Over) if part.size]
        sizes += [part.rows for part in parts_of_kind(node, t.Filled) if part.rows]
    return names_in(sizes)


@lru_cache(maxsize=64)
def _written_out(scope: Scope) -> tuple[list[Variable], list[Node]]:
    expander = Expander(scope)
    variables = {
        name: replace(
            variable,
            shape=tuple(map(expander.whole, variable.shape)),
            entries=tuple(
                replace(c, left=expander.whole(c.left), right=expander.whole(c.right))
                for c in variable.entries
            ),
        )
        for name, variable in scope.variables.items()
    }
    conditions: list[Node] = [
        expander.whole(compare)
        for _, compare in scope.conditions
        if t.Constant("const") not in walk(compare)  # an ansatz narrows nothing
    ]
    for law in scope.laws:
        found = instance(expander, law)
        for name, region, shape in zip(law.variables, found.regions, found.shapes, strict=True):
            if name in scope.definitions and scope.stacked(name) == [name]:
                raise NoMeaningError(f"${name}$ has both a definition and a law")
            if name not in scope.definitions:
                drawn = _variable_over(name, region, tuple(map(expander.finish, shape)))
                variables[name] = variables.pop(name, drawn) if drawn.shape else drawn
        for parameter in found.parameters:
            if isinstance(parameter, Symbol) and not scope.knows(parameter.name):
                variables = {parameter.name: Variable(parameter.name)} | variables
        conditions += [expander.finish(c) for c in (*found.conditions, *found.support)]
    for condition in conditions:
        _strengthen(variables, condition)
    implied = {demand for variable in variables.values() for demand in demands_of(variable)}
    return list(variables.values()), [c for c in dict.fromkeys(conditions) if c not in implied]


def _variable_over(name: str, region: t.Binder, shape: tuple[Node, ...]) -> Variable:
    if not isinstance(region, t.Over):
        return Variable(name, integer=isinstance(region, t.Sum))
    structure = region.region if region.region in ("simplex", "definite") else ""
    rank = 2 if structure == "definite" else 1
    return Variable(name, shape[:rank], region.region == "counts", structure)


def _strengthen(variables: dict[str, Variable], condition: Node) -> None:
    """Moves what a law demands of a plain symbol into that symbol's kind."""
    match condition:
        case t.Compare("integer", Symbol(name), _) if name in variables:
            variables[name] = replace(variables[name], integer=True)
        case t.Compare("definite", Symbol(name), _) if name in variables:
            variables[name] = replace(variables[name], structure="definite")
        case t.ForAll(t.Compare(relation, left, t.Entry(Symbol(name), _))) if name in variables:
            bound, variable = t.Compare(relation, left, Symbol(ENTRY)), variables[name]
            if not free_names(left) and bound not in variable.entries:
                variables[name] = replace(variable, entries=(*variable.entries, bound))


def _with_assumptions_solved(setting: Setting) -> Setting:
    """`x = ...` and `A^{-1} = ...` fix their variable, whose own conditions must still hold."""
    if not any(map(_solutions, setting.conditions)):
        return setting
    variables = {variable.name: variable for variable in setting.variables}
    sizes = sizes_in(setting.variables)
    derived: dict[str, Node] = {}
    conditions: list[Node] = []
    for condition in setting.conditions:
        for name, value in _solutions(condition):
            value = substitute(value, derived)
            fixed = variables.get(name) if name not in free_names(value) | sizes else None
            if fixed and not fixed.integer and fixed.structure in ("", "definite"):
                conditions += demands_of(variables.pop(name))
                derived = {k: substitute(v, {name: value}) for k, v in derived.items()}
                derived[name] = value
                break
        else:
            conditions.append(condition)
    narrowed = tuple(substitute(condition, derived) for condition in conditions)
    return replace(
        setting,
        variables=tuple(variables.values()),
        conditions=narrowed,
        derived=tuple(derived.items()),
    )


def _solutions(condition: Node) -> list[tuple[str, Node]]:
    found: list[tuple[str, Node]] = []
    if isinstance(condition, t.Compare) and condition.relation == "=":
        for side, other in permutations((condition.left, condition.right)):
            match side:
                case Symbol(name):
                    found.append((name, other))
                case t.Power(Symbol(name), t.Negate(t.ONE)) | MatrixPower(
                    Symbol(name), t.Negate(t.ONE)
                ):
                    found.append((name, replace(side, base=other)))
    return found
