"""Every family, in the order of the book. This loads without NumPy, SciPy or SymPy."""

from lecturekit.distributions.base import DEFINED, Distribution
from lecturekit.distributions.families.bernoulli import Bernoulli
from lecturekit.distributions.families.beta import Beta
from lecturekit.distributions.families.binomial import Binomial
from lecturekit.distributions.families.dirichlet import Dirichlet
from lecturekit.distributions.families.gamma import Gamma
from lecturekit.distributions.families.gaussian import Gaussian
from lecturekit.distributions.families.inverse_gamma import InverseGamma
from lecturekit.distributions.families.multinomial import Multinomial
from lecturekit.distributions.families.multivariate_gaussian import MultivariateGaussian
from lecturekit.distributions.families.multivariate_student_t import MultivariateStudentT
from lecturekit.distributions.families.normal_wishart import NormalWishart
from lecturekit.distributions.families.poisson import Poisson
from lecturekit.distributions.families.student_t import StudentT
from lecturekit.distributions.families.wishart import Wishart
from lecturekit.distributions.family import Family
from lecturekit.notation.densities import Catalogue

CLASSES: dict[str, type[Distribution]] = {
    kind.__name__: kind
    for kind in (
        Gaussian,
        Bernoulli,
        Binomial,
        Poisson,
        Beta,
        Gamma,
        InverseGamma,
        StudentT,
        Multinomial,
        Dirichlet,
        MultivariateGaussian,
        Wishart,
        NormalWishart,
        MultivariateStudentT,
    )
}
FAMILIES: dict[str, Family] = {name: kind.family for name, kind in CLASSES.items()}
CATALOGUE: Catalogue = tuple(kind.density for kind in CLASSES.values())


def own_classes() -> list[type[Distribution]]:
    """The families that the running course module, or notebook, has defined or imported."""
    return [kind for kind in DEFINED.values() if kind not in CLASSES.values()]


def running_catalogue() -> Catalogue:
    return (*CATALOGUE, *(kind.density for kind in own_classes()))
