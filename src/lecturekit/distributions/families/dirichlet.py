from lecturekit.distributions.base import Continuous
from lecturekit.distributions.family import Family

TOTAL = r"\hat{\alpha} := \sum_{k=1}^{K} \alpha_k"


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
        mode={
            (r"\alpha_k > 1", TOTAL): r"\frac{\boldsymbol{\alpha} - \mathbf{1}}{\hat{\alpha} - K}"
        },
        moments={
            r"\mathbb{E}[\boldsymbol{\mu}]": {TOTAL: r"\frac{\boldsymbol{\alpha}}{\hat{\alpha}}"},
            r"\operatorname{Cov}[\boldsymbol{\mu}]": {
                TOTAL: r"\frac{\hat{\alpha} \operatorname{diag}(\boldsymbol{\alpha})"
                r" - \boldsymbol{\alpha} \boldsymbol{\alpha}^\top}"
                r"{\hat{\alpha}^2 (\hat{\alpha} + 1)}"
            },
        },
    )
