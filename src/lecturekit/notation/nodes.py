"""What every kind of node shares: equal trees are one object, so comparing them is immediate."""

from collections.abc import Iterable
from dataclasses import MISSING, FrozenInstanceError, dataclass, fields
from functools import partial
from typing import Any, ClassVar, NoReturn, Self, TypeVar, dataclass_transform
from weakref import ref

# Held weakly, so that a tree lasts only as long as something uses it.
_LIVING: dict[tuple[object, ...], ref[Any]] = {}
_NO_NAMES = frozenset[str]()


class Node:
    """Immutable. `children`, `free_names` and `kinds` are worked out once, when it is made.

    A node hashes by its address, so no result may depend on the order of a set of nodes.
    """

    __match_args__: ClassVar[tuple[str, ...]] = ()
    _defaults: ClassVar[dict[str, object]] = {}
    _lineage: ClassVar[frozenset[type["Node"]]] = frozenset()
    values: tuple[Any, ...]  # of its fields, in order
    children: tuple["Node", ...]
    free_names: frozenset[str]
    kinds: frozenset[type["Node"]]  # its own and those of all below it, with their bases

    def __new__(cls, *values: Any, **named: Any) -> Self:
        if named or len(values) != len(cls.__match_args__):
            values = cls._completed(values, named)
        key = cls, values
        known = _LIVING.get(key)
        node: Self | None = known() if known is not None else None
        if node is None:
            node = object.__new__(cls)
            node._fill(values)
            _LIVING[key] = ref(node, partial(_LIVING.pop, key))
        return node

    @classmethod
    def _completed(cls, values: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        names = cls.__match_args__
        rest = [named.pop(name, cls._defaults[name]) for name in names[len(values) :]]
        if named or len(values) > len(names) or MISSING in rest:
            raise TypeError(f"{cls.__name__} takes {', '.join(names)}")
        return (*values, *rest)

    def _fill(self, values: tuple[Any, ...]) -> None:
        own = vars(self)
        own.update(zip(self.__match_args__, values, strict=True))
        own["values"] = values
        own["children"] = children = self._find_children()
        own["free_names"] = self._find_free_names()
        kinds = children[0].kinds if children else frozenset()
        for child in children:
            if not child.kinds <= kinds:
                kinds |= child.kinds
        own["kinds"] = kinds if type(self) in kinds else kinds | self._lineage

    def _find_children(self) -> tuple["Node", ...]:
        return nodes_in(self.values)

    def _find_free_names(self) -> frozenset[str]:
        return names_in(self.children)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), self.values

    def __repr__(self) -> str:
        named = zip(self.__match_args__, self.values, strict=True)
        return f"{type(self).__name__}({', '.join(f'{name}={v!r}' for name, v in named)})"


_Kind = TypeVar("_Kind", bound=Node)


@dataclass_transform(frozen_default=True)
def node_kind(kind: type[_Kind]) -> type[_Kind]:
    """Declares the fields as a dataclass does, so that `match` and `replace` work on them."""
    declared: Any = dataclass(init=False, repr=False, eq=False)(kind)
    kind._defaults = {field.name: field.default for field in fields(declared)}
    kind._lineage = frozenset(base for base in kind.__mro__ if issubclass(base, Node))
    return kind


def nodes_in(values: tuple[Any, ...]) -> tuple[Node, ...]:
    found: list[Node] = []
    for value in values:
        if isinstance(value, Node):
            found.append(value)
        elif isinstance(value, tuple):
            found += nodes_in(value)
    return tuple(found)


def names_in(nodes: Iterable[Node]) -> frozenset[str]:
    """The symbols that are free in any of the nodes."""
    names = _NO_NAMES
    for node in nodes:
        if not node.free_names <= names:
            names = names | node.free_names if names else node.free_names
    return names
