"""The Kalman update: Bayes' theorem for Gaussians, applied to a state that moves."""

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator
from numpy.typing import NDArray

from lecturekit.authoring import (
    INK,
    Comparisons,
    derivation,
    figure,
    fit,
    mean,
    simulation,
    step,
    value,
)
from lecturekit.distributions import Gaussian

Array = NDArray[np.float64]

SENSOR = r"""
\mathbf{P} \in \mathbb{S}_{++}^M
\mathbf{R} \in \mathbb{S}_{++}^D
\mathbf{H} \in \mathbb{R}^{D \times M}
"""
GAIN = r"""\mathbf{S} := \mathbf{H} \mathbf{P} \mathbf{H}^\top + \mathbf{R}
\mathbf{K} := \mathbf{P} \mathbf{H}^\top \mathbf{S}^{-1}
"""
READING = (
    SENSOR
    + GAIN
    + r"""\mathbf{m} \in \mathbb{R}^M
\mathbf{x} \sim \mathcal{N}(\mathbf{m}, \mathbf{P})
\mathbf{y} \mid \mathbf{x} \sim \mathcal{N}(\mathbf{H} \mathbf{x}, \mathbf{R})
"""
)
ONE_NUMBER = r"""
m \in \mathbb{R}
v, r > 0
x \sim \mathcal{N}(m, v)
y \mid x \sim \mathcal{N}(x, r)
"""

# The glucose monitor of the story, in mg/dL: variances of a step's drift, the noise and the start.
DRIFT, NOISE = value("kalman-drift", 3) ** 2, value("kalman-noise", 10) ** 2
START, DOUBT = 110, 30**2

derivation(
    "kalman-predict",
    "The prediction",
    given=r"""
    \mathbf{m}_0 \in \mathbb{R}^M
    \mathbf{P}_0, \mathbf{Q} \in \mathbb{S}_{++}^M
    \mathbf{F} \in \mathbb{R}^{M \times M}
    \mathbf{x}_0 \sim \mathcal{N}(\mathbf{m}_0, \mathbf{P}_0)
    \mathbf{x} \mid \mathbf{x}_0 \sim \mathcal{N}(\mathbf{F} \mathbf{x}_0, \mathbf{Q})
    """,
    steps=[
        step(
            r"p(\mathbf{x}) = \int p(\mathbf{x} \mid \mathbf{x}_0) \, p(\mathbf{x}_0)"
            r" \, d\mathbf{x}_0",
            "Average over where the state was.",
        ),
        step(
            r"= \mathcal{N}(\mathbf{x} \mid \mathbf{F} \mathbf{m}_0, \mathbf{F} \mathbf{P}_0"
            r" \mathbf{F}^\top + \mathbf{Q})",
            "This is an evidence, with the new state as the measurement of the old.",
            uses="bayes-evidence",
        ),
    ],
)

derivation(
    "kalman-innovation",
    "What we expect to read",
    given=READING,
    sheet=False,
    steps=[
        step(
            r"p(\mathbf{y}) = \mathcal{N}(\mathbf{y} \mid \mathbf{H} \mathbf{m}, \mathbf{S})",
            "The same result, now for the sensor.",
            uses="bayes-evidence",
        ),
    ],
)

derivation(
    "kalman-covariance",
    "The updated covariance",
    given=READING,
    steps=[
        step(
            r"\operatorname{Cov}[\mathbf{x} \mid \mathbf{y}] = (\mathbf{P}^{-1}"
            r" + \mathbf{H}^\top \mathbf{R}^{-1} \mathbf{H})^{-1}",
            "Precisions add.",
            uses="bayes-posterior-covariance",
        ),
        step(
            r"= \mathbf{P} - \mathbf{P} \mathbf{H}^\top \mathbf{S}^{-1} \mathbf{H} \mathbf{P}",
            "Only a matrix of the reading's size is now inverted.",
            uses="woodbury",
        ),
        step(r"= (\mathbf{I} - \mathbf{K} \mathbf{H}) \mathbf{P}", "Recognise the gain."),
    ],
)

