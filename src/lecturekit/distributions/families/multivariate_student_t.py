from lecturekit.distributions.base import Continuous
from lecturekit.distributions.family import NONEXISTENT, Family


class MultivariateStudentT(Continuous):
    """Student's t of a vector. `Lambda` is the inverse of the shape matrix that SciPy takes."""

    family = Family(
        title="Multivariate Student's t",
        call=r"\mathrm{St}(\mathbf{x} \mid \boldsymbol{\mu}, \boldsymbol{\Lambda}, \nu)",
        formula=r"\frac{\Gamma\left(\frac{D + \nu}{2}\right)}{\Gamma\left(\frac{\nu}{2}\right)}"
        r" \frac{|\boldsymbol{\Lambda}|^{1/2}}{(\pi\nu)^{D/2}}"
        r" \left[1 + \frac{(\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Lambda}"
        r" (\mathbf{x} - \boldsymbol{\mu})}{\nu}\right]^{-\frac{D + \nu}{2}}",
        conditions=(
            r"\boldsymbol{\mu} \in \mathbb{R}^{D}",
            r"\boldsymbol{\Lambda} \in \mathbb{S}_{++}^{D}",
            r"\nu > 0",
        ),
        support=r"\mathbf{x} \in \mathbb{R}^{D}",
        scipy=lambda scipy, mu, Lambda, nu: scipy.stats.multivariate_t(
            loc=mu, shape=scipy.linalg.inv(Lambda), df=nu
        ),
        mode=r"\boldsymbol{\mu}",
        moments={
            r"\mathbb{E}[\mathbf{x}]": {r"\nu > 1": r"\boldsymbol{\mu}", r"\nu \le 1": NONEXISTENT},
            r"\operatorname{Cov}[\mathbf{x}]": {
                r"\nu > 2": r"\frac{\nu}{\nu - 2} \boldsymbol{\Lambda}^{-1}",
                r"\nu \le 2": NONEXISTENT,
            },
        },
    )
