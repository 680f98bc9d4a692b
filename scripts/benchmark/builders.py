"""How lecturekit and each peer is installed, given the lectures, and run."""

import json
import subprocess
import sys
import venv
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from benchmark.lectures import Lecture

Files = Iterator[tuple[str, str]]

_MATERIAL = "site_name: Lectures\ntheme: {name: material, font: false}\n"
_MATHJAX = "extra_javascript: [https://unpkg.com/mathjax@3/es5/tex-mml-chtml.js]\n"
_HOME = "# Lectures\n\nA course on distributions.\n"
_IMPORTS = "import numpy as np\nimport sympy\n"


@dataclass(frozen=True)
class Builder:
    """`page` is the pattern of the pages' sources, and `output` the folder of the site."""

    name: str
    requirements: tuple[str, ...]
    files: Callable[[Sequence[Lecture]], Files]
    command: tuple[str, ...]
    page: str
    output: str = "site"

    def programs(self, peers: Path) -> Path:
        return peers / self.name / "bin" if self.requirements else Path(sys.executable).parent

    def is_installed(self, peers: Path) -> bool:
        return (self.programs(peers) / self.command[0]).exists()

    def install(self, peers: Path) -> None:
        venv.create(peers / self.name, with_pip=True, symlinks=True)
        libraries = [*self.requirements, "numpy", "sympy", "matplotlib"]
        subprocess.run([self.programs(peers) / "pip", "install", "-q", *libraries], check=True)

    def write(self, folder: Path, pages: int) -> None:
        for name, text in self.files([Lecture(number) for number in range(pages)]):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")


def _lecturekit(lectures: Sequence[Lecture]) -> Files:
    options = "{course: course, strict: true, chapters: [lecture*]}"
    yield "mkdocs.yml", f"{_MATERIAL}plugins:\n  - search\n  - lecturekit: {options}\n"
    yield "docs/index.md", _HOME
    for each in lectures:
        name = each.name
        page = [each.prose, f"The integral is {{{{ value {name}-result }}}}."]
        module = [
            f"{_IMPORTS}from lecturekit.authoring import figure, mean, simulation, value",
            f'{each.symbolic}\nvalue("{name}-result", result)',
            f'@simulation("{name}-mean", "The mean")\ndef experiment(rng):\n'
            f'    {each.sampling}\n    return [mean("Mean", draws, exact={each.constant})]',
        ]
        page.append(f"{{{{ simulation {name}-mean }}}}")
        for count, drawing in enumerate(each.drawings):
            module.append(
                f'@figure("{name}-{count}", alt="A density", caption="A density.")\n'
                f"def drawing{count}(canvas):\n    axes = canvas.subplots()\n"
                + indent(drawing, "    ")
            )
            page.append(f"{{{{ figure {name}-{count} }}}}")
        yield f"docs/{name}.md", "\n\n".join(page) + "\n"
        yield f"course/{name}.py", "\n\n".join(module) + "\n"


def _markdown_exec(lectures: Sequence[Lecture]) -> Files:
    """Its recipe for matplotlib prints SVG. `Figure` spares it the cost of pyplot."""
    extensions = "[pymdownx.superfences, {pymdownx.arithmatex: {generic: true}}]"
    plugins = f"plugins: [search, markdown-exec]\nmarkdown_extensions: {extensions}\n"
    yield "mkdocs.yml", _MATERIAL + _MATHJAX + plugins
    yield "docs/index.md", _HOME
    for each in lectures:
        blocks = [
            ("", f'{each.symbolic}\nprint(f"The integral is ${{sympy.latex(result)}}$.")'),
            ("", f"rng = np.random.default_rng(0)\n{each.sampling}\nprint(draws.mean())"),
        ]
        blocks += [
            (
                ' html="1"',
                "import io\nfrom matplotlib.figure import Figure\ncanvas = Figure()\n"
                f"axes = canvas.subplots()\n{drawing}\n"
                'svg = io.StringIO()\ncanvas.savefig(svg, format="svg")\nprint(svg.getvalue())',
            )
            for drawing in each.drawings
        ]
        fenced = (f'```python exec="1"{more}\n{_IMPORTS}{code}\n```' for more, code in blocks)
        yield f"docs/{each.name}.md", "\n\n".join([each.prose, *fenced]) + "\n"


def _mkdocs_jupyter(lectures: Sequence[Lecture]) -> Files:
    plugins = "plugins:\n  - search\n  - mkdocs-jupyter: {execute: true, cache: true}\n"
    yield "mkdocs.yml", _MATERIAL + plugins
    yield "docs/index.md", _HOME
    yield from ((f"docs/{each.name}.ipynb", _notebook(each)) for each in lectures)


def _jupyter_book(lectures: Sequence[Lecture]) -> Files:
    yield "_config.yml", "title: Lectures\nexecute: {execute_notebooks: cache}\n"
    chapters = "".join(f"  - file: docs/{each.name}\n" for each in lectures)
    yield "_toc.yml", f"format: jb-book\nroot: docs/index\nchapters:\n{chapters}"
    yield "docs/index.md", _HOME
    yield from ((f"docs/{each.name}.ipynb", _notebook(each)) for each in lectures)


def _notebook(lecture: Lecture) -> str:
    code = [
        f"{_IMPORTS}import matplotlib.pyplot as plt\n{lecture.symbolic}\nresult",
        f"rng = np.random.default_rng(0)\n{lecture.sampling}\ndraws.mean()",
        *(f"axes = plt.figure().subplots()\n{each}\nplt.show()" for each in lecture.drawings),
    ]
    unrun = {"cell_type": "code", "execution_count": None, "outputs": []}
    cells = [{"cell_type": "markdown", "source": lecture.prose}]
    cells += [{**unrun, "source": source} for source in code]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return json.dumps(
        {
            "cells": [{**cell, "id": f"cell-{n}", "metadata": {}} for n, cell in enumerate(cells)],
            "metadata": {"kernelspec": kernel},
            "nbformat": 4,
            "nbformat_minor": 5,
        }
    )


_MKDOCS = ("mkdocs<2", "mkdocs-material")
_BUILD = ("mkdocs", "build", "--quiet")
LECTUREKIT = Builder("lecturekit", (), _lecturekit, ("lecturekit", "build", "--no-pdf"), "*.md")
PEERS = (
    Builder("markdown-exec", ("markdown-exec", *_MKDOCS), _markdown_exec, _BUILD, "*.md"),
    Builder("mkdocs-jupyter", ("mkdocs-jupyter", *_MKDOCS), _mkdocs_jupyter, _BUILD, "*.ipynb"),
    Builder(
        "jupyter-book",
        ("jupyter-book<2",),
        _jupyter_book,
        ("jupyter-book", "build", "--quiet", "."),
        "*.ipynb",
        "_build/html",
    ),
)
