"""Runs Typst on the source of a volume. A worker does this, so that Ctrl-C need not wait."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from lecturekit.pipeline.fingerprints import fingerprint, tree_fingerprint
from lecturekit.publish.katex import ASSETS

if TYPE_CHECKING:
    import typst

_TEMPLATES = ASSETS.parent / "templates" / "pdf"
_MARKS = ASSETS / "marks.css"
_MARK_SHAPE = re.compile(r'\.lk-mark--(\w+) \{\s*--lk-shape: url\("data:image/svg\+xml,([^"]+)"')
# See `report` in the templates.
_REPORT = re.compile(r"unknown font family: lecturekit ([\w ]+)")
_NO_GLYPH = re.compile(
    r'^error: .* the text `"([^\x00-\x7f]+).*could not be displayed', re.MULTILINE
)
_LARGE = 2_000_000  # bytes of PDF
# They hold the symbols that Typst's own fonts lack. The system's would differ between machines.
_SPARE_FONTS = ("DejaVuSans.ttf", "STIXGeneral.ttf")


@dataclass(frozen=True)
class Printed:
    """`misfits` are the names of what did not fit."""

    pdf: bytes
    misfits: list[str]
    warnings: list[str]
    unknown_characters: list[str]


class RefusedError(Exception):
    """Typst made no PDF, for this reason."""


def templates_version(fonts: Path | None) -> tuple[str, ...]:
    """Stands for all but its source that goes into a PDF."""
    return (
        tree_fingerprint(_TEMPLATES),
        fingerprint(_MARKS),
        tree_fingerprint(fonts) if fonts else "",
    )


def compile_source(source: str, folder: Path, fonts: Path | None) -> Printed:
    """The source's images are in `folder`."""
    return _compiler(folder, fonts).print(source)


@lru_cache(maxsize=1)
def _compiler(folder: Path, fonts: Path | None) -> "_Compiler":
    return _Compiler(folder, fonts)


class _Compiler:
    def __init__(self, folder: Path, fonts: Path | None) -> None:
        self._folder, self._own_fonts = folder, fonts

    def print(self, source: str) -> Printed:
        printed = self._compile(source)
        if len(printed.pdf) > _LARGE:
            self._free_memory()
        return printed

    def _free_memory(self) -> None:
        """Typst forgets a document's layout only after ten more, which would come on top of it."""
        import typst

        for _ in range(11):
            typst.Compiler(b"", root=self._folder, font_paths=self._fonts).compile(format="svg")

    def _compile(self, source: str, unknown: Sequence[str] = ()) -> Printed:
        import typst

        main = self._folder / "main.typ"
        main.write_text(source, encoding="utf-8")
        compiler = typst.Compiler(main, root=self._folder, font_paths=self._fonts)
        try:
            pdf, warnings = compiler.compile_with_warnings(format="pdf", pdf_standards="ua-1")
        except typst.TypstError as error:
            lacking = sorted(
                {c for c in "".join(_NO_GLYPH.findall(error.diagnostic)) if c in source}
            )
            if not lacking or unknown:
                raise RefusedError(error.message) from error
            return self._compile(source.translate(dict.fromkeys(map(ord, lacking), "□")), lacking)
        assert isinstance(pdf, bytes)
        reports = {each.message: _REPORT.match(each.message) for each in warnings}
        misfits = sorted(found[1] for found in reports.values() if found)
        others = sorted(message for message, found in reports.items() if not found)
        return Printed(pdf, misfits, others, list(unknown))

    @cached_property
    def _fonts(self) -> "typst.Fonts":
        """The first use also furnishes the folder with the templates and the marks."""
        import typst

        shutil.copytree(_TEMPLATES, self._folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        for kind, shape in _MARK_SHAPE.findall(_MARKS.read_text(encoding="utf-8")):
            (self._folder / f"{kind}.svg").write_text(unquote(shape), encoding="utf-8")
        matplotlib = find_spec("matplotlib")  # importing it would take longer than a chapter
        assert matplotlib and matplotlib.origin
        for name in _SPARE_FONTS:
            shutil.copy(Path(matplotlib.origin).parent / "mpl-data/fonts/ttf" / name, self._folder)
        folders = [self._folder, *filter(None, [self._own_fonts])]
        return typst.Fonts(include_system_fonts=False, font_paths=folders)