derivation(
    "kalman-mean",
    "The updated mean",
    given=READING,
    steps=[
        step(
            r"\mathbb{E}[\mathbf{x} \mid \mathbf{y}] = (\mathbf{P}^{-1}"
            r" + \mathbf{H}^\top \mathbf{R}^{-1} \mathbf{H})^{-1} (\mathbf{P}^{-1} \mathbf{m}"
            r" + \mathbf{H}^\top \mathbf{R}^{-1} \mathbf{y})",
            uses="bayes-posterior-mean",
        ),
        step(
            r"= \mathbf{m} + (\mathbf{P}^{-1} + \mathbf{H}^\top \mathbf{R}^{-1} \mathbf{H})^{-1}"
            r" \mathbf{H}^\top \mathbf{R}^{-1} (\mathbf{y} - \mathbf{H} \mathbf{m})",
            r"Add and subtract $\mathbf{H}^\top \mathbf{R}^{-1} \mathbf{H} \mathbf{m}$ in the"
            r" last bracket.",
        ),
        step(
            r"= \mathbf{m} + \mathbf{K} (\mathbf{y} - \mathbf{H} \mathbf{m})",
            "Trade one inverse for the other.",
            uses="push-through",
        ),
    ],
)

MEAN = derivation(
    "kalman-scalar-mean",
    "The updated mean of one number",
    given=ONE_NUMBER,
    sheet=False,
    steps=[
        step(
            r"\mathbb{E}[x \mid y] = m + \frac{v}{v + r} (y - m)",
            "The gain is the prediction's share of the two variances.",
            uses="kalman-mean",
        ),
    ],
)

VARIANCE = derivation(
    "kalman-scalar-variance",
    "Its variance",
    given=ONE_NUMBER,
    sheet=False,
    steps=[
        step(
            r"\operatorname{Var}[x \mid y] = \left(1 - \frac{v}{v + r}\right) v",
            uses="kalman-covariance",
        ),
        step(r"= \frac{v r}{v + r}", "It is less than either."),
    ],
)


def filtered(readings: Array) -> tuple[Array, Array]:
    """The mean and the variance after each step, along the first axis. NaN is a lost reading."""
    m, v, means, variances = np.full(readings.shape[1:], START), DOUBT, [], []
    for y in readings:
        v += DRIFT
        if not np.isnan(y).any():
            m = m + MEAN.at(m=0, v=v, r=NOISE, y=1) * (y - m)
            v = VARIANCE.at(v=v, r=NOISE)
        means.append(m)
        variances.append(v)
    return np.array(means), np.array(variances)


def monitored(rng: Generator, steps: int, patients: int) -> tuple[Array, Array]:
    """True levels that wander, and their readings."""
    first = rng.normal(START, DOUBT**0.5, size=patients)
    levels = first + rng.normal(0, DRIFT**0.5, size=(steps, patients)).cumsum(axis=0)
    return levels, rng.normal(levels, NOISE**0.5)


value("kalman-settled", filtered(np.zeros(50))[1][-1] ** 0.5, digits=2)


@figure(
    "kalman-track",
    alt="Scattered readings around a wandering true level. The filter's estimate follows it "
    "inside a band. Where the readings stop for a while the estimate stays flat and the band "
    "widens, and it narrows again as soon as they return.",
    caption="The filter knows what it does not know. The band reaches two standard deviations to "
    "each side. It swells while the sensor is off, and shrinks when the readings return.",
)
def track(canvas: Figure) -> None:
    levels, readings = (each[:, 0] for each in monitored(np.random.default_rng(2), 70, 1))
    readings[30:48] = np.nan
    means, variances = filtered(readings)
    axes, steps, reach = canvas.subplots(), np.arange(len(levels)), 2 * np.sqrt(variances)
    axes.fill_between(steps, means - reach, means + reach, color="C0", alpha=0.15, linewidth=0)
    axes.plot(steps, means, label="estimate")
    axes.plot(steps, levels, label="true level")
    axes.plot(steps, readings, ".", color=INK, markersize=4, label="readings")
    axes.set(xlabel="step", ylabel="glucose (mg/dL)")
    canvas.legend(loc="outside upper center", ncols=3)


