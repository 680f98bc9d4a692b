"""A caller's parameters and points, held against the family's declarations."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lecturekit.distributions.arithmetic import Arithmetic, Array
from lecturekit.distributions.arithmetic.doubles import DOUBLES
from lecturekit.distributions.evaluation import Point
from lecturekit.distributions.printed import Printed, Quantity
from lecturekit.distributions.requirements import requirements_of
from lecturekit.notation.printer import latex
from lecturekit.notation.tree import ZERO, Compare, Node, Symbol

_KINDS = ("a single number", "a vector", "a matrix")
_PROPERTIES = {
    "real": "be real and finite",
    "integer": "be a whole number",
    "definite": "be symmetric and positive definite",
}


def arithmetic_for(arguments: Mapping[str, Any]) -> Arithmetic:
    """SymPy's if any argument holds one of its expressions. Only then is SymPy imported."""
    for name, argument in arguments.items():
        array = _array(name, argument)
        if array.dtype == object and any(hasattr(entry, "free_symbols") for entry in array.flat):
            from lecturekit.distributions.arithmetic.symbols import SYMBOLS

            return SYMBOLS
    return DOUBLES


def converted(name: str, argument: Any, arithmetic: Arithmetic = DOUBLES) -> Array:
    array = _array(name, argument)
    try:
        return arithmetic.convert(array)
    except (TypeError, ValueError, OverflowError):
        raise _not_numbers(name, argument) from None


def _array(name: str, argument: Any) -> Array:
    is_matrix_symbol = hasattr(argument, "as_explicit")
    try:
        array = np.asarray(argument.as_explicit() if is_matrix_symbol else argument)
    except ValueError:
        raise _not_numbers(name, argument) from None
    if argument is None or array.dtype.kind not in "biufO":
        raise _not_numbers(name, argument)
    return array


def _not_numbers(name: str, argument: Any) -> ValueError:
    return ValueError(f"{name} must be a real number or an array of them, not {argument!r}")


def in_brief(array: Array) -> str:
    """On one line, for a message."""
    return " ".join(np.array2string(array, threshold=20, separator=", ").split())


def as_matrices(array: Array, quantity: Quantity) -> Array:
    return array[(..., *[None] * (2 - quantity.axes))]


def as_declared(matrices: Array, axes: int) -> Array:
    """The reverse of `as_matrices`, for a value with that many axes of its own."""
    return matrices.reshape(matrices.shape[: matrices.ndim - 2 + axes])


def parameter_point(
    printed: Printed, arguments: Mapping[str, Any], arithmetic: Arithmetic
) -> Point:
    """The parameters and the sizes that they imply. Raises `ValueError` at the first bad one."""
    values: dict[Node, Array] = {}
    sizes: dict[Node, int] = {}
    batch: tuple[int, ...] = ()
    for quantity, (name, argument) in zip(printed.parameters, arguments.items(), strict=True):
        array = converted(name, argument, arithmetic)
        if printed.is_univariate and not quantity.declared.shape:
            batch = _broadcast(name, array.shape, batch)
        else:
            array = _shaped(name, array, quantity, sizes)
        values[quantity.node] = as_matrices(array, quantity)
    point = Point(values | {s: arithmetic.convert([[n]]) for s, n in sizes.items()}, arithmetic)
    for quantity, (name, argument) in zip(printed.parameters, arguments.items(), strict=True):
        for requirement in _requirements(quantity, printed):
            if np.equal(point.holds([requirement]), False).any():
                wish = _in_words(requirement, quantity, point)
                raise ValueError(f"{name} must {wish}, not {in_brief(_array(name, argument))}")
    return point


def _broadcast(name: str, shape: tuple[int, ...], batch: tuple[int, ...]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(shape, batch)
    except ValueError:
        raise ValueError(f"{name} has shape {shape}, which does not fit {batch}") from None


def _shaped(name: str, array: Array, quantity: Quantity, sizes: dict[Node, int]) -> Array:
    """The first array to use a size sets it in `sizes`, and the others must agree."""
    declared = quantity.declared.shape
    if len(declared) == 1 and array.dtype == object and array.shape[1:] == (1,):
        array = array[:, 0]  # SymPy's vectors are columns
    if array.ndim != len(declared) or not array.size:
        raise ValueError(f"{name} must be {_KINDS[len(declared)]}, not of shape {array.shape}")
    shape = tuple(sizes.setdefault(size, n) for size, n in zip(declared, array.shape, strict=True))
    if array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {array.shape}")
    return array


def _requirements(quantity: Quantity, printed: Printed) -> list[Compare]:
    symbol = Symbol(quantity.declared.name)
    requirements = requirements_of(symbol.name, printed.scope)
    if quantity.node == symbol:
        return requirements
    # The caller gives σ², so what the reader asks of σ itself is not the caller's affair.
    of_root = (Compare("real", symbol, ZERO), Compare("<=", ZERO, symbol))
    return [Compare("real", quantity.node, ZERO), *(r for r in requirements if r not in of_root)]


def _in_words(requirement: Compare, quantity: Quantity, point: Point) -> str:
    def shown(bound: Node) -> str:
        value = point.value(bound)
        return str(value.item()).removesuffix(".0") if value.size == 1 else latex(bound)

    relation, left, right = requirement.relation, requirement.left, requirement.right
    if relation in _PROPERTIES:
        return _PROPERTIES[relation]
    if relation == "=" and quantity.declared.structure == "simplex":
        return "add up to 1"
    verb = "have entries" if quantity.declared.shape else "be"
    if relation in ("<", "<=") and right == quantity.node:
        return f"{verb} {'greater than' if relation == '<' else 'at least'} {shown(left)}"
    if relation in ("<", "<=") and left == quantity.node:
        return f"{verb} {'less than' if relation == '<' else 'at most'} {shown(right)}"
    return f"meet {latex(requirement)}"
