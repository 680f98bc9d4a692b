"""Concrete stand-ins for what nothing defines, so that the algebra around it can be checked.

What holds for every value of the stand-ins holds for the things that they stand for.
"""

from lecturekit.checker.guessed_shapes import letter_of
from lecturekit.checker.meaning.shapes import NoMeaningError
from lecturekit.notation import tree as t
from lecturekit.notation.printer import latex
from lecturekit.notation.scope import Scope
from lecturekit.notation.tree import ONE, Node, Symbol
from lecturekit.notation.walking import contains, free_names, rebuild, substitute, walk

_OUTCOMES, _WEIGHTS = Symbol("#outcomes"), Symbol("#weights")


def is_abstract(node: Node, scope: Scope) -> bool:
    if isinstance(node, t.Moment | t.Probability):
        return not scope.laws
    if isinstance(node, t.Over):
        return node.region == "unspecified"
    return isinstance(node, t.Apply) and node.name not in scope.definitions


class StandIns:
    """A function's value is any positive number, an unnamed range is any finite one, and the
    capitals in a moment are random, with any joint law on finitely many outcomes."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.symbols: dict[Node, Symbol] = {}
        self.met: list[Node] = []

    def of(self, node: Node, dummies: tuple[t.Binder, ...] = ()) -> Node:
        if is_abstract(node, self.scope):
            self.met.append(node)
            return self._abstract(node, dummies)
        if isinstance(node, t.Derivative | t.Antiderivative):
            for part in (part for part in walk(node) if is_abstract(part, self.scope)):
                raise NoMeaningError(f"nothing says what ${latex(part)}$ is")
        inner = (*dummies, node) if isinstance(node, t.Binder) else dummies
        return rebuild(node, lambda child: self.of(child, inner))

    def _symbol(self, node: Node) -> Symbol:
        return self.symbols.setdefault(node, Symbol(f"#{len(self.symbols)}"))

    def _abstract(self, node: Node, dummies: tuple[t.Binder, ...]) -> Node:
        if isinstance(node, t.Over):
            kind = t.Product if node.printed.startswith("\\prod") else t.Sum
            finite = kind(node.body, node.variable, ONE, self._symbol(Symbol(node.printed)))
            return self.of(finite, dummies)
        if isinstance(node, t.Moment) and (averaged := self._averaged(node, dummies)) is not None:
            return averaged
        holding = {b.variable: b for b in dummies if b.variable.name in free_names(node)}
        if len(holding) > 2 or not all(
            isinstance(b, t.Sum | t.Product) and b.lower == ONE for b in holding.values()
        ):
            raise NoMeaningError(f"nothing says what ${latex(node)}$ is")
        return t.Entry(self._symbol(node), tuple(holding)) if holding else self._symbol(node)

    def _averaged(self, node: t.Moment, dummies: tuple[t.Binder, ...]) -> Node | None:
        if node.given or not _is_plain(node):
            return None
        outcome = Symbol(f"#outcome{len(dummies)}")
        every = t.Sum(ONE, outcome, ONE, _OUTCOMES)
        weight = t.Entry(_WEIGHTS, (outcome,))
        random = [name for name in free_names(node) if letter_of(name).isupper()]
        drawn = {name: t.Entry(Symbol(f"#{name}"), (outcome,)) for name in random}
        values = [substitute(self.of(part, (*dummies, every)), drawn) for part in node.arguments]

        def mean(body: Node) -> Node:
            total = t.Sum(weight, outcome, ONE, _OUTCOMES)
            return t.Divide(t.Sum(t.times(weight, body), outcome, ONE, _OUTCOMES), total)

        if node.kind == "mean":
            return mean(values[0])
        return t.minus(
            mean(t.times(values[0], values[-1])), t.times(mean(values[0]), mean(values[-1]))
        )


def _is_plain(node: t.Moment) -> bool:
    """Whether it is a moment of scalar arithmetic, with a capital for what is random."""
    of_arrays = any(getattr(part, "function", "") in ("transpose", "trace") for part in walk(node))
    capitals = any(letter_of(name).isupper() for name in free_names(node))
    return capitals and not of_arrays and not contains(node, t.Entry, t.Apply, t.Probability)
