"""Densities, probabilities and moments, as weighted sums over the declared laws."""

from collections.abc import Callable, Iterable

import numpy as np
from scipy import special

from mutation.declared import Declared, factorised
from mutation.oracle import arrays, families
from mutation.oracle.arrays import Value, number, transpose
from mutation.oracle.scope import Scope, rule
from mutation.tree import BOLD, Node, UnsupportedError


def _variables(declared: Declared) -> list[str]:
    """The random variables, parents first. A partitioned Gaussian counts as its two blocks."""
    return [
        variable
        for name in declared.laws
        for variable in [b for b, at in declared.blocks.items() if at[0] == name] or [name]
    ]


def _random_in(declared: Declared, nodes: Iterable[Node]) -> set[str]:
    found = set()
    for name in (name for node in nodes for name in node.names()):
        if name in declared.definitions:
            found |= _random_in(declared, [declared.definitions[name]])
        whole = name if name in declared.names else BOLD + name.partition("_")[0]
        found |= {whole, *(block for block, at in declared.blocks.items() if at[0] == whole)}
    return found & set(_variables(declared))


def _with_ancestors(declared: Declared, names: set[str]) -> set[str]:
    parents = set()
    for name in names:
        whole, row, _ = declared.blocks.get(name, (name, 0, 0))
        parents |= _random_in(declared, declared.laws[whole].parameters)
        if row:
            parents |= _random_in(declared, [Node("name", text=whole)])
    return names if parents <= names else _with_ancestors(declared, names | parents)


def _law(scope: Scope, name: str) -> tuple[str, list[Value]]:
    whole, row, _ = scope.declared.blocks.get(name, (name, 0, 0))
    law = scope.declared.laws[whole]
    parameters = [scope(each) for each in law.parameters]
    if whole == name:
        return law.family, parameters
    if law.family != "N":
        raise UnsupportedError("only a Gaussian can be taken in blocks")
    # With x = mean + L z and L lower triangular, the first block fixes the first entries of z.
    mean, factor, cut = parameters[0], np.linalg.cholesky(parameters[1]), scope.cut(whole)
    own = factor[cut:, cut:] if row else factor[:cut, :cut]
    if not row:
        return "N", [mean[:cut], own @ own.T]
    known = np.linalg.inv(factor[:cut, :cut]) @ (scope.look_up(whole) - mean)[..., :cut, :]
    return "N", [mean[cut:] + factor[cut:, :cut] @ known, own @ own.T]


def _integrate(
    scope: Scope, held: set[str], used: set[str], quantity: Callable[[Scope], Value]
) -> np.ndarray:
    """The quantity times the joint density, summed over every variable that is not held."""
    grid, needed = scope.grid(), _with_ancestors(scope.declared, held | used)
    for name in filter(needed.__contains__, _variables(scope.declared)):
        family, parameters = _law(scope, name)
        if name in held:
            grid.weigh(families.density(family, scope.look_up(name), *parameters))
            continue
        if family == "W" and held:  # its own rule suits polynomials, and a likelihood is none
            nodes = grid.positive_definite(arrays.shape(parameters[0])[0])
            grid.weigh(families.density(family, nodes, *parameters))
        else:
            nodes = families.spread_over(grid, family, *parameters)
        scope = scope.on(grid).bind(name, nodes)
    return grid.total(quantity(scope))


def _one(_: Scope) -> np.ndarray:
    return number(1)


def _held(scope: Scope, nodes: Iterable[Node]) -> set[str]:
    plain = {node.text if node.kind == "name" else "" for node in nodes}
    if not plain <= {*scope.declared.laws, *_variables(scope.declared)}:
        raise UnsupportedError("a density or a condition of something that has no law of its own")
    return _random_in(scope.declared, nodes)


def _expect(
    scope: Scope, of: Iterable[Node], given: Node, quantity: Callable[[Scope], Value]
) -> np.ndarray:
    for event in (each for each in given.parts if each.text == "="):
        scope = scope.bind(event[0].text, scope(event[1]))
    held = _held(scope, [each[0] if each.text == "=" else each for each in given.parts])
    total = _integrate(scope, held, _random_in(scope.declared, of), quantity)
    return total * arrays.inverse(_integrate(scope, held, set(), _one)) if held else total


@rule
def _moment(scope: Scope, node: Node) -> Value:
    subjects, given = node[0].parts, node[1]
    means = [_expect(scope, [each], given, lambda at, e=each: at(e)) for each in subjects]
    if node.text == "E":
        return means[0]
    means = [np.where(np.isfinite(mean), mean, np.nan) for mean in means]

    def outer_product(at: Scope) -> Value:
        first, last = (arrays.column(at(subjects[k])) - means[k] for k in (0, -1))
        return first * transpose(last)

    return _expect(scope, subjects, given, outer_product)


@rule
def _call(scope: Scope, node: Node) -> Value:
    subjects, given = node.parts
    if node.text in scope.declared.formulas:
        return scope.apply(node.text, [scope(each) for each in subjects.parts])
    if node.text == "B":
        return special.beta(*(arrays.scalar(scope(each)) for each in subjects.parts))
    if node.text == "P":
        return _expect(scope, subjects.parts, given, lambda at: at(subjects[0]))
    known = _held(scope, given.parts)
    joint = _integrate(scope, known | _held(scope, subjects.parts), set(), _one)
    return np.where(joint == 0, 0.0, joint / _integrate(scope, known, set(), _one))


@rule
def _density(scope: Scope, node: Node) -> Value:
    return arrays.product(
        [
            families.density(each.text, *map(scope, (*each[0].parts, *each[1].parts)))
            for each in factorised(node)
        ]
    )
