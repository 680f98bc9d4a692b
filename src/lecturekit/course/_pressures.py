"""The invented population of blood pressures that three chapters share."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit.distributions import MultivariateGaussian

# Systolic, then diastolic, in mmHg.
CENTRE = np.array([120, 80])
DIRECTIONS = np.array([[0.8, -0.6], [0.6, 0.8]])
VARIANCES = np.array([225, 25])
SPREAD = DIRECTIONS @ np.diag(VARIANCES) @ DIRECTIONS.T
PRESSURES = MultivariateGaussian(CENTRE, SPREAD)


def ellipse(centre: ArrayLike, covariance: ArrayLike, radius: float = 1) -> NDArray[np.float64]:
    """The points at this Mahalanobis distance from the centre, as two rows."""
    angle = np.linspace(0, 2 * np.pi, 121)
    circle = radius * np.array([np.cos(angle), np.sin(angle)])
    root = np.linalg.cholesky(np.asarray(covariance, dtype=float))
    return np.asarray(np.reshape(centre, (2, 1)) + root @ circle, dtype=float)