@simulation("kalman-monitors", "Many patients, each followed by the filter")
def monitors(rng: Generator) -> list[Comparisons]:
    levels, readings = monitored(rng, 12, 100_000)
    means, variances = filtered(readings)
    errors, surprises = levels - means, readings[1:] - means[:-1]
    return [
        mean("Squared error after the first reading", errors[0] ** 2, exact=variances[0]),
        mean("Squared error after the last", errors[-1] ** 2, exact=variances[-1]),
        mean("Product of the last two innovations", surprises[-1] * surprises[-2], exact=0),
        fit("The last error", errors[-1], cdf=Gaussian(0, variances[-1]).cdf),
    ]


# The solutions of the exercises.

PREDICTED = value("kalman-last-variance", 16) + DRIFT
value(
    "kalman-next-mean",
    MEAN.at(m=value("kalman-last-mean", 120), v=PREDICTED, r=NOISE, y=value("kalman-reading", 140)),
)
value("kalman-next-variance", VARIANCE.at(v=PREDICTED, r=NOISE))

derivation(
    "kalman-still",
    "Many readings of a level that stands still",
    given=r"""
    v, r > 0
    n \in \mathbb{N}
    """,
    steps=[
        step(
            r"\frac{v r}{v + r} = \left( \frac{1}{v} + \frac{1}{r} \right)^{-1}",
            "One reading adds $1/r$ to the precision, whatever that was.",
            uses="kalman-scalar-variance",
        ),
        step(
            r"\left( \frac{1}{v} + \frac{n}{r} \right)^{-1} = \frac{v r}{r + n v}",
            "With no drift between them, $n$ readings add it $n$ times.",
        ),
    ],
)

derivation(
    "kalman-steady",
    "The variance that repeats itself",
    given=r"""
    q, r > 0
    v := \frac{q + \sqrt{q^2 + 4 q r}}{2}
    """,
    steps=[
        step(r"v^2 = q v + q r", "The positive root of the quadratic."),
        step(
            r"\frac{v r}{v + r} + q = v - \frac{v^2 - q v - q r}{v + r}",
            "Update, then predict, and see how far we are from $v$.",
            uses=["kalman-scalar-variance", "kalman-predict"],
        ),
        step(r"= \frac{q + \sqrt{q^2 + 4 q r}}{2}", "The fraction vanishes, which leaves $v$."),
    ],
)

derivation(
    "kalman-unseen",
    "A reading of the level moves the trend",
    given=r"""
    u, v, r > 0
    c \in \mathbb{R}
    """,
    steps=[
        step(
            r"\begin{bmatrix} u & c \\ c & v \end{bmatrix} \begin{bmatrix} 1 \\ 0 \end{bmatrix}"
            r" \frac{1}{u + r} = \begin{bmatrix} u / (u + r) \\ c / (u + r) \end{bmatrix}",
            "The sensor picks out the first column of the covariance.",
            uses="kalman-mean",
        ),
    ],
)

derivation(
    "kalman-best-gain",
    "No gain does better",
    given=SENSOR + GAIN + r"\mathbf{G} \in \mathbb{R}^{M \times D}",
    steps=[
        step(
            r"(\mathbf{I} - \mathbf{G} \mathbf{H}) \mathbf{P} (\mathbf{I}"
            r" - \mathbf{G} \mathbf{H})^\top + \mathbf{G} \mathbf{R} \mathbf{G}^\top"
            r" = \mathbf{P} - \mathbf{G} \mathbf{H} \mathbf{P}"
            r" - \mathbf{P} \mathbf{H}^\top \mathbf{G}^\top"
            r" + \mathbf{G} \mathbf{S} \mathbf{G}^\top",
            "The covariance of the error, from its two independent parts.",
        ),
        step(
            r"= (\mathbf{I} - \mathbf{K} \mathbf{H}) \mathbf{P} + (\mathbf{G}"
            r" - \mathbf{K}) \mathbf{S} (\mathbf{G} - \mathbf{K})^\top",
            r"Complete the square in $\mathbf{G}$.",
        ),
    ],
)
