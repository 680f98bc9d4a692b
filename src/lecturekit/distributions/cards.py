"""The card that opens a family's chapter, as plain data."""

from dataclasses import dataclass

from lecturekit.distributions.base import Distribution, is_family
from lecturekit.distributions.catalogue import CLASSES
from lecturekit.distributions.family import body_text, lines


@dataclass(frozen=True)
class Fact:
    """One line of a card. A fact with several ranges takes a line for each, under one `name`.

    Readers see the equation `latex`, and beside it the range `where` (empty if it always holds).
    The checker judges the equation `claim` under the declarations `given`. It is `latex`, with an
    equals sign before "does not exist". For a mode it says that the density's slope vanishes, and
    is empty where no one slope can say so: at an edge, for counts, or under a constraint.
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


def card(name: str | type[Distribution]) -> Card:
    r"""The card of a family of the catalogue, or of a class of one's own.

    >>> [(fact.latex, fact.where) for fact in card("InverseGamma").facts if fact.name == "Mean"]
    [('\\mathbb{E}[\\lambda] = \\frac{b}{a - 1}', 'a > 1'),
     ('\\mathbb{E}[\\lambda] = \\infty', 'a \\le 1')]
    """
    from lecturekit.distributions.facts import facts
    from lecturekit.distributions.printed import read_density

    if isinstance(name, str) and name not in CLASSES:
        raise ValueError(f"there is no family named {name!r}; there are {', '.join(CLASSES)}")
    kind = CLASSES[name] if isinstance(name, str) else name
    if not is_family(kind):
        raise TypeError(f"a card takes the name or the class of a family, not {name!r}")
    family = kind.family
    return Card(
        name=kind.__name__,
        title=family.title,
        call=family.call,
        formula=family.formula,
        support=lines(family.support),
        conditions=lines(family.conditions),
        facts=tuple(facts(family, read_density(kind.density))),
        python=f"{kind.__name__}{kind.__signature__}",
        scipy=body_text(family.scipy),
        numpy=body_text(family.numpy) if family.numpy else "",
    )
