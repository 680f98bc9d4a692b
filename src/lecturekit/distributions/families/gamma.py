from lecturekit.distributions.base import Continuous
from lecturekit.distributions.family import Family


class Gamma(Continuous):
    """A waiting time or a precision, of shape `a`. `b` is a rate, where SciPy takes a scale."""

    family = Family(
        title="Gamma",
        call=r"\mathrm{Gam}(\lambda \mid a, b)",
        formula=r"\frac{b^a}{\Gamma(a)} \lambda^{a - 1} e^{-b\lambda}",
        conditions="a, b > 0",
        support=r"\lambda > 0",
        scipy=lambda scipy, a, b: scipy.stats.gamma(a, scale=1 / b),
        numpy=lambda rng, a, b: rng.gamma(shape=a, scale=1 / b),
        mode={"a > 1": r"\frac{a - 1}{b}", r"a \le 1": "0"},
    )
