"""Seeded simulations that test a result, with limits that a right result all but never crosses."""

import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from lecturekit.authoring.declaring import Declaration, declare, named, required
from lecturekit.authoring.locating import Written, written

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import ArrayLike

# A course of up to 10,000 comparisons then fails by chance less than once in a million builds.
FALSE_ALARM = 1e-10
# A normal estimate strays this many standard errors with probability 2.6e-12. Skewness g of the
# estimate multiplies that by about cosh(7**3 g / 6), which is below 10 for the g that we allow.
STANDARD_ERRORS = 7
MOST_SKEWNESS = 0.05
FEWEST_DRAWS = 10_000


@dataclass(frozen=True)
class Comparison:
    """For a `fit`, `estimate` is the largest gap between two distribution functions."""

    kind: Literal["mean", "fit"]
    label: Written
    entry: tuple[int, ...]
    draws: int
    estimate: float
    exact: float
    standard_error: float
    limit: float

    @property
    def agrees(self) -> bool:
        return abs(self.estimate - self.exact) <= self.limit


@dataclass(frozen=True)
class Simulation(Declaration):
    title: Written
    given: Written


# What `mean` and `fit` return: one comparison, or one for each entry of a vector or a matrix.
Comparisons = list[Comparison]
Experiment = Callable[["Generator"], Sequence[Comparisons]]


def simulation(name: str, title: str, *, given: str = "") -> Callable[[Experiment], Experiment]:
    """Declare a function that takes a seeded generator and returns a list of `mean` and `fit`."""
    declaration = Simulation(named(name), required(title, "a title"), written(given))

    def register(experiment: Experiment) -> Experiment:
        declare(declaration, experiment)
        return experiment

    return register


def mean(label: str, draws: "ArrayLike", *, exact: "ArrayLike") -> Comparisons:
    """Compare the average along the first axis of `draws` with `exact`, entry by entry.

    A variance is the mean of squared deviations, and a probability the mean of an indicator.
    """
    import numpy as np

    sample, target, located = _sample(draws), np.asarray(exact, dtype=float), written(label)
    if target.shape != sample.shape[1:]:
        raise ValueError(f"exact has shape {target.shape}, but one draw has {sample.shape[1:]}")
    if not np.isfinite(target).all():
        raise ValueError(f"exact is {exact!r}; where a moment does not exist, use fit()")
    comparisons = []
    for entry in np.ndindex(target.shape):
        column, count = sample[(slice(None), *entry)], len(sample)
        estimate, spread = float(column.mean()), float(column.std(ddof=1))
        rounding = 1e-12 * abs(estimate)  # all that a constant column can differ by
        if spread > rounding:
            scores = (column - estimate) / spread
            skewness = float((scores * scores * scores).mean()) / math.sqrt(count)  # ** is slow
            if abs(skewness) > MOST_SKEWNESS:
                raise ValueError(
                    f"the draws of {label} are too skewed for a standard error to be trusted; "
                    "take more of them, or use fit()"
                )
        error = spread / math.sqrt(count)
        limit = STANDARD_ERRORS * error + rounding
        wanted = float(target[entry])
        comparisons.append(
            Comparison("mean", located, entry, count, estimate, wanted, error, limit)
        )
    return comparisons


def fit(label: str, draws: "ArrayLike", *, cdf: Callable[[Any], Any]) -> Comparisons:
    """Compare the draws with a distribution function, continuous or discrete.

    The limit is the Dvoretzky–Kiefer–Wolfowitz bound, which holds however heavy the tails are.
    """
    import numpy as np

    sample = _sample(draws)
    if sample.ndim != 1:
        raise ValueError(f"fit takes draws of one number, not of shape {sample.shape[1:]}")
    points, counts = np.unique(sample, return_counts=True)
    reached = np.cumsum(counts)
    at = reached / len(sample) - cdf(points)
    just_below = (reached - counts) / len(sample) - cdf(np.nextafter(points, -np.inf))
    gap = float(np.abs([at, just_below]).max())
    if math.isnan(gap):
        raise ValueError("cdf returned nan")
    limit = math.sqrt(math.log(2 / FALSE_ALARM) / (2 * len(sample)))
    return [Comparison("fit", written(label), (), len(sample), gap, 0.0, 0.0, limit)]


def run(name: str, experiment: Experiment) -> list[Comparison]:
    """Run an experiment, seeded by its name."""
    import numpy as np

    outcome = experiment(np.random.default_rng(zlib.crc32(name.encode())))
    if not outcome or not all(isinstance(group, list) and group for group in outcome):
        raise TypeError("a simulation returns a list of one or more mean(...) and fit(...)")
    return [comparison for group in outcome for comparison in group]


def _sample(draws: "ArrayLike") -> Any:
    import numpy as np

    sample = np.atleast_1d(np.asarray(draws, dtype=float))
    if len(sample) < FEWEST_DRAWS:
        raise ValueError(f"a comparison needs {FEWEST_DRAWS} draws or more, not {len(sample)}")
    if not np.isfinite(sample).all():
        raise ValueError("some draws are infinite or nan")
    return sample
