"""The joint law of some random variables, and integrals over it."""

from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from lecturekit.checker.meaning import families
from lecturekit.checker.meaning.core import Draw
from lecturekit.checker.meaning.existence import provided_it_exists
from lecturekit.checker.meaning.families import Instance, around
from lecturekit.checker.meaning.shapes import NoMeaningError, Shape
from lecturekit.notation import tree as t
from lecturekit.notation.scope import Law, Scope
from lecturekit.notation.tree import ONE, Node, Symbol
from lecturekit.notation.walking import free_names

if TYPE_CHECKING:
    from lecturekit.checker.meaning.expander import Expander


MAX_GENERATIONS = 12


class UnknownJointError(NoMeaningError):
    pass


def names_of(scope: Scope, law: Law) -> list[str]:
    return [part for name in law.variables for part in scope.stacked(name)]


def law_holding(scope: Scope, name: str) -> Law | None:
    return next((law for law in scope.laws if name in names_of(scope, law)), None)


def instance(expander: "Expander", law: Law) -> Instance:
    """The law's density at its own variables. A moment asks for it many times over."""
    key = law, len(expander.open_laws), expander.sizes.progress, *expander.bound.items()
    if key in expander.instances:
        found, nodes = expander.instances[key]
        expander.count(nodes)
        return found
    before = expander.nodes
    found = _instantiated(expander, law)
    expander.instances[key] = found, expander.nodes - before
    return found


def _instantiated(expander: "Expander", law: Law) -> Instance:
    scope = expander.scope
    if free_names(law.density) & set(law.variables) or len(expander.open_laws) > MAX_GENERATIONS:
        raise NoMeaningError(f"the law of ${law.variables[0]}$ depends on itself")
    variables = [
        expander.expand(Symbol(name))[0] if name in scope.definitions else Symbol(name)
        for name in law.variables
    ]
    expander.open_laws.append(law)
    found = families.instantiate(expander, law.density, variables)
    expander.open_laws.pop()
    return found


def region_of_name(expander: "Expander", name: str) -> t.Binder:
    scope = expander.scope
    law = scope.law_of(name)
    if law is not None:
        region = instance(expander, law).regions[law.variables.index(name)]
        return replace(region, variable=Symbol(name))
    if name not in scope.variables:
        raise NoMeaningError(f"print the limits of ${name}$")
    conditions = tuple(expander.whole(compare) for _, compare in scope.conditions)
    return families.region_of(scope, name, conditions)


class Joint:
    """The laws of some random variables and of their ancestors, parents first."""

    def __init__(self, expander: "Expander", names: list[str]) -> None:
        self.expander, self.scope = expander, expander.scope
        self.instances: dict[Law, Instance] = {}
        self.ancestors: dict[Law, set[Law]] = {}
        for name in names:
            self._add(name, 0)
        for first, second in combinations(self.instances, 2):
            related = first in self.ancestors[second] or second in self.ancestors[first]
            pair = frozenset([first.variables[0], second.variables[0]])
            if not related and pair not in self.scope.independent:
                one, other = sorted(pair)
                raise UnknownJointError(
                    f"the joint law of ${one}$ and ${other}$ is not declared: "
                    rf"add ${one} \perp {other}$, or a conditional law"
                )

        for trio in combinations(self.instances, 3):
            heads = [law.variables[0] for law in trio]
            unrelated = not any(self.ancestors[law] & set(trio) for law in trio)
            if unrelated and frozenset(heads) not in self.scope.independent:
                together = r" \perp ".join(heads)
                raise UnknownJointError(
                    f"independence in pairs is not enough: declare ${together}$"
                )

    def _add(self, name: str, generation: int) -> Law:
        law = law_holding(self.scope, name)
        if law is None:
            raise NoMeaningError(rf"${name}$ has no law: declare one with $\sim$")
        if generation > MAX_GENERATIONS:
            raise NoMeaningError(f"the law of ${name}$ depends on itself")
        if law not in self.instances:
            found = instance(self.expander, law)
            parents = {self._add(p, generation + 1) for p in sorted(parents_of(self.expander, law))}
            self.ancestors[law] = parents.union(*(self.ancestors[parent] for parent in parents))
            self.instances[law] = found
        return law

    def average(self, body: Node, shape: Shape, seen: list[str]) -> Node:
        """Of `body` over all but the variables `seen`, given those."""
        hidden = self._hidden(seen)
        involved = [
            law
            for law in self.instances
            if hidden & {*names_of(self.scope, law), *parents_of(self.expander, law)}
        ]
        weighted = self._integral(body, involved, seen)
        order = [n for law in involved for n in reversed(names_of(self.scope, law)) if n in hidden]
        if len(order) > 1 and not isinstance(weighted, Draw):
            weighted = provided_it_exists(
                weighted,
                body,
                shape,
                [self.instances[law].formula for law in involved],
                [region_of_name(self.expander, name) for name in order],
                lambda part: self._integral(part, involved, [*seen, order[0]]),
            )
        if all(set(names_of(self.scope, law)) <= hidden for law in involved):
            return weighted
        return t.Divide(weighted, self._integral(ONE, involved, seen))

    def marginal(self, body: Node, seen: list[str]) -> Node:
        return self._integral(body, list(self.instances), seen)

    def _hidden(self, seen: list[str]) -> set[str]:
        return {name for law in self.instances for name in names_of(self.scope, law)} - set(seen)

    def _integral(self, body: Node, laws: list[Law], seen: list[str]) -> Node:
        for law in reversed(laws):
            found, names = self.instances[law], names_of(self.scope, law)
            if self.expander.simulate and not seen and len(names) == 1 and found.source.draw:
                body = Draw(body, Symbol(names[0]), found.source, found.parameters, found.ranks)
                continue
            weight = found.value(set(seen) & set(names))
            body = weight if body == ONE else t.times(weight, body)
            for name in names:  # of a Normal-Wishart's two, the mean is innermost
                if name not in seen:
                    body = around(region_of_name(self.expander, name), name, body)
        return body


def random_names(scope: Scope, names: frozenset[str]) -> list[str]:
    return sorted(name for name in names if law_holding(scope, name))


def parents_of(expander: "Expander", law: Law) -> set[str]:
    used = free_names(t.Add(instance(expander, law).parameters))
    used |= {part for name in law.parents for part in expander.scope.stacked(name)}
    return set(random_names(expander.scope, used))
