"""Bayes' theorem for Gaussians: the numbers, the picture and the simulation."""

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import INK, Comparisons, figure, fit, mean, simulation, value
from lecturekit.distributions import Gaussian, MultivariateGaussian
from lecturekit.distributions.gaussians import evidence, posterior

from ._pressures import CENTRE, PRESSURES, SPREAD, ellipse
from .bayes import COVARIANCE, EVIDENCE_COVARIANCE, EVIDENCE_MEAN, MEAN
from .bayes_exercises import SCALAR

# The monitor of the story reads the mean arterial pressure, too high and with noise, in mmHg.
OFFSET = value("bayes-offset", 2)
NOISE = value("bayes-noise", 4)
READING = value("bayes-reading", 110)
WEIGHTS = np.array([[1 / 3, 2 / 3]])
MATRICES = {"Lambda": np.linalg.inv(SPREAD), "A": WEIGHTS, "L": [[NOISE**-2]]}

EXPECTED = EVIDENCE_MEAN.at(A=WEIGHTS, mu=CENTRE, b=[OFFSET])
SCATTER = EVIDENCE_COVARIANCE.at(**MATRICES)
BELIEF = MEAN.at(mu=CENTRE, b=[OFFSET], y=[READING], **MATRICES)
DOUBT = COVARIANCE.at(**MATRICES)
value("bayes-expected-reading", EXPECTED, digits=3)
value("bayes-reading-deviation", SCATTER**0.5, digits=3)
for index, name in enumerate(("systolic", "diastolic")):
    value(f"bayes-{name}", BELIEF[index], digits=3)
    value(f"bayes-{name}-deviation", DOUBT[index, index] ** 0.5, digits=2)

USUAL = value("bayes-glucose-mean", 100)
RANGE = value("bayes-glucose-deviation", 20)
ERROR = value("bayes-glucose-noise", 10)
SHOWN = value("bayes-glucose-reading", 150)
value("bayes-glucose-posterior", SCALAR.at(mu=USUAL, lam=RANGE**-2, l=ERROR**-2, y=SHOWN))


@figure(
    "bayes-update",
    alt="Three panels in the plane of systolic and diastolic pressure. The prior is a large "
    "ellipse tilted upwards. The likelihood is a band that slopes downwards and crosses the "
    "upper end of that ellipse. The posterior is a small ellipse where the two overlap.",
    caption="The prior times the likelihood gives the posterior. One reading can't fix two "
    "pressures, so the likelihood is an endless band, and the prior decides where along it the "
    "patient lies. Each outline is drawn two standard deviations out.",
    size=(5.6, 2.6),
)
def update(canvas: Figure) -> None:
    panels = canvas.subplots(1, 3, sharex=True, sharey=True)
    systolic = np.array([90, 160])
    middle = (READING - OFFSET - WEIGHTS[0, 0] * systolic) / WEIGHTS[0, 1]
    reach = 2 * NOISE / WEIGHTS[0, 1]
    band = np.array([[*systolic, *systolic[::-1]], [*(middle - reach), *(middle + reach)[::-1]]])
    shapes = {
        "prior": ellipse(CENTRE, SPREAD, 2),
        "likelihood": band,
        "posterior": ellipse(BELIEF, DOUBT, 2),
    }
    for stage, (axes, (title, shape)) in enumerate(zip(panels, shapes.items(), strict=True)):
        for earlier in list(shapes.values())[:stage]:
            axes.fill(*earlier, facecolor="none", edgecolor="C4", linewidth=0.7, linestyle="-")
        axes.fill(*shape, facecolor=f"C{stage}", alpha=0.25, linewidth=0)
        axes.fill(*shape, facecolor="none", edgecolor=f"C{stage}", linewidth=1.5, linestyle="-")
        axes.set(title=title, xlim=(92, 158), ylim=(56, 122), aspect="equal")
    panels[0].plot(*CENTRE, marker="o", markersize=3, color=INK)
    panels[2].plot(*BELIEF, marker="o", markersize=3, color=INK)
    panels[0].set(ylabel="diastolic (mmHg)")
    panels[1].set(xlabel="systolic (mmHg)")


@simulation("bayes-patients", "Patients and their readings, drawn as the model tells")
def patients(rng: Generator) -> list[Comparisons]:
    pressures = rng.multivariate_normal(CENTRE, SPREAD, 2_000_000)
    readings = pressures @ WEIGHTS[0] + rng.normal(OFFSET, NOISE, len(pressures))
    kept = pressures[np.abs(readings - READING) < 0.5]
    away = kept - BELIEF
    return [
        mean("Reading: mean", readings, exact=EXPECTED),
        mean("Reading: variance", (readings - EXPECTED) ** 2, exact=SCATTER),
        fit("Reading: distribution", readings[:200_000], cdf=Gaussian(EXPECTED, SCATTER).cdf),
        mean("Posterior mean", kept, exact=BELIEF),
        mean("Posterior covariance", away[:, :, None] * away[:, None, :], exact=DOUBT),
    ]


def _hold_the_library_against_the_formulas(prior: MultivariateGaussian) -> None:
    """With three readings whose errors are correlated, so that no matrix is a mere number."""
    a, b, y = np.array([[1, 0], [0.5, 2], [-1, 1]]), [2, 0, -3], [130, 240, -35]
    noise = [[2, 1, 0], [1, 3, -1], [0, -1, 1]]
    matrices = {"Lambda": np.linalg.inv(prior.cov()), "A": a, "L": noise}
    before, after = evidence(prior, a, b, noise), posterior(prior, a, b, noise, y)
    np.testing.assert_allclose(before.mean(), EVIDENCE_MEAN.at(A=a, mu=prior.mean(), b=b))
    np.testing.assert_allclose(before.cov(), EVIDENCE_COVARIANCE.at(**matrices))
    np.testing.assert_allclose(after.mean(), MEAN.at(mu=prior.mean(), b=b, y=y, **matrices))
    np.testing.assert_allclose(after.cov(), COVARIANCE.at(**matrices))


_hold_the_library_against_the_formulas(PRESSURES)
