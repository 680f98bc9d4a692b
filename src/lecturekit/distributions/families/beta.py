from lecturekit.distributions.base import Continuous
from lecturekit.distributions.family import Family


class Beta(Continuous):
    """An unknown probability, with weight `a` on success and `b` on failure."""

    family = Family(
        title="Beta",
        call=r"\mathrm{Beta}(\mu \mid a, b)",
        formula=r"\frac{\Gamma(a + b)}{\Gamma(a)\,\Gamma(b)} \mu^{a - 1} (1 - \mu)^{b - 1}",
        conditions="a, b > 0",
        support=r"0 < \mu < 1",
        scipy=lambda scipy, a, b: scipy.stats.beta(a, b),
        numpy=lambda rng, a, b: rng.beta(a, b),
        mode={
            "a, b > 1": r"\frac{a - 1}{a + b - 2}",
            (r"a \le 1", "b > 1"): "0",
            ("a > 1", r"b \le 1"): "1",
        },
    )
