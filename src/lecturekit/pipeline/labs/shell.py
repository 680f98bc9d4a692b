"""Runs cells in this process, where the files that they read can be watched.

A kernel would be another process, would take a second to start, and would name no file or line.
"""

# mypy: allow-untyped-calls

import ast
import contextlib
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from matplotlib import pyplot
from matplotlib.figure import Figure
from traitlets.config import Config

from lecturekit.authoring import figures
from lecturekit.authoring.derivations import Derivation
from lecturekit.pipeline.labs import backend
from lecturekit.pipeline.labs.notebooks import Cell

# An output, by media type. Beside Jupyter's, there are printed text and a figure in our style.
Bundle = dict[str, Any]
PRINTED, FIGURE = "text/x-printed", "image/x-lecturekit"


class _Compiler(CachingCompiler):
    """Compiles a cell as the lines of the lab's file that it is."""

    file, line = "", 1

    def cache(self, *_: Any, **__: Any) -> str:
        return self.file

    def ast_parse(self, source: str, filename: str = "", symbol: str = "exec") -> ast.AST:
        padded = "\n" * (self.line - 1) + source
        tree: ast.AST = super().ast_parse(padded, self.file, symbol)
        return tree


class _Publisher(DisplayPublisher):
    def publish(self, data: Bundle, *_: Any, **__: Any) -> None:
        Shell.instance().outputs.append(data)

    def clear_output(self, wait: bool = False) -> None:
        Shell.instance().outputs.clear()


class _LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Bundle, md_dict: Any = None) -> None:
        Shell.instance().outputs.append(format_dict)


class _Printed(io.TextIOBase):
    def write(self, text: str) -> int:
        outputs = Shell.instance().outputs
        if outputs and PRINTED in outputs[-1]:
            outputs[-1][PRINTED] += text
        elif text:
            outputs.append({PRINTED: text})
        return len(text)


class Shell(InteractiveShell):
    compile: _Compiler
    outputs: list[Bundle]
    errors: list[BaseException]

    def run(self, cell: Cell) -> list[Bundle]:
        """The cell's outputs. What it raises is raised here, even from a value's display."""
        self.outputs, self.errors = [], []
        blank_lines = cell.text[: -len(cell.text.lstrip())].count("\n")  # IPython drops them
        self.compile.line = cell.line + blank_lines
        with contextlib.redirect_stdout(_Printed()):
            self.run_cell(cell.text).raise_error()
            backend.show()
        if self.errors:
            raise self.errors[0]
        return self.outputs

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        if error := (exc_tuple or sys.exc_info())[1]:
            self.errors.append(error)

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    def enable_matplotlib(self, gui: str | None = None) -> tuple[str, str]:
        """`%matplotlib inline` asks for what is so already."""
        return "inline", "inline"


@contextlib.contextmanager
def fresh_shell(lab: Path, scratch: Path) -> Iterator[Shell]:
    """A shell in the lab's folder. The worker's next job finds its settings as they were."""
    with contextlib.ExitStack() as undo:
        undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
        sys.path.insert(0, str(lab.parent))
        undo.enter_context(contextlib.chdir(lab.parent))
        undo.enter_context(figures.styled(lab.stem))
        pyplot.switch_backend(f"module://{backend.__name__}")
        undo.callback(pyplot.close, "all")
        shell = Shell.instance(
            config=Config({"HistoryManager": {"enabled": False}}),
            ipython_dir=str(scratch),
            compiler_class=_Compiler,
            display_pub_class=_Publisher,
            displayhook_class=_LastValue,
        )
        undo.callback(Shell.clear_instance)
        shell.compile.file = str(lab)
        assert shell.display_formatter
        formatter = shell.display_formatter.mimebundle_formatter
        formatter.for_type(Figure, _as_figure)
        formatter.for_type(Derivation, _as_directive)
        yield shell


def _as_figure(canvas: Figure) -> Bundle:
    pyplot.close(canvas)  # or the end of the cell would show it again
    return {FIGURE: figures.as_svg(canvas)}


def _as_directive(derivation: Derivation) -> Bundle:
    """On the site a derivation has its marks, as in a chapter."""
    return {"text/markdown": f"{{{{ derivation {derivation.name.text} }}}}"}
