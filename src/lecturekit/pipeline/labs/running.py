"""A lab's job: run its cells, and turn them and their outputs into the parts of a page."""

from dataclasses import replace
from pathlib import Path

from lecturekit.pipeline.labs.notebooks import Cell, for_download, read_cells
from lecturekit.pipeline.labs.pages import Lab, LabError, Part
from lecturekit.pipeline.labs.rendering import rendered
from lecturekit.pipeline.labs.shell import FIGURE, Bundle, fresh_shell
from lecturekit.pipeline.watching import scratch_folder


def run_lab(file: Path) -> Lab:
    cells = read_cells(file.read_text(encoding="utf-8-sig"))
    with scratch_folder() as folder:
        shown: list[tuple[Part, str | Bundle]] = []
        with fresh_shell(file, folder) as shell:
            for cell in cells:
                part = Part("html" if cell.is_code else "prose", cell.text, cell.line)
                shown.append((part, cell.text))
                if cell.is_code:
                    shown += [(_part(output, cell), output) for output in shell.run(cell)]
        items = [(item, part.alt) for part, item in shown if part.kind == "html"]
        html = iter(rendered(items, folder))
    parts = [replace(p, text=next(html)) if p.kind == "html" else p for p, _ in shown]
    return Lab(str(file), parts, for_download(cells))


def _part(output: Bundle, cell: Cell) -> Part:
    if markdown := output.get("text/markdown") or output.get("text/latex"):
        return Part("mathematics", markdown, cell.line)
    if not cell.alt.strip() and any(kind.startswith("image/") for kind in output):
        message = 'this cell shows a picture, so it must begin `# %% alt="What it shows"`'
        raise LabError(cell.line - 1, message)
    if FIGURE in output:
        return Part("figure", output[FIGURE], cell.line, cell.alt)
    return Part("html", "", cell.line, cell.alt)
