"""One member of a family: the work behind `Distribution`, which loads this on first use."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import scipy

from lecturekit.distributions.arguments import (
    arithmetic_for,
    as_declared,
    as_matrices,
    converted,
    parameter_point,
)
from lecturekit.distributions.arithmetic import Array
from lecturekit.distributions.arithmetic.doubles import DOUBLES
from lecturekit.distributions.evaluation import Point
from lecturekit.distributions.family import Family
from lecturekit.distributions.log_density import log_density
from lecturekit.distributions.printed import Printed, Quantity
from lecturekit.distributions.results import Result, modes, moments, selected
from lecturekit.notation.tree import HALF, INFINITY, MINUS_INFINITY

_INFINITE = (INFINITY, MINUS_INFINITY)

# Edges and ranges that don't apply divide by zero on purpose.
quietly = np.errstate(all="ignore")


class Member:
    @quietly
    def __init__(self, family: Family, printed: Printed, arguments: Mapping[str, Any]) -> None:
        if len(family.parameters) != len(printed.parameters):
            raise ValueError(
                f"the scipy lambda must take the package and each parameter of {family.call}, "
                f"not the package and ({', '.join(family.parameters)})"
            )
        self.family, self.printed = family, printed
        self.point = parameter_point(printed, arguments, arithmetic_for(arguments))

    def _by_name(self, point: Point) -> dict[str, Any]:
        named = zip(self.family.parameters, self.printed.parameters, strict=True)
        return {name: _plain(point.values[q.node], q.axes) for name, q in named}

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """As floats and arrays, or as SymPy's objects if any is one. Counts are ints."""
        return self.numbers if self.point.arithmetic is DOUBLES else self._by_name(self.point)

    @cached_property
    def _doubles(self) -> Point:
        try:
            values = {node: value.astype(float) for node, value in self.point.values.items()}
        except TypeError:
            raise TypeError("only moments and the mode can be had of symbolic parameters") from None
        for value in values.values():
            value.flags.writeable = False
        return Point(values, DOUBLES)

    @cached_property
    def numbers(self) -> dict[str, Any]:
        numbers = self._by_name(self._doubles)
        for name, quantity in zip(self.family.parameters, self.printed.parameters, strict=True):
            if quantity.declared.integer:
                count = numbers[name]
                numbers[name] = count.astype(int) if np.ndim(count) else int(count)
        return numbers

    @cached_property
    def twin(self) -> Any:
        # SciPy allows probabilities less rounding than we do.
        values = (
            value / value.sum() if quantity.declared.structure == "simplex" else value
            for quantity, value in zip(self.printed.parameters, self.numbers.values(), strict=True)
        )
        return self.family.scipy(scipy, *values)

    def _shape(self, quantity: Quantity) -> tuple[int, ...]:
        return tuple(int(self.point.value(size).item()) for size in quantity.declared.shape)

    @quietly
    def density(self, arguments: Sequence[Any], in_logarithms: bool) -> Any:
        variables = self.printed.variables
        if len(arguments) != len(variables):
            raise TypeError(f"the density takes {len(variables)} argument(s), not {len(arguments)}")
        values = {}
        for variable, argument in zip(variables, arguments, strict=True):
            array, shape = converted("a point", argument), self._shape(variable)
            if shape and array.shape[-len(shape) :] != shape:
                raise ValueError(f"a point must end in axes of shape {shape}, not {array.shape}")
            values[variable.node] = as_matrices(array, variable)
        logarithm = log_density(self.printed, self._doubles.with_values(values))
        return _plain(logarithm if in_logarithms else np.exp(logarithm), 0)

    def draws(self, size: int | tuple[int, ...] | None, random_state: Any) -> Any:
        shape = self._shape(self.printed.variables[0])
        if not shape:
            return self.twin.rvs(size=size, random_state=random_state)
        # SciPy's multivariate families disagree on which axes of length 1 to drop.
        batch = () if size is None else tuple(np.atleast_1d(size))
        flat = self.twin.rvs(size=int(np.prod(batch)), random_state=random_state)
        return np.reshape(flat, (*batch, *shape))

    def by_twin(self, method: str, argument: Any) -> Any:
        if len(self.printed.variables) > 1 or not hasattr(self.twin, method):
            raise NotImplementedError(f"SciPy has no {method} of the {self.family.title} family")
        found = getattr(self.twin, method)(converted(f"the argument of {method}", argument))
        return _plain(np.asarray(found)[..., None, None], 0)

    def mean(self) -> Any:
        return _one_or_all(
            [_plain(self._moment("mean", v), v.axes) for v in self.printed.variables]
        )

    def variance(self, root: bool = False) -> Any:
        variances = []
        for variable in self.printed.variables:
            values = self._variances(variable)
            values = values ** self.point.value(HALF) if root else values
            variances.append(_plain(values, variable.axes))
        return _one_or_all(variances)

    def _variances(self, variable: Quantity) -> Array:
        if variable.axes == 1:
            return np.diagonal(self._moment("covariance", variable))[:, None].copy()
        if variable.axes == 2:
            return self._moment("variance", variable)
        # An infinite mean leaves the variance undefined, but the spread about every point is then
        # infinite, and SciPy and R call that inf.
        means, variances = (self._result(kind, variable).pieces for kind in ("mean", "variance"))
        endless = (replace(p, value=INFINITY) for p in means if p.value in _INFINITE)
        return selected([*endless, *variances], self.point)

    def covariance(self) -> Any:
        vectors = [v for v in self.printed.variables if v.axes == 1]
        if not vectors:
            raise TypeError("only a vector has a covariance matrix; var() gives variances")
        return _one_or_all([_plain(self._moment("covariance", v), 2) for v in vectors])

    def mode(self) -> Any:
        results = modes(self.family, self.printed)
        if not results:
            raise NotImplementedError(f"the {self.family.title} family states no mode")
        return _one_or_all(
            [_plain(selected(r.pieces, self.point), r.variable.axes) for r in results]
        )

    def _result(self, kind: str, variable: Quantity) -> Result:
        for result in moments(self.family, self.printed):
            if (result.kind, result.variable) == (kind, variable):
                return result
        raise NotImplementedError(f"the {self.family.title} family states no {kind}")

    def _moment(self, kind: str, variable: Quantity) -> Array:
        return self._result(kind, variable).at(self.point)


def _one_or_all(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else tuple(values)


def _plain(matrices: Array, axes: int) -> Any:
    """A float or an expression for a single number, and else an array or a SymPy matrix."""
    array = as_declared(matrices, axes)
    if not array.ndim:
        return array.item()
    if array.dtype == object and array.ndim <= 2:
        import sympy

        return sympy.ImmutableMatrix(array)
    return array
