"""A family's printed definition, read into trees."""

import re
from dataclasses import dataclass
from functools import cache

from lecturekit.distributions.logarithm import log_terms
from lecturekit.distributions.requirements import added_requirements
from lecturekit.notation.densities import Catalogue, Density
from lecturekit.notation.reading import read_side, scope_of
from lecturekit.notation.scope import Scope, Variable
from lecturekit.notation.tree import HALF, Compare, DensityCall, Node, Power, Symbol
from lecturekit.notation.walking import free_names, rebuild, substitute


@dataclass(frozen=True)
class Quantity:
    r"""A variable or a parameter. `node` is a symbol, or a square such as `\sigma^2`."""

    latex: str
    node: Node
    declared: Variable

    @property
    def axes(self) -> int:
        return len(self.declared.shape)


@dataclass(frozen=True, eq=False)
class Printed:
    """`scope` declares the parameters alone. `support` is what the variables must meet."""

    density: Density
    name: str
    variables: tuple[Quantity, ...]
    parameters: tuple[Quantity, ...]
    formula: Node
    log_terms: tuple[Node, ...]
    scope: Scope
    support: tuple[Compare, ...]

    @property
    def is_univariate(self) -> bool:
        return len(self.variables) == 1 and not self.variables[0].declared.shape

    @property
    def law(self) -> str:
        r"""The declaration that gives moments their meaning: `x \sim \mathrm{Bern}(\mu)`."""
        return rf"{listed(self.variables)} \sim {self.name}({listed(self.parameters)})"

    @property
    def catalogue(self) -> Catalogue:
        return self.scope.catalogue


def listed(quantities: tuple[Quantity, ...]) -> str:
    return ", ".join(quantity.latex for quantity in quantities)


def _catalogue_with(density: Density) -> Catalogue:
    # The catalogue imports every family, and each of them imports this module.
    from lecturekit.distributions.catalogue import CATALOGUE

    return CATALOGUE if density in CATALOGUE else (*CATALOGUE, density)


@cache
def read_density(density: Density) -> Printed:
    parts = re.fullmatch(r"(.+?)\((.+)\\mid(.+)\)", density.call)
    if parts is None:
        raise ValueError(rf"write {density.call} in the form \mathrm{{Name}}(x \mid a, b)")
    catalogue = _catalogue_with(density)
    before = scope_of(density.conditions, catalogue)
    scope = scope_of(f"{density.conditions}\n{density.support}", catalogue)
    formula = _written_out(read_side(density.formula, scope).tree, scope)
    variables = _quantities(parts[2], scope)
    return Printed(
        density=density,
        name=parts[1],
        variables=variables,
        parameters=_quantities(parts[3], scope),
        formula=formula,
        log_terms=tuple(log_terms(formula)),
        scope=before,
        support=added_requirements(before, scope),
    )


def _quantities(names: str, scope: Scope) -> tuple[Quantity, ...]:
    quantities = []
    for latex in map(str.strip, names.split(",")):
        node = read_side(latex, scope).tree
        if len(symbols := free_names(node)) != 1:
            raise ValueError(f"each argument of a family's call must be one symbol, not {latex}")
        (name,) = symbols
        if name not in scope.variables:
            raise ValueError(f"declare {latex} in the family's conditions or support")
        quantities.append(Quantity(latex, node, scope.variables[name]))
    return tuple(quantities)


def _written_out(node: Node, scope: Scope) -> Node:
    """The formula with the formulas of the densities that it calls in their place."""
    if not isinstance(node, DensityCall):
        return rebuild(node, lambda child: _written_out(child, scope))
    shapes = [scope.variables[name].shape for v in node.variables for name in free_names(v)]
    namesakes = (read_density(d) for d in scope.catalogue if d.call.startswith(f"{node.name}("))
    called = next(printed for printed in namesakes if printed.is_univariate != any(shapes))
    values: dict[str, Node] = {}
    for quantity, value in zip(
        called.variables + called.parameters, node.variables + node.parameters, strict=True
    ):
        is_square = not isinstance(quantity.node, Symbol)
        values[quantity.declared.name] = Power(value, HALF) if is_square else value
    for quantity, shape in zip(called.variables, shapes, strict=True):
        for size, value in zip(quantity.declared.shape, shape, strict=True):
            values |= dict.fromkeys(free_names(size), value)
    return substitute(called.formula, values)
