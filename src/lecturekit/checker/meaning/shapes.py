"""Symbolic shapes, and sizes that are settled by what stands around them."""

from collections import Counter

from lecturekit.notation.printer import latex
from lecturekit.notation.tree import ONE, Add, Negate, Node, Number, Symbol, number, plus
from lecturekit.notation.walking import substitute

Shape = tuple[Node, Node]
SCALAR: Shape = (ONE, ONE)


class NoMeaningError(Exception):
    """The tree was read, but the declarations don't say what it stands for."""


class ShapeError(Exception):
    """Two sizes must be equal, and nothing says that they are."""

    def __init__(self, what: str, first: Node, second: Node) -> None:
        super().__init__(what)
        self.sizes = first, second


def as_shape(declared: tuple[Node, ...]) -> Shape:
    rows, columns = (*declared, ONE, ONE)[:2]
    return rows, columns


def terms_of(size: Node) -> tuple[Node, ...]:
    if isinstance(size, Add) and not any(isinstance(term, Negate) for term in size.terms):
        return tuple(part for term in size.terms for part in terms_of(term))
    return (size,)


def total(sizes: list[Node]) -> Node:
    if all(isinstance(size, Number) for size in sizes):
        return number(sum(size.value for size in sizes if isinstance(size, Number)))
    return plus(*sizes)


def _is_unknown(size: Node) -> bool:
    return isinstance(size, Symbol) and size.name.startswith("?")


class Sizes:
    """Unknown sizes, such as that of an identity matrix, and what has been learnt of them."""

    def __init__(self) -> None:
        self.count = 0
        self.solved: dict[str, Node] = {}

    @property
    def progress(self) -> tuple[int, int]:
        """Changes for good whenever an unknown is made or settled."""
        return self.count, len(self.solved)

    def unknown(self) -> Symbol:
        self.count += 1
        return Symbol(f"?{self.count}")

    def resolve(self, node: Node) -> Node:
        return substitute(node, self.solved) if self.solved else node

    def is_one(self, size: Node) -> bool:
        return size == ONE or self.resolve(size) == ONE

    def is_scalar(self, shape: Shape) -> bool:
        return shape == SCALAR or (self.is_one(shape[0]) and self.is_one(shape[1]))

    def describe(self, shape: Shape) -> str:
        return "$" + r" \times ".join(latex(self.resolve(size)) for size in shape) + "$"

    def unify(self, first: Node, second: Node) -> bool:
        first, second = self.resolve(first), self.resolve(second)
        if first == second:
            return True
        left, right = _counted(first), _counted(second)
        left, right = left - right, right - left
        for single, other in ((left, right), (right, left)):
            if single.total() == 1 and other and _is_unknown(size := next(iter(single))):
                assert isinstance(size, Symbol)
                value = {size.name: total(list(other.elements()))}
                self.solved = {k: substitute(v, value) for k, v in self.solved.items()} | value
                return True
        pending = [
            [size for size in terms_of(whole) if size in rest]
            for whole, rest in ((first, left), (second, right))
        ]
        if (
            left
            and len(pending[0]) == len(pending[1]) > 1
            and any(all(map(_is_unknown, p)) for p in pending)
        ):
            return all(map(self.unify, *pending))
        return not (left or right)

    def require(self, first: Node, second: Node, action: str, *shapes: Shape) -> None:
        if not self.unify(first, second):
            what = action.format(*map(self.describe, shapes))
            raise ShapeError(what, self.resolve(first), self.resolve(second))

    def require_same(self, first: Shape, second: Shape, action: str) -> None:
        for axis in (0, 1) if first != second else ():
            self.require(first[axis], second[axis], action, first, second)


def _counted(size: Node) -> Counter[Node]:
    counts: Counter[Node] = Counter()
    for term in terms_of(size):
        if isinstance(term, Number):
            counts[ONE] += int(term.value)
        else:
            counts[term] += 1
    return counts
