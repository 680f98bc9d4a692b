"""The map of the families, and the short derivations that only its arrows need."""

from lecturekit.authoring import arrow, derivation, family_map, step

derivation(
    "map-one-more-trial",
    "One more Bernoulli trial",
    given=r"""
    N, m \in \mathbb{N}
    1 \le m \le N
    0 < \mu < 1
    """,
    sheet=False,
    steps=[
        step(
            r"\mathrm{Bin}(m \mid N, \mu) \, \mathrm{Bern}(0 \mid \mu)"
            r" + \mathrm{Bin}(m-1 \mid N, \mu) \, \mathrm{Bern}(1 \mid \mu)"
            r" = \left[\binom{N}{m} + \binom{N}{m-1}\right] \mu^m (1-\mu)^{N+1-m}",
            "Either the count stood at $m$ and the new trial failed, or it was one short and the "
            "trial succeeded.",
        ),
        step(r"= \binom{N+1}{m} \mu^m (1-\mu)^{N+1-m}", "Pascal's rule."),
        step(r"= \mathrm{Bin}(m \mid N+1, \mu)"),
    ],
)

derivation(
    "map-two-categories",
    "A multinomial of two categories",
    given=r"""
    N, m \in \mathbb{N}
    m \le N
    0 < \mu < 1
    """,
    sheet=False,
    steps=[
        step(
            r"\mathrm{Mult}\left(\begin{pmatrix} m \\ N-m \end{pmatrix}"
            r" \mid N, \begin{pmatrix} \mu \\ 1-\mu \end{pmatrix}\right)"
            r" = \frac{N!}{m! \, (N-m)!} \mu^m (1-\mu)^{N-m}",
            "The second category takes what the first leaves.",
        ),
        step(r"= \mathrm{Bin}(m \mid N, \mu)", "The fraction is the binomial coefficient."),
    ],
)

ARROWS = [
    arrow(
        "Bernoulli",
        "Binomial",
        "sum",
        "The total of independent trials with one chance of success is binomial.",
        see="map-one-more-trial",
    ),
    arrow(
        "Binomial",
        "Poisson",
        "limit",
        "More and more trials, each less likely to succeed, give a Poisson count.",
        see="poisson-binomial-limit",
    ),
    arrow(
        "Poisson",
        "Multinomial",
        "given the total",
        "Independent Poisson counts are multinomial once their total is known.",
        see="multinomial-from-poisson",
    ),
    arrow(
        "Multinomial",
        "Binomial",
        "two categories",
        "With two categories, one count settles the other.",
        see="map-two-categories",
    ),
    arrow(
        "Dirichlet",
        "Multinomial",
        "prior for",
        "Counts turn a Dirichlet prior into a Dirichlet posterior.",
        see="conjugate-dirichlet-posterior",
    ),
    arrow(
        "Dirichlet", "Beta", "one share", "One share on its own is beta.", see="dirichlet-marginal"
    ),
    arrow(
        "Beta",
        "Binomial",
        "prior for",
        "A count of successes turns a beta prior into a beta posterior.",
        see="conjugate-beta-posterior",
    ),
    arrow(
        "Gamma",
        "Beta",
        "share of a sum",
        "Of two independent gamma waits with one rate, the first takes a beta share of the total.",
        see="beta-from-gamma-waits",
    ),
    arrow(
        "Gamma",
        "Poisson",
        "prior for",
        "A count turns a gamma prior for its rate into a gamma posterior.",
        see="conjugate-gamma-posterior",
    ),
    arrow(
        "Gamma",
        "InverseGamma",
        "reciprocal",
        "The reciprocal of a gamma precision is an inverse gamma variance.",
        see="inverse-gamma-from-gamma",
    ),
    arrow(
        "Gamma",
        "StudentT",
        "mixes Gaussians",
        "A Gaussian whose precision is gamma has the tails of Student's t.",
        see="student-mixture",
    ),
    arrow(
        "InverseGamma",
        "Gaussian",
        "prior for variance",
        "A Gaussian reading turns an inverse gamma prior for its variance into another.",
        see="inverse-gamma-one-reading",
    ),
    arrow(
        "StudentT",
        "Gaussian",
        "limit",
        "With many degrees of freedom, the heavy tails are gone.",
        see="student-gaussian-limit",
    ),
    arrow(
        "Wishart",
        "Gamma",
        "1 × 1",
        "In one dimension, a Wishart matrix is a gamma number.",
        see="wishart-one-dimension",
    ),
    arrow(
        "Wishart",
        "NormalWishart",
        "add a mean",
        "Draw a precision matrix, and then a Gaussian mean whose spread it sets.",
        see="normal-wishart-joint",
    ),
    arrow(
        "NormalWishart",
        "MultivariateStudentT",
        "the mean alone",
        "With the precision integrated out, the mean has a multivariate t distribution.",
        see="normal-wishart-marginal",
    ),
    arrow(
        "MultivariateStudentT",
        "StudentT",
        "weighted sum",
        "Any weighted sum of the coordinates is a Student's t variable.",
        see="mvt-projection",
    ),
    arrow(
        "MultivariateGaussian",
        "MultivariateStudentT",
        "mixture",
        "One gamma factor on the whole precision matrix gives a multivariate t.",
        see="mvt-mixture",
    ),
    arrow(
        "MultivariateGaussian",
        "Gaussian",
        "along each axis",
        "Along its eigenvectors, the density is a product of Gaussians of one variable.",
        see="mvn-factorisation",
    ),
]

family_map(
    "family-map",
    places={
        "Dirichlet": ("Dirichlet", 0, 0),
        "Multinomial": ("Multinomial", 1, 0),
        "Beta": ("Beta", 0, 1),
        "Binomial": ("Binomial", 1, 1),
        "Poisson": ("Poisson", 2, 1),
        "Bernoulli": ("Bernoulli", 1, 1.9),
        "Wishart": ("Wishart", 0, 3.4),
        "Gamma": ("Gamma", 1, 3.4),
        "InverseGamma": ("Inverse gamma", 2, 3.4),
        "NormalWishart": ("Normal-Wishart", 0, 4.4),
        "StudentT": ("Student’s t", 1, 4.4),
        "Gaussian": ("Gaussian", 2, 4.4),
        "MultivariateStudentT": ("Multivariate t", 1, 5.4),
        "MultivariateGaussian": ("Multivariate Gaussian", 2, 5.4),
    },
    arrows=ARROWS,
    alt="The families as boxes, joined by arrows. Counts and shares are at the top, and the "
    "Gaussian and its relatives at the bottom. The gamma distribution joins the two groups. Every "
    "arrow is described in the list below.",
    caption="How the families relate. A box leads to the family's card, and an arrow to the "
    "derivation that justifies it.",
)
