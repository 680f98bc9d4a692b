from lecturekit.distributions.base import Continuous
from lecturekit.distributions.family import Family


class Gaussian(Continuous):
    """The bell curve. `sigma2` is the variance, where SciPy takes the standard deviation."""

    family = Family(
        title="Gaussian",
        call=r"\mathcal{N}(x \mid \mu, \sigma^2)",
        formula=r"\frac{1}{(2\pi\sigma^2)^{1/2}} \exp\left\{-\frac{(x - \mu)^2}{2\sigma^2}\right\}",
        conditions=(r"\mu \in \mathbb{R}", r"\sigma^2 > 0"),
        support=r"x \in \mathbb{R}",
        scipy=lambda scipy, mu, sigma2: scipy.stats.norm(loc=mu, scale=sigma2**0.5),
        numpy=lambda rng, mu, sigma2: rng.normal(loc=mu, scale=sigma2**0.5),
        mode=r"\mu",
    )
