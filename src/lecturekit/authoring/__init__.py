"""What a course module declares. Each declaration has a name, by which pages pull it in."""

from lecturekit.authoring.derivations import Derivation, derivation, step
from lecturekit.authoring.errata import erratum
from lecturekit.authoring.figures import INK, PAPER, figure
from lecturekit.authoring.simulations import Comparisons, fit, mean, simulation
from lecturekit.authoring.values import value

__all__ = [
    "INK",
    "PAPER",
    "Comparisons",
    "Derivation",
    "derivation",
    "erratum",
    "figure",
    "fit",
    "mean",
    "simulation",
    "step",
    "value",
]
