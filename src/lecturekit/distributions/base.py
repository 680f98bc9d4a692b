"""What every distribution can do. The numerical libraries load when the first one is made."""

import inspect
from functools import partial
from typing import Any, ClassVar

from lecturekit.distributions.family import Family, lines
from lecturekit.notation.densities import Density

Size = int | tuple[int, ...] | None
# Every family by name, the latest of each. A build empties it before it runs a course module.
DEFINED: "dict[str, type[Distribution]]" = {}


class Distribution:
    """A subclass sets `family`, and takes that family's parameters by position or by name.

    Where a family has several variables, a method's result is a tuple with an item for each.
    """

    family: ClassVar[Family]
    density: ClassVar[Density]
    __signature__: ClassVar[inspect.Signature]

    def __init_subclass__(cls) -> None:
        if "family" not in vars(cls):
            return
        family = cls.family
        conditions, support = ("\n".join(lines(d)) for d in (family.conditions, family.support))
        cls.density = Density(family.call, family.formula, conditions, support, cls._draw)
        DEFINED[cls.__name__] = cls
        either_way = inspect.Parameter.POSITIONAL_OR_KEYWORD
        cls.__signature__ = inspect.Signature(
            [inspect.Parameter(name, either_way) for name in family.parameters]
        )
        for name in family.parameters:
            setattr(cls, name, property(partial(cls._parameter, name=name)))

    def __init__(self, *positional: Any, **named: Any) -> None:
        from lecturekit.distributions.member import Member
        from lecturekit.distributions.printed import read_density

        name = type(self).__name__
        if not is_family(type(self)):
            raise TypeError(f"{name} sets no family, so it has no members")
        try:
            arguments = self.__signature__.bind(*positional, **named).arguments
        except TypeError as error:
            raise TypeError(f"{name}{self.__signature__}: {error}") from None
        self._member = Member(self.family, read_density(self.density), arguments)

    @classmethod
    def _draw(cls, parameters: list[Any], count: int, seed: int) -> Any:
        return cls(*parameters).rvs(count, seed)

    def _parameter(self, name: str) -> Any:
        return self._member.parameters[name]

    @property
    def parameters(self) -> dict[str, Any]:
        """By name, in the order of the printed density. Each is also an attribute."""
        return dict(self._member.parameters)

    def mean(self) -> Any:
        """It is `inf` where it is infinite, and `nan` where it does not exist."""
        return self._member.mean()

    def var(self) -> Any:
        """The variance, of each entry for a vector or matrix. It may be `inf` or `nan`."""
        return self._member.variance()

    def std(self) -> Any:
        return self._member.variance(root=True)

    def cov(self) -> Any:
        """The covariance matrix of the family's vector variable."""
        return self._member.covariance()

    def mode(self) -> Any:
        """A point where the density is highest, or `nan` outside the ranges on the card."""
        return self._member.mode()

    def rvs(self, size: Size = None, random_state: Any = None) -> Any:
        """Draws by SciPy, with the axes of `size` before those of one draw."""
        return self._member.draws(size, random_state)

    def cdf(self, x: Any) -> Any:
        """SciPy's, which has one for the univariate families, the Gaussian and Student's t."""
        return self._member.by_twin("cdf", x)

    def ppf(self, q: Any) -> Any:
        """SciPy's quantile function, for a univariate family."""
        return self._member.by_twin("ppf", q)

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.parameters.items())
        return f"{type(self).__name__}({arguments})"

    def _repr_latex_(self) -> str:
        from lecturekit.distributions.display import law_latex

        return f"${law_latex(self._member.printed, self.parameters.values())}$"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self.parameters.values())


def is_family(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Distribution) and hasattr(kind, "family")


class Continuous(Distribution):
    """A point is a number, vector or matrix for each variable; axes before those are a batch."""

    def logpdf(self, *point: Any) -> Any:
        return self._member.density(point, in_logarithms=True)

    def pdf(self, *point: Any) -> Any:
        return self._member.density(point, in_logarithms=False)


class Discrete(Distribution):
    """A point is a count or a vector of counts; axes before those are a batch."""

    def logpmf(self, *point: Any) -> Any:
        return self._member.density(point, in_logarithms=True)

    def pmf(self, *point: Any) -> Any:
        return self._member.density(point, in_logarithms=False)
