from lecturekit.distributions.base import Discrete
from lecturekit.distributions.family import Family


class Bernoulli(Discrete):
    """One trial, which gives 1 with probability `mu` and 0 otherwise."""

    family = Family(
        title="Bernoulli",
        call=r"\mathrm{Bern}(x \mid \mu)",
        formula=r"\mu^x (1 - \mu)^{1 - x}",
        conditions=r"0 \le \mu \le 1",
        support=r"x \in \{0, 1\}",
        scipy=lambda scipy, mu: scipy.stats.bernoulli(p=mu),
        numpy=lambda rng, mu: rng.binomial(n=1, p=mu),
        mode={r"\mu \le \frac{1}{2}": "0", r"\mu > \frac{1}{2}": "1"},
    )
