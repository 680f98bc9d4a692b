"""Figures, drawn by matplotlib in one style that reads in light, dark and greyscale."""

import io
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lecturekit.authoring.declaring import Declaration, declare, named, required
from lecturekit.authoring.locating import Written, written

if TYPE_CHECKING:
    import matplotlib.figure

# The site swaps these exact colours for those of its theme. On paper they stand as they are.
INK, PAPER = "#1b1c1d", "#fffffe"
PALETTE = ("#17538f", "#c2571a", "#2c7a57", "#8b4a9c", "#77787b")
# Each colour has its own dashes, which tell the curves apart in greyscale.
_DASHES = ("-", (0, (5, 1.6)), (0, (1.2, 1.4)), (0, (6, 1.5, 1.2, 1.5)), (0, (2.6, 2.6)))
_SIZE = (5.6, 3.1)  # inches
_STYLE = {
    **dict.fromkeys(["text.color", "axes.edgecolor", "axes.labelcolor", "grid.color"], INK),
    **dict.fromkeys(["xtick.color", "ytick.color", "patch.edgecolor", "hatch.color"], INK),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "legend.frameon"], False),
    **dict.fromkeys(["figure.facecolor", "axes.facecolor"], "none"),
    "axes.linewidth": 0.7,
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
    "font.family": "STIXGeneral",
    "font.size": 12,
    "grid.alpha": 0.15,
    "image.cmap": "cividis",
    "legend.handlelength": 2.6,
    "lines.linewidth": 1.7,
    "mathtext.fontset": "cm",
}


@dataclass(frozen=True)
class Figure(Declaration):
    alt: Written
    caption: Written
    given: Written
    size: tuple[float, float]


Drawing = Callable[["matplotlib.figure.Figure"], None]


def figure(
    name: str, *, alt: str, caption: str, given: str = "", size: tuple[float, float] = _SIZE
) -> Callable[[Drawing], Drawing]:
    """Declare a function that draws on a matplotlib `Figure` of `size` inches.

    `alt` tells a reader who cannot see the figure what it shows. The colours `"C0"` to `"C4"`,
    `INK` and `PAPER` follow the site's theme. `given` declares the symbols of the caption.
    """
    declaration = Figure(
        named(name), required(alt, "alt"), required(caption, "a caption"), written(given), size
    )

    def register(drawing: Drawing) -> Drawing:
        declare(declaration, drawing)
        return drawing

    return register


def draw(declaration: Figure, drawing: Drawing) -> str:
    import matplotlib.figure

    with styled(declaration.name.text):
        canvas = matplotlib.figure.Figure(figsize=declaration.size)
        drawing(canvas)
        if not canvas.axes:
            raise ValueError("nothing was drawn on the figure that the function was given")
        return as_svg(canvas)


def styled(name: str) -> AbstractContextManager[None]:
    """Within this, matplotlib draws in our style, and its SVG is the same bytes on every run."""
    import matplotlib.style
    from cycler import cycler

    style: dict[str, Any] = {
        **_STYLE,
        "axes.prop_cycle": cycler(color=PALETTE, linestyle=_DASHES),
        "figure.figsize": _SIZE,
        "svg.hashsalt": name,
    }
    return matplotlib.style.context(style, after_reset=True)


def as_svg(canvas: "matplotlib.figure.Figure") -> str:
    """`savefig` would draw the figure twice."""
    from matplotlib.backends.backend_svg import FigureCanvasSVG

    svg, unsaid = io.StringIO(), dict.fromkeys(["Date", "Creator", "Format", "Type"])
    FigureCanvasSVG(canvas).print_svg(svg, metadata=unsaid)  # type: ignore[no-untyped-call]
    return svg.getvalue()
