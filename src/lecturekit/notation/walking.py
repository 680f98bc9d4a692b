"""Looking through a tree, and building one tree from another.

A node never changes, so it remembers the answers to the questions that are asked again and again.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from lecturekit.notation.tree import Binder, Node, Symbol


def _fields(node: Node) -> tuple[str, ...]:
    return node.__match_args__


def _nodes_in(value: object) -> Iterator[Node]:
    if isinstance(value, Node):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _nodes_in(item)


def children(node: Node) -> tuple[Node, ...]:
    """The nodes directly below. The variable of a binder is not one of them."""
    found: tuple[Node, ...] | None = node.__dict__.get("_children")
    if found is None:
        skipped = "variable" if isinstance(node, Binder) else ""
        values = tuple(getattr(node, name) for name in _fields(node) if name != skipped)
        found = node.__dict__["_children"] = tuple(_nodes_in(values))
    return found


def walk(node: Node) -> list[Node]:
    """The node and all below it, parents first. A part that is shared is met each time."""
    found, pending = [], [node]
    while pending:
        found.append(current := pending.pop())
        pending += children(current)[::-1]
    return found


def contains(node: Node, *kinds: type[Node]) -> bool:
    return any(issubclass(kind, kinds) for kind in _kinds(node))


def _kinds(node: Node) -> frozenset[type[Node]]:
    found: frozenset[type[Node]] | None = node.__dict__.get("_kinds")
    if found is None:
        found = node.__dict__["_kinds"] = frozenset([type(node)]).union(
            *map(_kinds, children(node))
        )
    return found


def _mapped(value: Any, change: Callable[[Node], Node]) -> Any:
    if isinstance(value, Node):
        return change(value)
    if isinstance(value, tuple):
        return tuple(_mapped(item, change) for item in value)
    return value


def rebuild(node: Node, change: Callable[[Node], Node], but: tuple[str, ...] = ()) -> Node:
    """A copy with `change` applied to each child, except in the fields named by `but`."""
    skipped = (*but, "variable") if isinstance(node, Binder) else but
    names = (name for name in _fields(node) if name not in skipped)
    values = {name: _mapped(getattr(node, name), change) for name in names}
    return type(node)(**(values | {name: getattr(node, name) for name in skipped}), span=node.span)


def free_names(node: Node) -> frozenset[str]:
    names: frozenset[str] | None = node.__dict__.get("_free")
    if names is None:
        if isinstance(node, Symbol):
            names = frozenset([node.name])
        elif isinstance(node, Binder):
            _, *limits = children(node)
            names = (free_names(node.body) - {node.variable.name}).union(*map(free_names, limits))
        else:
            names = frozenset[str]().union(*map(free_names, children(node)))
        node.__dict__["_free"] = names
    return names


def fresh_symbol(like: str, taken: frozenset[str]) -> Symbol:
    while like in taken:
        like += "'"
    return Symbol(like)


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    """Puts trees in place of free symbols, renaming any dummy that would capture one."""
    values = {name: value for name, value in values.items() if name in free_names(node)}
    if not values:
        return node
    if isinstance(node, Symbol):
        return values[node.name]
    if not isinstance(node, Binder):
        return rebuild(node, lambda child: substitute(child, values))
    inner = {name: value for name, value in values.items() if name != node.variable.name}
    incoming = frozenset[str]().union(*map(free_names, inner.values()))
    variable = node.variable
    if variable.name in incoming:
        variable = fresh_symbol(variable.name, incoming | free_names(node.body))
        inner[node.variable.name] = variable
    renamed = replace(node, body=substitute(node.body, inner), variable=variable)
    return rebuild(renamed, lambda child: substitute(child, values), but=("body",))


def swap(node: Node, old: Node, new: Node) -> Node:
    """Puts `new` wherever the subtree `old` stands."""
    return new if node == old else rebuild(node, lambda child: swap(child, old, new))
