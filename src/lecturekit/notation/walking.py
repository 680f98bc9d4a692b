"""Looking through a tree, and building one tree from another."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from lecturekit.notation.nodes import names_in
from lecturekit.notation.tree import Binder, Node, Symbol

_Kind = TypeVar("_Kind", bound=Node)


def children(node: Node) -> tuple[Node, ...]:
    """The nodes directly below. The variable of a binder is not one of them."""
    return node.children


def free_names(node: Node) -> frozenset[str]:
    return node.free_names


@lru_cache(maxsize=64)
def walk(node: Node) -> tuple[Node, ...]:
    """The node and all below it, parents first. A part that is shared is met each time."""
    found, pending = [], [node]
    while pending:
        found.append(current := pending.pop())
        pending += current.children[::-1]
    return tuple(found)


def parts_of_kind(node: Node, kind: type[_Kind]) -> list[_Kind]:
    return [part for part in walk(node) if isinstance(part, kind)] if contains(node, kind) else []


def contains(node: Node, *kinds: type[Node]) -> bool:
    return not node.kinds.isdisjoint(kinds)


def _mapped(value: Any, change: Callable[[Node], Node]) -> Any:
    if isinstance(value, Node):
        return change(value)
    if isinstance(value, tuple):
        return tuple([_mapped(item, change) for item in value])
    return value


def rebuild(node: Node, change: Callable[[Node], Node], but: tuple[str, ...] = ()) -> Node:
    """A copy with `change` applied to each child, except in the fields named by `but`."""
    if not node.children:
        return node
    kept = (*but, "variable") if isinstance(node, Binder) else but
    if not kept:
        return type(node)(*[_mapped(value, change) for value in node.values])
    named = zip(node.__match_args__, node.values, strict=True)
    return type(node)(*[value if name in kept else _mapped(value, change) for name, value in named])


def fresh_symbol(like: str, taken: frozenset[str]) -> Symbol:
    while like in taken:
        like += "'"
    return Symbol(like)


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    """Puts trees in place of free symbols, renaming any dummy that would capture one."""
    if node.free_names.isdisjoint(values):
        return node
    if isinstance(node, Symbol):
        return values[node.name]

    def change(child: Node) -> Node:
        return substitute(child, values)

    if not isinstance(node, Binder):
        return rebuild(node, change)
    variable = node.variable
    inner = {name: values[name] for name in node.free_names - {variable.name} if name in values}
    incoming = names_in(inner.values())
    if variable.name in incoming:
        variable = fresh_symbol(variable.name, incoming | node.body.free_names)
        inner[node.variable.name] = variable
    return type(node)(substitute(node.body, inner), variable, *_mapped(node.values[2:], change))


def swap(node: Node, old: Node, new: Node) -> Node:
    """Puts `new` wherever the subtree `old` stands."""
    return new if node == old else rebuild(node, lambda child: swap(child, old, new))
