"""Nodes that are never read, only made by writing a tree out."""

from lecturekit.notation.densities import Density
from lecturekit.notation.nodes import node_kind
from lecturekit.notation.tree import Binder, Node, Symbol


@node_kind
class Gradient(Node):
    """Of a scalar in the array `wrt`. With `second`, `body` is a column and this its Jacobian."""

    body: Node
    wrt: Symbol
    rows: Node
    columns: Node
    second: bool = False


@node_kind
class Draw(Binder):
    """The average of `body` over simulated draws of `variable`."""

    density: Density
    parameters: tuple[Node, ...]
    ranks: tuple[int, ...]  # 0 for a scalar parameter, 1 for a vector and 2 for a matrix


@node_kind
class Directional(Node):
    """The derivative of `body` as the array `wrt` moves in `direction`."""

    body: Node
    wrt: Symbol
    direction: Node


@node_kind
class Provided(Node):
    """`body`, which exists if a witness converges, and if `decisive` only if the first does."""

    body: Node
    witnesses: tuple[Node, ...]
    decisive: bool
