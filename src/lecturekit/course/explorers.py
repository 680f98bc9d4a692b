"""The explorers of all the chapters."""

from lecturekit import distributions as families
from lecturekit.authoring import conditioning, explorer, slider, updating

BAND = "The line marks the mean, and the band reaches one standard deviation to either side."


explorer(
    "gaussian-explorer",
    families.Gaussian,
    sliders=[
        slider(r"\mu", "mean", -5, 5, start=0),
        slider(r"\sigma^2", "variance", 0.1, 10, start=1),
    ],
    alt="A symmetric bell around zero, and its distribution function, which rises in an S.",
    caption=f"The Gaussian density and its distribution function. {BAND}",
)

explorer(
    "bernoulli-explorer",
    families.Bernoulli,
    sliders=[slider(r"\mu", "chance", 0, 1, start=0.3)],
    alt="A tall bar at zero and a shorter one at one, with the mean between them. The "
    "distribution function climbs in two steps.",
    caption=f"The two probabilities of one trial, and their running total. {BAND}",
)

explorer(
    "binomial-explorer",
    families.Binomial,
    sliders=[slider("N", "trials", 1, 100, start=20), slider(r"\mu", "chance", 0, 1, start=0.3)],
    alt="Bars over the counts, which rise to a hump at the mean and fall away. The distribution "
    "function is a staircase.",
    caption=f"The binomial probabilities and their running total. {BAND}",
)

explorer(
    "poisson-explorer",
    families.Poisson,
    sliders=[slider(r"\lambda", "mean count", 0.1, 100, start=4)],
    alt="Bars over the counts, with a hump near the mean and a longer tail on the right. The "
    "distribution function is a staircase.",
    caption=f"The Poisson probabilities and their running total. {BAND}",
)

explorer(
    "beta-explorer",
    families.Beta,
    sliders=[
        slider("a", "successes", 0.2, 100, start=2),
        slider("b", "failures", 0.2, 100, start=5),
    ],
    alt="A hump between zero and one that leans to the left, and its distribution function.",
    caption=f"The beta density and its distribution function. {BAND}",
)

explorer(
    "gamma-explorer",
    families.Gamma,
    sliders=[slider("a", "shape", 0.2, 50, start=3), slider("b", "rate", 0.2, 20, start=2)],
    alt="A density that rises from zero to a hump and trails off to the right, and its "
    "distribution function.",
    caption=f"The gamma density and its distribution function. {BAND}",
)

explorer(
    "inverse-gamma-explorer",
    families.InverseGamma,
    sliders=[slider("a", "shape", 0.5, 50, start=4), slider("b", "scale", 0.2, 20, start=3)],
    alt="A density that stays flat near zero, rises steeply to a hump and has a long right tail, "
    "and its distribution function.",
    caption=f"The inverse gamma density and its distribution function. {BAND}",
)

explorer(
    "student-explorer",
    families.StudentT,
    sliders=[
        slider(r"\mu", "centre", -5, 5, start=0),
        slider(r"\lambda", "precision", 0.1, 10, start=1),
        slider(r"\nu", "degrees of freedom", 0.5, 200, start=3),
    ],
    beside=r"\mathcal{N}(x \mid \mu, 1/\lambda)",
    log_scale=True,
    alt="On a logarithmic scale the Gaussian is a parabola that plunges out of the picture, while "
    "the tails of Student's t flatten out far above it. Their distribution functions look alike.",
    caption=r"Student's t beside the Gaussian of the same centre and of precision $\lambda$. "
    + BAND,
)

explorer(
    "multinomial-explorer",
    families.Multinomial,
    sliders=[slider("N", "draws", 1, 40, start=10)],
    alt="A triangular lattice of discs, largest around the mean counts and fading towards the "
    "corners. Beside it are the mean and the spread of each count.",
    caption="Every way to share the draws among three categories. A corner gives them all to one. "
    "The probabilities of the categories are the weights divided by their total, and the dot "
    "marks the mean.",
)

explorer(
    "dirichlet-explorer",
    families.Dirichlet,
    sliders=[slider(rf"\alpha_{k}", "weight", 0.2, 50, start=k + 1) for k in (1, 2, 3)],
    alt="A triangle with nested contours around a point that lies nearest to the third corner. "
    "Beside it are the mean and the spread of each share.",
    caption="The Dirichlet density of three shares. Stronger colour means a higher density, and "
    "the dot marks the mean.",
)

CENTRE = [slider(rf"\mu_{i}", "centre", -3, 3, start=0) for i in (1, 2)]

explorer(
    "mvn-explorer",
    families.MultivariateGaussian,
    sliders=[
        *CENTRE,
        slider(r"\Sigma_{11}", "variance", 0.2, 5, start=2),
        slider(r"\Sigma_{22}", "variance", 0.2, 5, start=1),
        slider(r"\rho", "correlation", -0.95, 0.95, start=0.6),
    ],
    alt="Three nested ellipses, tilted upwards. Two perpendicular lines cross the innermost, along "
    "its long and its short axis. On a logarithmic scale, the density along each is a "
    "parabola.",
    caption=r"The ellipses on which the distance $\Delta$ is one, two and three. Their axes lie "
    "along the eigenvectors of the covariance.",
)

explorer(
    "wishart-explorer",
    families.Wishart,
    sliders=[
        *(slider(f"W_{{{i}{i}}}", "scale", 0.2, 5, start=1) for i in (1, 2)),
        slider(r"\rho", "tilt", -0.95, 0.95, start=0.5),
        slider(r"\nu", "degrees of freedom", 2, 200, start=8),
    ],
    alt="Thin ellipses of varied size and tilt, scattered around a bold one. Beside them, the "
    "contours of the density lean towards small values of both diagonal entries.",
    caption=r"Draws of $\boldsymbol{\Lambda} / \nu$, each shown as a covariance by its contour at "
    r"one standard deviation. The tilt $\rho$ is $W_{12} / \sqrt{W_{11} W_{22}}$.",
)

