"""The solutions of the exercises on Student's t."""

from lecturekit.authoring import derivation, step, value

from .student import FAR, FREEDOM, VARIANCE, law

MIXTURE = r"""
\mu \in \mathbb{R}
\lambda, \nu > 0
\tau \sim \mathrm{Gam}\left(\frac{\nu}{2}, \frac{\nu}{2\lambda}\right)
x \mid \tau \sim \mathcal{N}(\mu, \tau^{-1})
"""

derivation(
    "student-lambda-from-variance",
    "The parameter that gives a stated variance",
    given=law(above=2),
    steps=[
        step(
            r"\frac{\nu}{(\nu - 2) \operatorname{Var}[x]}"
            r" = \frac{\nu}{\nu - 2} \cdot \frac{\lambda (\nu - 2)}{\nu}",
            uses="student-variance",
        ),
        step(r"= \lambda", "Cancel."),
    ],
)

NOISE = value("student-noise-spread", 10)
LAMBDA = value("student-noise-lambda", VARIANCE.at(lam=1, nu=FREEDOM) / NOISE**2, digits=3)
value("student-noise-scale", LAMBDA**-0.5, digits=3)

derivation(
    "student-cauchy-tail",
    "The tail of the Cauchy distribution",
    given="k > 0",
    steps=[
        step(
            r"2 \int_k^\infty \mathrm{St}(x \mid 0, 1, 1) \, dx"
            r" = \frac{2}{\pi} \int_k^\infty \frac{1}{1 + x^2} \, dx",
            r"Two equal tails. The constant is $1/\pi$.",
            uses=["gamma-half", "gamma-one"],
        ),
        step(r"= \frac{2}{\pi} \left[ \arctan x \right]_k^\infty", "Integrate."),
        step(r"= 1 - \frac{2}{\pi} \arctan k", r"The arctangent tends to $\pi/2$."),
    ],
)

derivation(
    "student-variance-by-mixture",
    "The variance is the mean of the Gaussians' variances",
    given=MIXTURE + r"\nu > 2",
    steps=[
        step(
            r"\mathbb{E}[(x-\mu)^2] = \mathbb{E}\left[\frac{1}{\tau}\right]",
            r"Average over $x$ first, with $\tau$ held fixed.",
            uses="student-mixture",
        ),
        step(
            r"= \frac{\nu / (2\lambda)}{\nu/2 - 1}",
            "The reciprocal of a gamma variable is inverse gamma.",
            uses="inverse-gamma-mean",
        ),
        step(
            r"= \frac{1}{\lambda} \, \frac{\nu}{\nu - 2}", "Double the numerator and denominator."
        ),
    ],
)

derivation(
    "student-fourth-moment",
    "The fourth moment about the centre",
    given=MIXTURE + r"\nu > 4",
    steps=[
        step(
            r"\mathbb{E}[(x-\mu)^4] = 3 \, \mathbb{E}\left[\frac{1}{\tau^2}\right]",
            r"Average over $x$ first, with $\tau$ held fixed.",
            uses="student-mixture",
        ),
        step(
            r"= \frac{3 \left(\frac{\nu}{2\lambda}\right)^2}"
            r"{\left(\frac{\nu}{2} - 1\right) \left(\frac{\nu}{2} - 2\right)}",
            r"This is the second moment of an inverse gamma, which needs a shape above two.",
            uses="inverse-gamma-second-moment",
        ),
        step(r"= \frac{3\nu^2}{\lambda^2 (\nu - 2)(\nu - 4)}", "Clear the halves."),
    ],
)

KURTOSIS = derivation(
    "student-kurtosis",
    "Kurtosis of Student's t distribution",
    given=law(above=4),
    steps=[
        step(
            r"\frac{\mathbb{E}[(x-\mu)^4]}{\operatorname{Var}[x]^2}"
            r" = \frac{3\nu^2}{\lambda^2 (\nu - 2)(\nu - 4)}"
            r" \cdot \frac{\lambda^2 (\nu - 2)^2}{\nu^2}",
            uses=["student-fourth-moment", "student-variance"],
        ),
        step(r"= \frac{3(\nu - 2)}{\nu - 4}", "The scale cancels."),
        step(r"= 3 + \frac{6}{\nu - 4}", "Split off the Gaussian's share."),
    ],
)
value("student-recording-kurtosis", KURTOSIS.at(nu=FREEDOM))

PULL = derivation(
    "student-pull",
    "The pull of one reading",
    given=r"""
    x, \mu \in \mathbb{R}
    \lambda, \nu > 0
    """,
    steps=[
        step(
            r"\frac{\partial}{\partial \mu} \log \mathrm{St}(x \mid \mu, \lambda, \nu)"
            r" = -\frac{\nu+1}{2} \frac{\partial}{\partial \mu}"
            r" \log\left[1 + \frac{\lambda (x-\mu)^2}{\nu}\right]",
            r"The constant does not depend on $\mu$.",
        ),
        step(
            r"= \frac{\nu+1}{2} \cdot \frac{2\lambda (x-\mu) / \nu}{1 + \lambda (x-\mu)^2 / \nu}",
            "The chain rule.",
        ),
        step(
            r"= \frac{(\nu+1) \, \lambda \, (x-\mu)}{\nu + \lambda (x-\mu)^2}",
            r"Multiply the numerator and the denominator by $\nu$.",
        ),
    ],
)
WILD = value("student-wild", 10 * FAR)
value("student-pull-far", PULL.at(x=FAR, mu=0, lam=1, nu=FREEDOM), digits=2)
value("student-pull-wild", PULL.at(x=WILD, mu=0, lam=1, nu=FREEDOM), digits=2)
