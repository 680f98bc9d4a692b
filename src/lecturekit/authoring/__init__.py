"""What a course module declares. Each declaration has a name, by which pages pull it in."""

from lecturekit.authoring.derivations import Derivation, derivation, step
from lecturekit.authoring.errata import erratum
from lecturekit.authoring.explorers import conditioning, explorer, slider, updating
from lecturekit.authoring.figures import INK, PAPER, figure
from lecturekit.authoring.maps import arrow, family_map
from lecturekit.authoring.simulations import Comparisons, fit, mean, simulation
from lecturekit.authoring.values import value

__all__ = [
    "INK",
    "PAPER",
    "Comparisons",
    "Derivation",
    "arrow",
    "conditioning",
    "derivation",
    "erratum",
    "explorer",
    "family_map",
    "figure",
    "fit",
    "mean",
    "simulation",
    "slider",
    "step",
    "updating",
    "value",
]
