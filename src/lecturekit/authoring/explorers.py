"""Explorers: pictures of densities that follow sliders. Here they are declared, not yet made."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from lecturekit.authoring.declaring import Declaration, declare, named, required
from lecturekit.authoring.derivations import Step, step
from lecturekit.authoring.locating import Written, written
from lecturekit.distributions.base import Distribution, is_family

# The explorer that every family has is named as `Gamma-explorer`.
OF_FAMILY = "-explorer"


@dataclass(frozen=True)
class Slider:
    symbol: str
    meaning: str
    low: float
    high: float
    start: float


@dataclass(frozen=True)
class Explorer(Declaration):
    """`claims` tie the densities that are drawn to each other, and are checked like any step."""

    alt: Written
    caption: Written
    given: Written
    claims: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Control:
    """A slider as the page shows it. `key` names it in a link."""

    key: str
    slider: Slider
    is_whole: bool


@dataclass(frozen=True)
class Curve:
    """One density of a picture. `script` is a JavaScript object, and `call` is LaTeX."""

    role: str
    label: str
    call: str
    script: str


@dataclass(frozen=True)
class Model:
    """What an explorer's job makes. `axes` are the LaTeX of the variables' entries."""

    view: str
    controls: tuple[Control, ...]
    curves: tuple[Curve, ...]
    axes: tuple[str, ...]
    can_draw: bool
    log_scale: bool = False


def slider(symbol: str, meaning: str, low: float, high: float, *, start: float) -> Slider:
    """A control for `symbol`, which is LaTeX. `meaning` is a word or two to stand beside it."""
    if not (low <= start <= high and low < high and math.isfinite(high - low)):
        raise ValueError(
            f"the slider of {symbol} needs a finite range that holds its start, "
            f"not {low} to {high} with start={start}"
        )
    return Slider(symbol, meaning, float(low), float(high), float(start))


def explorer(
    name: str,
    family: type[Distribution],
    *,
    alt: str,
    caption: str,
    sliders: Sequence[Slider] = (),
    beside: str = "",
    log_scale: bool = False,
) -> None:
    """Declare an explorer of a family. `sliders` replace those that its conditions suggest.

    `beside` is a second density of one variable to compare with, in the sliders' symbols.
    """
    from lecturekit.authoring.explorer_models import family_model

    if not is_family(family):
        raise TypeError(f"an explorer takes the class of a family, such as Gamma, not {family!r}")
    given = f"{family.density.conditions}\n{family.density.support}"
    _declare(
        name, alt, caption, given, (), partial(family_model, family, sliders, beside, log_scale)
    )


def conditioning(
    name: str,
    *,
    given: str,
    joint: str,
    conditional: str,
    marginal: str,
    sliders: Sequence[Slider],
    alt: str,
    caption: str,
) -> None:
    """Declare a movable slice through a density of two variables, beside the marginal.

    `conditional` and `marginal` are densities of the first variable. The second has a slider.
    """
    from lecturekit.authoring.explorer_models import laws_model, variables_of

    free, *held = variables_of(joint, given)
    if len(held) != 1:
        raise ValueError(f"joint must be the density of a column of two symbols, not {joint}")
    claims = (
        step(rf"{conditional} \propto {joint}", "The slice, scaled to area one.", varying=free),
        step(rf"{marginal} = \int_{{-\infty}}^{{\infty}} {joint} \, d{held[0]}", "The marginal."),
    )
    laws = {"conditional": conditional, "marginal": marginal, "joint": joint}
    _declare(name, alt, caption, given, claims, partial(laws_model, "slice", laws, given, sliders))


def updating(
    name: str,
    *,
    given: str,
    prior: str,
    likelihood: str,
    posterior: str,
    sliders: Sequence[Slider],
    alt: str,
    caption: str,
) -> None:
    """Declare a prior that turns into a posterior. Every symbol but the unknown has a slider."""
    from lecturekit.authoring.explorer_models import laws_model, variables_of

    claim = step(
        rf"{posterior} \propto {likelihood} \, {prior}",
        "Posterior, likelihood and prior.",
        varying=variables_of(prior, given)[0],
    )
    laws = {"posterior": posterior, "prior": prior, "likelihood": likelihood}
    _declare(
        name, alt, caption, given, (claim,), partial(laws_model, "update", laws, given, sliders)
    )


def family_explorer(family: str, title: str, file: str, line: int) -> Explorer:
    """What `{{ explorer Gamma }}` shows, located at that directive."""
    alt = f"The {title} distribution, for the values of its parameters that are printed below it."
    texts = (family + OF_FAMILY, alt, f"The {title} distribution.", "")
    name, alt_text, caption, given = (Written(text, file, line) for text in texts)
    return Explorer(name, alt_text, caption, given)


def _declare(
    name: str,
    alt: str,
    caption: str,
    given: str,
    claims: tuple[Step, ...],
    job: Callable[[], Model],
) -> None:
    texts = required(alt, "alt"), required(caption, "a caption"), written(given)
    declare(Explorer(named(name), *texts, claims), job)
