from lecturekit.distributions.base import Continuous
from lecturekit.distributions.family import Family


class MultivariateGaussian(Continuous):
    """The Gaussian of a vector, with mean `mu` and covariance `Sigma`."""

    family = Family(
        title="Multivariate Gaussian",
        call=r"\mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu}, \boldsymbol{\Sigma})",
        formula=r"\frac{1}{(2\pi)^{D/2} |\boldsymbol{\Sigma}|^{1/2}}"
        r" \exp\left\{-\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu})^\top"
        r" \boldsymbol{\Sigma}^{-1} (\mathbf{x} - \boldsymbol{\mu})\right\}",
        conditions=(
            r"\boldsymbol{\mu} \in \mathbb{R}^{D}",
            r"\boldsymbol{\Sigma} \in \mathbb{S}_{++}^{D}",
        ),
        support=r"\mathbf{x} \in \mathbb{R}^{D}",
        scipy=lambda scipy, mu, Sigma: scipy.stats.multivariate_normal(mean=mu, cov=Sigma),
        numpy=lambda rng, mu, Sigma: rng.multivariate_normal(mean=mu, cov=Sigma),
        mode=r"\boldsymbol{\mu}",
        moments={
            r"\mathbb{E}[\mathbf{x}]": r"\boldsymbol{\mu}",
            r"\operatorname{Cov}[\mathbf{x}]": r"\boldsymbol{\Sigma}",
        },
    )
