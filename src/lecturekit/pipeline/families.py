"""The families that a course's modules define, as plain data that can leave a worker."""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lecturekit.distributions.base import Distribution
from lecturekit.distributions.catalogue import CATALOGUE, CLASSES
from lecturekit.notation.densities import Catalogue, Density
from lecturekit.notation.source import Problem
from lecturekit.notation.tokens import tokenize


@dataclass(frozen=True)
class Printing:
    """A `Density` without its sampler, which is the author's code. It holds no location."""

    call: str
    formula: str
    conditions: str
    support: str


@dataclass(frozen=True)
class OwnFamily:
    name: str
    title: str
    printing: Printing
    file: str
    line: int


def describe(kind: type[Distribution]) -> OwnFamily:
    density = kind.density
    printing = Printing(density.call, density.formula, density.conditions, density.support)
    place = inspect.getfile(kind), inspect.getsourcelines(kind)[1]
    return OwnFamily(kind.__name__, kind.family.title, printing, *place)


def catalogue_with(own: Sequence[Printing]) -> Catalogue:
    return (*CATALOGUE, *(Density(p.call, p.formula, p.conditions, p.support) for p in own))


def clashes(family: OwnFamily, others: Sequence[OwnFamily]) -> Iterator[Problem]:
    """A name that meant two densities would let a page claim one and be checked on the other."""
    built_in = [(name, kind.density.call, "by lecturekit") for name, kind in CLASSES.items()]
    earlier = [(o.name, o.printing.call, f"at {o.file}:{o.line}") for o in others]
    printed = _printed_name(family.printing.call)
    for name, call, where in (*built_in, *earlier):
        if name == family.name or _printed_name(call) == printed:
            taken = name if name == family.name else family.printing.call.partition("(")[0]
            yield Problem(family.file, family.line, f"the name {taken} is taken, {where}")
            return


def _printed_name(call: str) -> str:
    return " ".join(token.text for token in tokenize(call.partition("(")[0]))
