"""The card that opens a family's chapter, as plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fact:
    """One line of a card. A fact with several ranges takes a line for each, under one `name`.

    Readers see the equation `latex`, and beside it the range `where` (empty if it always holds).
    The checker judges the equation `claim` under the declarations `given`. For all but a mode,
    `claim` is `latex`. For a mode it says that the density's slope vanishes there, and is empty
    where no slope can say so: at an edge, or for counts.
    """

    name: str  # Normalisation, Mean, Variance, Covariance or Mode
    latex: str
    where: str
    claim: str
    given: tuple[str, ...]


@dataclass(frozen=True)
class Card:
    """All mathematics is LaTeX without dollars, and `dataclasses.asdict` makes a card JSON.

    `python`, `scipy` and `numpy` are Python source, in which `rng` is a NumPy generator.
    `numpy` is empty where NumPy cannot draw from the family.
    """

    name: str
    title: str
    call: str
    formula: str
    support: tuple[str, ...]
    conditions: tuple[str, ...]
    facts: tuple[Fact, ...]
    python: str
    scipy: str
    numpy: str
