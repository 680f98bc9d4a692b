from lecturekit.distributions.base import Discrete
from lecturekit.distributions.family import Family


class Binomial(Discrete):
    """The successes in `N` independent trials, each with probability `mu`."""

    family = Family(
        title="Binomial",
        call=r"\mathrm{Bin}(m \mid N, \mu)",
        formula=r"\binom{N}{m} \mu^m (1 - \mu)^{N - m}",
        conditions=(r"N \in \mathbb{N}", r"0 \le \mu \le 1"),
        support=(r"m \in \mathbb{N}", r"m \le N"),
        scipy=lambda scipy, N, mu: scipy.stats.binom(n=N, p=mu),
        numpy=lambda rng, N, mu: rng.binomial(n=N, p=mu),
        mode={r"\mu < 1": r"\lfloor (N + 1)\mu \rfloor", r"\mu \ge 1": "N"},
    )
