from lecturekit.distributions.base import Continuous
from lecturekit.distributions.family import Family


class InverseGamma(Continuous):
    """The reciprocal of a `Gamma(a, b)` variable, so that here `b` is a scale."""

    family = Family(
        title="Inverse gamma",
        call=r"\mathrm{IGam}(\lambda \mid a, b)",
        formula=r"\frac{b^a}{\Gamma(a)} \lambda^{-a - 1} e^{-b/\lambda}",
        conditions="a, b > 0",
        support=r"\lambda > 0",
        scipy=lambda scipy, a, b: scipy.stats.invgamma(a, scale=b),
        numpy=lambda rng, a, b: 1 / rng.gamma(shape=a, scale=1 / b),
        mode=r"\frac{b}{a + 1}",
    )
