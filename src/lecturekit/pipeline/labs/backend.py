"""pyplot's backend while a lab runs. As in Jupyter, showing a figure makes it a cell's output."""

# mypy: allow-untyped-calls

from IPython.display import display
from matplotlib import pyplot
from matplotlib.backends.backend_svg import FigureCanvasSVG

FigureCanvas = FigureCanvasSVG


def show(*, block: bool | None = None) -> None:
    for number in pyplot.get_fignums():
        display(pyplot.figure(number))
    pyplot.close("all")
