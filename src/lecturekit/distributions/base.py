from typing import ClassVar

from lecturekit.distributions.family import Family, lines
from lecturekit.notation.densities import Density


class Distribution:
    family: ClassVar[Family]
    density: ClassVar[Density]

    def __init_subclass__(cls) -> None:
        if "family" in vars(cls):
            family = cls.family
            cls.density = Density(
                family.call,
                family.formula,
                "\n".join(lines(family.conditions)),
                "\n".join(lines(family.support)),
            )


class Continuous(Distribution):
    pass


class Discrete(Distribution):
    pass
