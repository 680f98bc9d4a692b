from lecturekit.distributions.base import Continuous
from lecturekit.distributions.family import Family


class StudentT(Continuous):
    """A bell with heavy tails and `nu` degrees of freedom. `lam` is an inverse squared scale."""

    family = Family(
        title="Student's t",
        call=r"\mathrm{St}(x \mid \mu, \lambda, \nu)",
        formula=r"\frac{\Gamma\left(\frac{\nu + 1}{2}\right)}{\Gamma\left(\frac{\nu}{2}\right)}"
        r" \left(\frac{\lambda}{\pi\nu}\right)^{1/2}"
        r" \left[1 + \frac{\lambda (x - \mu)^2}{\nu}\right]^{-\frac{\nu + 1}{2}}",
        conditions=(r"\mu \in \mathbb{R}", r"\lambda, \nu > 0"),
        support=r"x \in \mathbb{R}",
        scipy=lambda scipy, mu, lam, nu: scipy.stats.t(df=nu, loc=mu, scale=lam**-0.5),
        numpy=lambda rng, mu, lam, nu: mu + rng.standard_t(df=nu) / lam**0.5,
        mode=r"\mu",
    )
