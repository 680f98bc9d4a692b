from lecturekit.distributions.base import Continuous
from lecturekit.distributions.family import Family


class Dirichlet(Continuous):
    """Unknown probabilities of several categories, with the weights `alpha`."""

    family = Family(
        title="Dirichlet",
        call=r"\mathrm{Dir}(\boldsymbol{\mu} \mid \boldsymbol{\alpha})",
        formula=r"\frac{\Gamma\left(\sum_{k=1}^{K} \alpha_k\right)}"
        r"{\prod_{k=1}^{K} \Gamma(\alpha_k)} \prod_{k=1}^{K} \mu_k^{\alpha_k - 1}",
        conditions=r"\boldsymbol{\alpha} \in \mathbb{R}_{>0}^{K}",
        support=r"\boldsymbol{\mu} \in \Delta^{K}",
        scipy=lambda scipy, alpha: scipy.stats.dirichlet(alpha),
        numpy=lambda rng, alpha: rng.dirichlet(alpha),
    )
