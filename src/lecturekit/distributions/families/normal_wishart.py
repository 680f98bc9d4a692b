from lecturekit.distributions.base import Continuous
from lecturekit.distributions.family import Family


class NormalWishart(Continuous):
    """The unknown mean and precision matrix of a Gaussian, taken together."""

    family = Family(
        title="Normal-Wishart",
        call=r"\mathcal{NW}(\boldsymbol{\mu}, \boldsymbol{\Lambda}"
        r" \mid \boldsymbol{\mu}_0, \beta, \mathbf{W}, \nu)",
        formula=r"\mathcal{N}(\boldsymbol{\mu} \mid \boldsymbol{\mu}_0,"
        r" (\beta \boldsymbol{\Lambda})^{-1})"
        r" \, \mathcal{W}(\boldsymbol{\Lambda} \mid \mathbf{W}, \nu)",
        conditions=(
            r"\boldsymbol{\mu}_0 \in \mathbb{R}^{D}",
            r"\beta > 0",
            r"\mathbf{W} \in \mathbb{S}_{++}^{D}",
            r"\nu > D - 1",
        ),
        support=(
            r"\boldsymbol{\mu} \in \mathbb{R}^{D}",
            r"\boldsymbol{\Lambda} \in \mathbb{S}_{++}^{D}",
        ),
        # SciPy has no such class, so the twin is the density at the keyword-only variables.
        scipy=lambda scipy, mu0, beta, W, nu, *, mu, Lambda: (
            scipy.stats.multivariate_normal(mu0, scipy.linalg.inv(beta * Lambda)).pdf(mu)
            * scipy.stats.wishart(df=nu, scale=W).pdf(Lambda)
        ),
    )
