from lecturekit.distributions.base import Discrete
from lecturekit.distributions.family import Family


class Poisson(Discrete):
    """A count of independent events, of which `lam` are expected."""

    family = Family(
        title="Poisson",
        call=r"\mathrm{Poisson}(k \mid \lambda)",
        formula=r"\frac{\lambda^k}{k!} e^{-\lambda}",
        conditions=r"\lambda > 0",
        support=r"k \in \mathbb{N}",
        scipy=lambda scipy, lam: scipy.stats.poisson(mu=lam),
        numpy=lambda rng, lam: rng.poisson(lam=lam),
        mode=r"\lfloor \lambda \rfloor",
    )
