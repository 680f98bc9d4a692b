from typing import Any

from lecturekit.distributions.base import Continuous, Size
from lecturekit.distributions.families.wishart import Wishart
from lecturekit.distributions.family import NONEXISTENT, Family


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
        mode={r"\nu > D": (r"\boldsymbol{\mu}_0", r"(\nu - D) \mathbf{W}")},
        moments={
            r"\mathbb{E}[\boldsymbol{\mu}]": {
                r"\nu > D": r"\boldsymbol{\mu}_0",
                r"\nu \le D": NONEXISTENT,
            },
            r"\operatorname{Cov}[\boldsymbol{\mu}]": {
                r"\nu > D + 1": r"\frac{\mathbf{W}^{-1}}{\beta (\nu - D - 1)}",
                r"\nu \le D + 1": NONEXISTENT,
            },
            **Wishart.family.moments,
        },
    )

    def rvs(self, size: Size = None, random_state: Any = None) -> tuple[Any, Any]:
        """Draws of the mean and of the precision: first the precision, then the mean given it."""
        import numpy as np

        mu0, beta, W, nu = self._member.numbers.values()
        rng = np.random.default_rng(random_state)
        Lambda = Wishart(W, nu).rvs(size, rng)
        # With few degrees of freedom a draw can be singular to rounding, where Cholesky fails.
        precisions, axes = np.linalg.eigh(beta * Lambda)
        precisions = np.maximum(precisions, np.spacing(precisions[..., -1:]))
        along_axes = rng.standard_normal(precisions.shape) / np.sqrt(precisions)
        return mu0 + (axes @ along_axes[..., None])[..., 0], Lambda
