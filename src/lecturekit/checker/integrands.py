"""Takes an equation between integrals apart into equations between their integrands."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from lecturekit.checker.differentiate import NotDifferentiableError, derivative
from lecturekit.checker.setting import Equation, Setting
from lecturekit.notation import tree as t
from lecturekit.notation.scope import Variable
from lecturekit.notation.tree import ONE, ZERO, Node, Symbol
from lecturekit.notation.walking import contains, free_names, fresh_symbol, substitute, walk

# Nested integrals and sums, outermost first, each with an empty body.
Layers = tuple[t.Binder, ...]
OPERATORS = (t.Integral, t.Sum, t.Over)


def inside(setting: Setting, layers: Layers) -> Setting:
    """The setting with the dummies as its variables, each in its range."""
    for binder in layers:
        dummy = binder.variable
        variable = Variable(dummy.name, integer=isinstance(binder, t.Sum))
        bounds: list[Node] = []
        if isinstance(binder, t.Ranged):
            pairs = ((binder.lower, dummy), (dummy, binder.upper))
            relation = "<=" if variable.integer else "<"
            bounds = [t.Compare(relation, *p) for p in pairs if t.INFINITY not in walk(t.Add(p))]
        elif isinstance(binder, t.Over) and binder.size is not None:
            variable = Variable(dummy.name, (binder.size,))
        variables = tuple(v for v in setting.variables if v.name != dummy.name)
        conditions = tuple(c for c in setting.conditions if dummy.name not in free_names(c))
        setting = replace(
            setting, variables=(*variables, variable), conditions=(*conditions, *bounds)
        )
    return setting


class Peeler:
    """Dummies are matched by their depth, or with `by_name` by their names and in any order.

    `opens` says whether a bracket may be written as the integral of its derivative.
    """

    def __init__(
        self,
        setting: Setting,
        by_name: bool = False,
        opens: Callable[[t.Bracket, t.Integral], bool] | None = None,
    ) -> None:
        self.setting, self.by_name, self.opens = setting, by_name, opens
        self.taken = frozenset([*(v.name for v in setting.variables), *dict(setting.derived)])
        self.dummies: dict[object, Symbol] = {}

    def integrands(self, node: Node) -> dict[Layers, Node]:
        """Of a linear combination, by their limits. What is under no integral has no layers."""
        found: dict[Layers, list[Node]] = {}
        self._collect(node, (), ONE, found)
        return {layers: t.plus(*terms) for layers, terms in found.items()}

    def equations(self, left: Node, right: Node) -> list[tuple[Layers, Equation]] | None:
        """None unless both sides have integrals, and over the same ranges."""
        second, first = self.integrands(right), self.integrands(left)
        if not any(first) or set(filter(None, first)) != set(filter(None, second)):
            return None
        return [
            (
                layers,
                Equation(
                    first.get(layers, ZERO), second.get(layers, ZERO), inside(self.setting, layers)
                ),
            )
            for layers in dict.fromkeys([*first, *second])
        ]

    def _collect(
        self, node: Node, layers: Layers, factor: Node, found: dict[Layers, list[Node]]
    ) -> None:
        def descend(part: Node, by: Node = ONE) -> None:
            self._collect(part, layers, t.times(factor, by), found)

        factors = node.factors if isinstance(node, t.Multiply) else ()
        holding = [i for i, part in enumerate(factors) if contains(part, *OPERATORS, t.Bracket)]
        if isinstance(node, t.Derivative) and contains(node, *OPERATORS):
            with suppress(NotDifferentiableError):
                node = derivative(node)
        if isinstance(node, t.Bracket) and self.opens is not None and not layers:
            slope = t.Derivative(node.body, node.variable)
            opened = t.Integral(slope, node.variable, node.lower, node.upper)
            node = opened if self.opens(node, opened) else node
        match node:
            case t.Add(terms) if contains(node, *OPERATORS, t.Bracket):
                for term in terms:
                    descend(term)
            case t.Negate(operand):
                descend(operand, t.Negate(ONE))
            case t.Divide(top, bottom) if contains(top, *OPERATORS):
                descend(top, t.Divide(ONE, bottom))
            case t.Multiply() if len(holding) == 1 and self._commutes(factors[holding[0] + 1 :]):
                descend(
                    factors[holding[0]], t.times(*factors[: holding[0]], *factors[holding[0] + 1 :])
                )
            case t.Integral() | t.Sum() | t.Over(region="space"):
                self._enter(node, layers, factor, found)
            case _:
                if self.by_name and not any(
                    free_names(layer) & set(self.dummy_names) for layer in layers
                ):
                    layers = tuple(sorted(layers, key=lambda layer: layer.variable.name))
                found.setdefault(layers, []).append(t.times(factor, node))

    @property
    def dummy_names(self) -> list[str]:
        return [dummy.name for dummy in self.dummies.values()]

    def _commutes(self, factors: tuple[Node, ...]) -> bool:
        """Whether the factors are surely scalars, which may move to the front."""
        arrays = {variable.name for variable in self.setting.variables if variable.shape}
        product = t.Multiply(factors)
        return not (free_names(product) & arrays or contains(product, t.Matrix, t.Filled))

    def _enter(
        self, node: t.Binder, layers: Layers, factor: Node, found: dict[Layers, list[Node]]
    ) -> None:
        if isinstance(node, t.Integral) and (
            node.lower == t.INFINITY or node.upper == t.MINUS_INFINITY
        ):
            node, factor = replace(node, lower=node.upper, upper=node.lower), t.Negate(factor)
        name = node.variable.name
        shadows = any(layer.variable == self.dummies.get(name) for layer in layers)
        slot = name if self.by_name and not shadows else len(layers)
        if slot not in self.dummies:
            self.dummies[slot] = fresh_symbol(name, self.taken.union(self.dummy_names))
        dummy = self.dummies[slot]
        layer = replace(node, body=ZERO, variable=dummy)
        self._collect(substitute(node.body, {name: dummy}), (*layers, layer), factor, found)
