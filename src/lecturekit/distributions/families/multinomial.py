from lecturekit.distributions.base import Discrete
from lecturekit.distributions.family import Family


class Multinomial(Discrete):
    """The counts of `N` independent draws from categories with probabilities `mu`."""

    family = Family(
        title="Multinomial",
        call=r"\mathrm{Mult}(\mathbf{m} \mid N, \boldsymbol{\mu})",
        formula=r"\frac{N!}{\prod_{k=1}^{K} m_k!} \prod_{k=1}^{K} \mu_k^{m_k}",
        conditions=(r"N \in \mathbb{N}", r"\boldsymbol{\mu} \in \Delta^{K}"),
        support=(r"\mathbf{m} \in \mathbb{N}^{K}", r"\sum_{k=1}^{K} m_k = N"),
        scipy=lambda scipy, N, mu: scipy.stats.multinomial(n=N, p=mu),
        numpy=lambda rng, N, mu: rng.multinomial(n=N, pvals=mu),
        moments={
            r"\mathbb{E}[\mathbf{m}]": r"N \boldsymbol{\mu}",
            r"\operatorname{Cov}[\mathbf{m}]": r"N \left(\operatorname{diag}(\boldsymbol{\mu})"
            r" - \boldsymbol{\mu} \boldsymbol{\mu}^\top\right)",
        },
    )