explorer(
    "normal-wishart-explorer",
    families.NormalWishart,
    sliders=[
        *(slider(rf"\mu_{{0,{i}}}", "centre", -2, 2, start=0) for i in (1, 2)),
        slider(r"\beta", "weight", 0.2, 50, start=1),
        *(slider(f"W_{{{i}{i}}}", "scale", 0.05, 2.5, start=0.2) for i in (1, 2)),
        slider(r"\rho", "tilt", -0.95, 0.95, start=0),
        slider(r"\nu", "degrees of freedom", 2.5, 200, start=6),
    ],
    alt="Ellipses of varied size, each around a centre of its own. Beside them, contours that are "
    "wide in the mean where the precision is low, and narrow where it is high.",
    caption="Each sample is a whole Gaussian, shown by its mean and by the ellipse one standard "
    r"deviation out. The tilt $\rho$ is $W_{12} / \sqrt{W_{11} W_{22}}$.",
)

explorer(
    "mvt-explorer",
    families.MultivariateStudentT,
    sliders=[
        *CENTRE,
        *(slider(rf"\Lambda_{{{i}{i}}}", "precision", 0.2, 5, start=1) for i in (1, 2)),
        slider(r"\rho", "tilt", -0.95, 0.95, start=-0.5),
        slider(r"\nu", "degrees of freedom", 0.5, 200, start=4),
    ],
    alt="Three nested ellipses, tilted upwards, with a wide gap between the outer two. On a "
    "logarithmic scale, the density along their axes flattens out in the tails.",
    caption="Contours at the shares of the peak's height that a Gaussian has one, two and three "
    r"standard deviations out. The tilt $\rho$ is "
    r"$\Lambda_{12} / \sqrt{\Lambda_{11} \Lambda_{22}}$.",
)

conditioning(
    "conditional-explorer",
    given=r"""
    x_a, x_b \in \mathbb{R}
    \sigma_a, \sigma_b > 0
    -1 < \rho < 1
    """,
    joint=r"\mathcal{N}\left(\begin{pmatrix} x_a \\ x_b \end{pmatrix}"
    r" \mid \begin{pmatrix} 0 \\ 0 \end{pmatrix},"
    r" \begin{pmatrix} \sigma_a^2 & \rho \sigma_a \sigma_b"
    r" \\ \rho \sigma_a \sigma_b & \sigma_b^2 \end{pmatrix}\right)",
    conditional=r"\mathcal{N}\left(x_a \mid \rho \frac{\sigma_a}{\sigma_b} x_b,"
    r" (1 - \rho^2) \sigma_a^2\right)",
    marginal=r"\mathcal{N}(x_a \mid 0, \sigma_a^2)",
    sliders=[
        slider("x_b", "observed", -3, 3, start=1.5),
        slider(r"\rho", "correlation", -0.95, 0.95, start=0.8),
        slider(r"\sigma_a", "spread", 0.5, 2, start=1),
        slider(r"\sigma_b", "spread", 0.5, 2, start=1),
    ],
    alt="A vertical line cuts tilted ellipses to the right of their centre. Beside them, the "
    "density along that line is narrower than the marginal density, and lies higher up.",
    caption="A slice through a Gaussian at the observed $x_b$. Scaled to area one, it is the "
    "conditional density of $x_a$. The marginal takes no notice of $x_b$.",
)

updating(
    "bayes-explorer",
    given=r"""
    x, y, \mu \in \mathbb{R}
    \Lambda, L > 0
    """,
    prior=r"\mathcal{N}(x \mid \mu, \Lambda^{-1})",
    likelihood=r"\mathcal{N}(y \mid x, L^{-1})",
    posterior=r"\mathcal{N}\left(x \mid \frac{\Lambda \mu + L y}{\Lambda + L},"
    r" \frac{1}{\Lambda + L}\right)",
    sliders=[
        slider(r"\mu", "prior mean", -3, 3, start=0),
        slider(r"\Lambda", "prior precision", 0.1, 20, start=1),
        slider("y", "reading", -4, 4, start=2),
        slider("L", "its precision", 0.01, 50, start=2),
    ],
    alt="A wide prior around zero, a likelihood around the reading, and between them a posterior "
    "that is narrower than both.",
    caption="One noisy reading $y$ of a quantity $x$ turns the prior into the posterior. The "
    "likelihood is scaled to the posterior's height.",
)

updating(
    "beta-update-explorer",
    given=r"""
    a, b > 0
    m, l \in \mathbb{N}
    0 < \mu < 1
    """,
    prior=r"\mathrm{Beta}(\mu \mid a, b)",
    likelihood=r"\mathrm{Bin}(m \mid m + l, \mu)",
    posterior=r"\mathrm{Beta}(\mu \mid a + m, b + l)",
    sliders=[
        slider("a", "prior", 0.5, 50, start=3),
        slider("b", "prior", 0.5, 50, start=3),
        slider("m", "successes", 0, 100, start=9),
        slider("l", "failures", 0, 100, start=2),
    ],
    alt="A broad prior around one half, a likelihood that peaks at the observed share of "
    "successes, and between them a narrower posterior.",
    caption="Successes and failures turn a beta prior into a beta posterior. The likelihood is "
    "scaled to the posterior's height.",
)
