"""The multivariate Gaussian: the numbers, the picture and the simulation."""

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import INK, PAPER, Comparisons, figure, fit, mean, simulation, value

from ._pressures import CENTRE, DIRECTIONS, PRESSURES, SPREAD, VARIANCES, ellipse
from .mvn import COVARIANCE, MEAN
from .mvn_exercises import COMBINATION, INSIDE

value("mvn-spread", SPREAD)
value("mvn-correlation", SPREAD[0, 1] / np.sqrt(SPREAD[0, 0] * SPREAD[1, 1]), digits=2)
for index, name in enumerate(("systolic", "diastolic")):
    value(f"mvn-{name}-mean", CENTRE[index])
    value(f"mvn-{name}-deviation", SPREAD[index, index] ** 0.5, digits=3)

# Two patients, equally far from the centre: one along the long axis, one along the short.
AWAY = value("mvn-away", 15)
PATIENTS = {"first": CENTRE + AWAY * DIRECTIONS[:, 0], "second": CENTRE - AWAY * DIRECTIONS[:, 1]}
for name, patient in PATIENTS.items():
    distance = np.sqrt((patient - CENTRE) @ np.linalg.solve(SPREAD, patient - CENTRE))
    value(f"mvn-{name}-systolic", patient[0])
    value(f"mvn-{name}-diastolic", patient[1])
    value(f"mvn-{name}-distance", distance)
    value(f"mvn-{name}-rarity", 100 * (1 - INSIDE.at(c=distance)), digits=2)

value("mvn-pulse-variance", COMBINATION.at(w=[1, -1], Sigma=SPREAD))
value("mvn-pulse-variance-unrelated", COMBINATION.at(w=[1, -1], Sigma=np.diag(np.diag(SPREAD))))
value("mvn-inside-one", 100 * INSIDE.at(c=1), digits=2)
value("mvn-inside-two", 100 * INSIDE.at(c=2), digits=2)


@figure(
    "mvn-ellipse",
    alt="Three nested ellipses, tilted upwards, in the plane of systolic and diastolic pressure. "
    "Two arrows at right angles run from the centre to the innermost ellipse, along its long and "
    "short axes. The first patient lies on the innermost ellipse at the end of the long axis. "
    "The second, equally far from the centre but across the short axis, lies on the outermost.",
    caption=r"The ellipses on which $\Delta$ is one, two and three. The arrows point along the "
    "eigenvectors, and their lengths are the square roots of the eigenvalues. The two patients "
    r"are equally far from the centre with a ruler, but not in $\Delta$.",
    size=(5.6, 4.2),
)
def axes_of_the_ellipse(canvas: Figure) -> None:
    axes = canvas.subplots()
    for radius in (1, 2, 3):
        axes.plot(*ellipse(CENTRE, SPREAD, radius), color="C0", linestyle="-", linewidth=1.1)
    plate = {"facecolor": PAPER, "linewidth": 0, "pad": 1}
    for i, offset in enumerate([(2, 9), (-36, 7)]):
        tip = CENTRE + VARIANCES[i] ** 0.5 * DIRECTIONS[:, i]
        arrow = {"arrowstyle": "-|>", "color": "C1", "linewidth": 1.7, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", tuple(tip), tuple(CENTRE), arrowprops=arrow)
        label = rf"$\sqrt{{\lambda_{i + 1}}}\,\mathbf{{u}}_{i + 1}$"
        axes.annotate(label, tuple(tip), offset, textcoords="offset points", color="C1", bbox=plate)
    for name, patient in PATIENTS.items():
        axes.plot(*patient, marker="o", markersize=5, color=INK)
        axes.annotate(name, tuple(patient), (6, -9), textcoords="offset points")
    axes.set(xlabel="systolic $x_1$ (mmHg)", ylabel="diastolic $x_2$ (mmHg)", aspect="equal")


@simulation("mvn-darts", "Blood pressures, drawn by throwing darts under the density")
def darts(rng: Generator) -> list[Comparisons]:
    count, reach = 1_000_000, 6 * np.sqrt(np.diag(SPREAD))
    points, top = rng.uniform(CENTRE - reach, CENTRE + reach, (count, 2)), PRESSURES.pdf(CENTRE)
    under = rng.uniform(0, top, count) < PRESSURES.pdf(points)
    centre = MEAN.at(mu=CENTRE)
    away = points[under] - centre
    distances = np.sqrt(((away @ DIRECTIONS) ** 2 / VARIANCES).sum(axis=1))
    radii = np.linspace(1e-6, distances.max(), 400)
    inside = [INSIDE.at(c=radius) for radius in radii]
    return [
        mean("Volume", under * top * np.prod(2 * reach), exact=1),
        mean("Mean", points[under], exact=centre),
        mean(
            "Covariance",
            away[:, :, None] * away[:, None, :],
            exact=COVARIANCE.at(U=DIRECTIONS, lam=VARIANCES),
        ),
        fit(r"The distance $\Delta$", distances, cdf=lambda c: np.interp(c, radii, inside)),
    ]
