from lecturekit.distributions.base import Continuous
from lecturekit.distributions.family import Family


class Wishart(Continuous):
    """An unknown precision matrix, with scale matrix `W` and `nu` degrees of freedom."""

    family = Family(
        title="Wishart",
        call=r"\mathcal{W}(\boldsymbol{\Lambda} \mid \mathbf{W}, \nu)",
        formula=r"\frac{|\boldsymbol{\Lambda}|^{(\nu - D - 1)/2} \exp\left\{-\frac{1}{2}"
        r" \operatorname{tr}(\mathbf{W}^{-1} \boldsymbol{\Lambda})\right\}}"
        r"{2^{\nu D/2} \pi^{D (D - 1)/4} |\mathbf{W}|^{\nu/2}"
        r" \prod_{i=1}^{D} \Gamma\left(\frac{\nu + 1 - i}{2}\right)}",
        conditions=(r"\mathbf{W} \in \mathbb{S}_{++}^{D}", r"\nu > D - 1"),
        support=r"\boldsymbol{\Lambda} \in \mathbb{S}_{++}^{D}",
        scipy=lambda scipy, W, nu: scipy.stats.wishart(df=nu, scale=W),
        mode={r"\nu > D + 1": r"(\nu - D - 1) \mathbf{W}"},
        moments={
            r"\mathbb{E}[\boldsymbol{\Lambda}]": r"\nu \mathbf{W}",
            r"\operatorname{Var}[\Lambda_{ij}]": r"\nu (W_{ij}^2 + W_{ii} W_{jj})",
        },
    )
