"""Conditionals: the numbers, the picture and the simulation."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import INK, Comparisons, figure, fit, mean, simulation, value
from lecturekit.distributions import Gaussian, MultivariateGaussian
from lecturekit.distributions.gaussians import conditional

from ._pressures import CENTRE, PRESSURES, SPREAD, ellipse
from .conditionals import COVARIANCE, MEAN


def by_formula(joint: MultivariateGaussian, x_b: list[float]) -> tuple[Any, Any]:
    """The printed mean and covariance of the last entries, given the first."""
    mu, sigma, b, a = joint.mean(), joint.cov(), slice(len(x_b)), slice(len(x_b), None)
    blocks = {"Sigmaab": sigma[a, b], "Sigmabb": sigma[b, b]}
    return (
        MEAN.at(mua=mu[a], mub=mu[b], xb=x_b, **blocks),
        COVARIANCE.at(Sigmaaa=sigma[a, a], Sigmaba=sigma[b, a], **blocks),
    )


FELT = value("conditional-systolic", 140)
EXPECTED, VARIANCE = by_formula(PRESSURES, [FELT])
DIASTOLIC = Gaussian(EXPECTED, VARIANCE)
value("conditional-diastolic", EXPECTED, digits=3)
value("conditional-deviation", VARIANCE**0.5, digits=2)
value("conditional-slope", by_formula(PRESSURES, [FELT + 1])[0] - EXPECTED, digits=2)

value("conditional-diastolic-wrong-sign", 2 * CENTRE[1] - EXPECTED, digits=3)

HIGH = value("conditional-threshold", 90)
value("conditional-high-score", (HIGH - EXPECTED) / VARIANCE**0.5, digits=2)
value("conditional-high-chance", 100 * (1 - DIASTOLIC.cdf(HIGH)), digits=2)
value(
    "conditional-high-chance-before",
    100 * (1 - Gaussian(CENTRE[1], SPREAD[1, 1]).cdf(HIGH)),
    digits=2,
)


@figure(
    "conditional-slice",
    alt="On the left, tilted ellipses of systolic and diastolic pressure, cut by a vertical line "
    "at a high systolic pressure. A sloping line of conditional means passes through the centre. "
    "On the right, on the same diastolic axis, two bell curves: the wide marginal, and the "
    "conditional, which is narrower and lies higher.",
    caption="The slice at a systolic pressure of {{ value conditional-systolic }} mmHg, scaled "
    "to area one, lies higher than the marginal and is narrower. The sloping line joins the "
    "means of all such slices. A slice peaks where it just touches an ellipse, so the line "
    "crosses each ellipse where that is vertical, and is flatter than the long axis.",
    size=(5.6, 3.3),
)
def slice_and_marginal(canvas: Figure) -> None:
    joint, side = canvas.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    for radius in (1, 2, 3):
        joint.plot(*ellipse(CENTRE, SPREAD, radius), color="C4", linestyle="-", linewidth=0.8)
    ends = [80.0, 160.0]
    joint.plot(ends, [by_formula(PRESSURES, [end])[0] for end in ends], color="C2", linestyle=":")
    joint.axvline(FELT, color="C0")
    joint.plot(FELT, EXPECTED, marker="o", markersize=4, color=INK)
    joint.set(xlabel="systolic $x_b$ (mmHg)", ylabel="diastolic $x_a$ (mmHg)", ylim=(45, 115))
    heights = np.linspace(45, 115, 300)
    side.plot(DIASTOLIC.pdf(heights), heights, label=r"$p(x_a \mid x_b)$")
    side.plot(Gaussian(CENTRE[1], SPREAD[1, 1]).pdf(heights), heights, label="$p(x_a)$")
    side.set(xlabel="density", xlim=(0, None))
    side.legend(loc="lower right", handlelength=1.6, borderaxespad=0)


@simulation("conditional-selection", "Conditioning by keeping only the draws that match")
def selection(rng: Generator) -> list[Comparisons]:
    systolic, diastolic = rng.multivariate_normal(CENTRE, SPREAD, 2_000_000).T
    kept = diastolic[np.abs(systolic - FELT) < 0.5]

    # With blocks that are neither symmetric nor alike, a transposed one can't hide.
    joint = MultivariateGaussian(
        [1, -1, 0, 2], [[4, 1, 2, -1], [1, 3, 0, 1], [2, 0, 3, 0], [-1, 1, 0, 2]]
    )
    draws, x_b = joint.rvs(2_000_000, random_state=rng), [2.0, -2.0]
    near = draws[(np.abs(draws[:, :2] - x_b) < 0.25).all(axis=1), 2:]
    centre, spread = by_formula(joint, x_b)
    computed = conditional(joint, dict(enumerate(x_b)))
    np.testing.assert_allclose(computed.mean(), centre)
    np.testing.assert_allclose(computed.cov(), spread)
    return [
        mean("Diastolic mean", kept, exact=EXPECTED),
        mean("Diastolic variance", (kept - EXPECTED) ** 2, exact=VARIANCE),
        fit("Diastolic distribution", kept, cdf=DIASTOLIC.cdf),
        mean("Two given two: mean", near, exact=centre),
        mean("Two given two: covariance", (near - centre).prod(axis=1), exact=spread[0, 1]),
    ]
