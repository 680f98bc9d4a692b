"""The facts that a proof may rest on. A `derives` move bars one of them by its key."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    """`statement` is LaTeX."""

    title: str
    statement: str


RULES = {
    "algebra": Rule(
        "algebra", r"(x + y) z = x z + y z, \quad b^{r} b^{s} = b^{r + s} \quad (b > 0)"
    ),
    "gamma-recurrence": Rule("the gamma recurrence", r"\Gamma(z + 1) = z \, \Gamma(z)"),
    "gamma-half": Rule("the value of Γ(1/2)", r"\Gamma(1/2) = \sqrt{\pi}"),
    "gamma-integral": Rule(
        "the gamma integral",
        r"\int_0^\infty t^{s-1} e^{-c t^p} \, dt = \frac{\Gamma(s/p)}{p \, c^{s/p}} \quad (s,"
        r" c, p > 0)",
    ),
    "beta-integral": Rule(
        "the beta integral",
        r"\int_0^1 t^{a-1} (1-t)^{b-1} \, dt = \int_0^\infty \frac{t^{a-1}}{(1+t)^{a+b}} \, dt"
        r" = \frac{\Gamma(a) \Gamma(b)}{\Gamma(a+b)} \quad (a, b > 0)",
    ),
    "error-function": Rule(
        "the error function",
        r"\int_0^x e^{-t^2} \, dt = \frac{\sqrt{\pi}}{2} \operatorname{erf}(x)",
    ),
    "power-rule": Rule(
        "an elementary antiderivative", r"\int_0^1 t^{s-1} \, dt = \frac{1}{s} \quad (s > 0)"
    ),
    "binomial-theorem": Rule(
        "the binomial theorem",
        r"\sum_{k=0}^{n} \binom{n}{k} x^k y^{n-k} = (x + y)^n \quad (n \in \mathbb{N})",
    ),
    "binomial-series": Rule(
        "the binomial series",
        r"\sum_{k=0}^{\infty} \frac{\Gamma(r+k)}{\Gamma(r) \, k!} z^k = (1 - z)^{-r} \quad (r >"
        r" 0, -1 < z < 1)",
    ),
    "vandermonde": Rule(
        "Vandermonde's identity",
        r"\sum_{k=0}^{n} \binom{n}{k} B(a+k, b+n-k) = B(a, b) \quad (a, b > 0, n \in \mathbb{N})",
    ),
    "exponential-series": Rule(
        "the exponential series", r"\sum_{k=0}^{\infty} \frac{z^k}{k!} = e^z"
    ),
    "geometric-series": Rule(
        "the geometric series", r"\sum_{k=0}^{\infty} z^k = \frac{1}{1 - z} \quad (-1 < z < 1)"
    ),
    "power-sums": Rule(
        "sums of powers", r"\sum_{k=1}^{n} k = \frac{n (n + 1)}{2} \quad (n \in \mathbb{N})"
    ),
    "linearity": Rule(
        "the linearity of sums",
        r"\sum_{k=1}^{n} (c x_k + y_k) = c \sum_{k=1}^{n} x_k + \sum_{k=1}^{n} y_k",
    ),
    "derivative": Rule(
        "the rules of differentiation",
        r"(f g)' = f' g + f g', \quad (f \circ g)' = (f' \circ g) \, g'",
    ),
    "fundamental-theorem": Rule(
        "the fundamental theorem of calculus", r"\int_a^b F'(t) \, dt = F(b) - F(a)"
    ),
    "limit": Rule("the leading terms at the limit", r"\lim_{t \to \infty} t^s e^{-t} = 0"),
    "divergence": Rule(
        "comparison with a power", r"\int_1^\infty t^{s-1} \, dt = \infty \quad (s \ge 0)"
    ),
    "same-integrand": Rule(
        "comparing integrands",
        r"\int_a^b f(t) \, dt + \int_a^b g(t) \, dt = \int_a^b (f(t) + g(t)) \, dt",
    ),
    "substitution": Rule(
        "the change of variables",
        r"\int_{g(a)}^{g(b)} f(x) \, dx = \int_a^b f(g(t)) \, g'(t) \, dt",
    ),
    "both-sides": Rule("doing the same to both sides", r"u = v \Rightarrow f(u) = f(v)"),
    "matrix-algebra": Rule(
        "matrix algebra",
        r"(\mathbf{A} \mathbf{B})^\top = \mathbf{B}^\top \mathbf{A}^\top, \quad \mathbf{A}"
        r" \mathbf{A}^{-1} = \mathbf{I}",
    ),
    "woodbury": Rule(
        "the Sherman-Morrison formula",
        r"(\mathbf{A} + \mathbf{u} \mathbf{v}^\top)^{-1} = \mathbf{A}^{-1} -"
        r" \frac{\mathbf{A}^{-1} \mathbf{u}"
        r" \mathbf{v}^\top \mathbf{A}^{-1}}{1 + \mathbf{v}^\top \mathbf{A}^{-1} \mathbf{u}}",
    ),
    "schur-complement": Rule(
        "block elimination",
        r"\begin{vmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{C} & \mathbf{D} \end{vmatrix}"
        r" = |\mathbf{D}| \, |\mathbf{A} - \mathbf{B} \mathbf{D}^{-1} \mathbf{C}|",
    ),
    "determinant": Rule(
        "the rules of determinants",
        r"|\mathbf{A} \mathbf{B}| = |\mathbf{A}| \, |\mathbf{B}|, \quad"
        r" |\mathbf{I} + \mathbf{U} \mathbf{V}| = |\mathbf{I} + \mathbf{V} \mathbf{U}|",
    ),
    "gaussian-integral": Rule(
        "the Gaussian integral",
        r"\int_{\mathbb{R}^D} e^{-\frac{1}{2} \mathbf{x}^\top \mathbf{P} \mathbf{x}} \, d\mathbf{x}"
        r" = (2\pi)^{D/2} |\mathbf{P}|^{-1/2}",
    ),
    "student-integral": Rule(
        "Student's integral",
        r"\int_{\mathbb{R}^D} (1 + \mathbf{x}^\top \mathbf{P} \mathbf{x})^{-r} \, d\mathbf{x}"
        r" = \pi^{D/2} |\mathbf{P}|^{-1/2} \frac{\Gamma(r - D/2)}{\Gamma(r)} \quad (r > D/2)",
    ),
    "dirichlet-integral": Rule(
        "Dirichlet's integral",
        r"\int_{\Delta^K} \prod_{k=1}^K x_k^{a_k - 1} \, d\mathbf{x}"
        r" = \frac{\prod_{k=1}^K \Gamma(a_k)}{\Gamma\left(\sum_{k=1}^K a_k\right)}",
    ),
    "multinomial-theorem": Rule(
        "the multinomial theorem",
        r"\sum_{|\mathbf{m}| = N} \binom{N}{\mathbf{m}} \prod_{k=1}^K z_k^{m_k} ="
        r" \left(\sum_{k=1}^K z_k\right)^N",
    ),
    "wishart-integral": Rule(
        "the matrix gamma integral",
        r"\int_{\mathbb{S}_{++}^D} |\mathbf{X}|^{a - (D+1)/2} e^{-\operatorname{tr}(\mathbf{B}"
        r" \mathbf{X})} \, d\mathbf{X}"
        r" = \pi^{D(D-1)/4} |\mathbf{B}|^{-a} \prod_{i=1}^D \Gamma\left(a -"
        r" \frac{i-1}{2}\right) \quad (a > (D-1)/2)",
    ),
}
