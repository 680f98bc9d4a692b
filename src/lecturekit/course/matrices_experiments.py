"""Matrix tools: the numbers, pictures and simulations."""

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import INK, Comparisons, figure, mean, simulation, value

from .matrices import BLOCK_DETERMINANT, WOODBURY
from .matrices_exercises import PEAK

ELECTRODES = value("matrices-electrodes", 256)
value("matrices-entries", ELECTRODES**2)
value("matrices-sources", 3)
value("matrices-peak-value", PEAK.at())


@figure(
    "schur-valley-floor",
    alt="On the left, tilted elliptical contours of a bowl, crossed by a horizontal line and by "
    "a sloping line through the lowest point of every vertical cut. On the right, the height of "
    "the bowl along each line: two parabolas, of which the one along the sloping line is much "
    "flatter.",
    caption="A bowl in two variables. With $y$ held at zero, it rises as $A x^2$. If $y$ is free "
    "to settle on the valley floor, it rises only as $S x^2$, where $S$ is the Schur complement.",
    size=(5.6, 2.9),
)
def valley(canvas: Figure) -> None:
    a, b, d = 2.0, -1.2, 1.0
    above, side = canvas.subplots(1, 2)
    x = np.linspace(-2, 2, 121)
    y = 1.4 * x[:, None]

    def height(y: np.ndarray) -> np.ndarray:
        return np.asarray(a * x**2 + 2 * b * x * y + d * y**2)

    above.contour(x, y.ravel(), height(y), [0.2, 0.8, 1.8, 3.2, 5], colors="C4", linewidths=0.7)
    for path, label in ((0 * x, "$A x^2$"), (-b / d * x, "$S x^2$")):
        above.plot(x, path)
        side.plot(x, height(path), label=label)
    above.set(xlabel="$x$", ylabel="$y$", title="from above")
    side.set(xlabel="$x$", ylabel="height", title="along each line", ylim=(0, None))
    side.legend(loc="upper center", handlelength=1.6)


SHEAR = value("jacobian-example", np.array([[2, 1], [0, 2]]))
value("jacobian-example-area", float(np.linalg.det(SHEAR)))


@figure(
    "jacobian-cells",
    alt="A square divided into sixteen cells, one of them shaded, and beside it its image under "
    "a linear map: a larger parallelogram divided into sixteen equal parallelograms, one of them "
    "shaded.",
    caption="The map with matrix ${{ value jacobian-example }}$ sends the sides of the unit "
    "square to its columns. The area of every cell is multiplied by the same number, the "
    "determinant, which is {{ value jacobian-example-area }}.",
    size=(5.6, 2.9),
)
def cells(canvas: Figure) -> None:
    panels = canvas.subplots(1, 2, sharex=True, sharey=True)
    cell = np.array([[2, 3, 3, 2], [1, 1, 2, 2]]) / 4
    for axes, matrix, name in zip(panels, (np.identity(2), SHEAR), "yx", strict=True):
        for t in np.linspace(0, 1, 5):
            for line in ([[t, t], [0, 1]], [[0, 1], [t, t]]):
                axes.plot(*(matrix @ line), color="C0", linestyle="-", linewidth=0.9)
        axes.fill(*(matrix @ cell), facecolor="C1", edgecolor=INK, linewidth=0.5)
        axes.set(xlabel=f"${name}_1$", ylabel=f"${name}_2$", aspect="equal")
        axes.set(xticks=range(4), yticks=range(4))


@simulation("matrices-darts", "A volume by throwing darts, and an inverse against simulated noise")
def darts(rng: Generator) -> list[Comparisons]:
    matrix = np.array([[2.0, 1.0, 0.5], [0.2, 2.0, 0.5], [1.5, 0.5, 1.0]])
    box = matrix.sum(axis=1)  # no entry is negative, so the image of the cube lies in this box
    origins = np.linalg.solve(matrix, (box * rng.random((400_000, 3))).T)
    hits = ((origins > 0) & (origins < 1)).all(axis=0)
    volume = BLOCK_DETERMINANT.at(
        A=matrix[:1, :1], B=matrix[:1, 1:], C=matrix[1:, :1], D=matrix[1:, 1:]
    )

    own, reach, hum = np.array([1.0, 2.0, 4.0]), np.array([[1.0], [2.0], [-1.0]]), 3.0
    noise = rng.normal(0, own**0.5, (400_000, 3)) + rng.normal(0, hum**0.5, (400_000, 1)) * reach.T
    inverse = WOODBURY.at(A=np.diag(own), U=reach, C=[[hum]], V=reach.T)
    return [
        mean("Volume of the cube's image", hits * box.prod(), exact=volume),
        mean(
            "Inverse times covariance, first row",
            (noise @ inverse[0])[:, None] * noise,
            exact=[1, 0, 0],
        ),
    ]
