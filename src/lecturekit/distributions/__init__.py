"""Distributions in the parameters of the book, each computed from its printed density."""

from lecturekit.distributions.base import Continuous, Discrete, Distribution
from lecturekit.distributions.cards import Card, Fact, card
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

__all__ = [
    "Bernoulli",
    "Beta",
    "Binomial",
    "Card",
    "Continuous",
    "Dirichlet",
    "Discrete",
    "Distribution",
    "Fact",
    "Family",
    "Gamma",
    "Gaussian",
    "InverseGamma",
    "Multinomial",
    "MultivariateGaussian",
    "MultivariateStudentT",
    "NormalWishart",
    "Poisson",
    "StudentT",
    "Wishart",
    "card",
]
