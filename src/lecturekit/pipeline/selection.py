"""From the paths given to `lecturekit check` to an examination of what they hold."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from lecturekit.authoring.errata import Erratum
from lecturekit.notation.scanner import scan_bytes
from lecturekit.pipeline.cache import Cache
from lecturekit.pipeline.errors import UnusableError
from lecturekit.pipeline.examination import Examination, examine_pages, examine_project
from lecturekit.pipeline.jobs import short_path
from lecturekit.pipeline.progress import Progress
from lecturekit.pipeline.settings import Settings

_MARKDOWN = (".md", ".markdown", ".qmd", ".rmd", ".myst", ".ipynb")


def standing_alone(paths: Sequence[Path], use_cache: bool, progress: Progress) -> Examination:
    if module := next((path for path in paths if path.suffix == ".py"), None):
        raise UnusableError(f"{module} is Python, and a course is run only with -f mkdocs.yml")
    files = {path.resolve(): path for path in _markdown_files(paths)}
    pages = [scan_bytes(path.read_bytes(), str(path)) for path in files.values()]
    cache = Cache.under(Path.cwd(), use_cache)
    return examine_pages(pages, Settings(Path.cwd(), cache, progress=progress))


def within_project(paths: Sequence[Path], settings: Settings, site: Sequence[Path]) -> Examination:
    """Names may lead anywhere, so all is examined. What only other pages show is not reported."""
    root = settings.root
    for module in (path.resolve() for path in paths if path.suffix == ".py"):
        if module.parent != settings.course and module not in settings.labs:
            raise UnusableError(f"{module} is no lab, and is not in the folder of the course")
    chosen = {short_path(path.resolve(), root) for path in _markdown_files(paths)}
    others = {short_path(path.resolve(), root) for path in site} - chosen
    files = sorted(chosen | others)
    exam = examine_project([scan_bytes((root / f).read_bytes(), f) for f in files], settings)
    left_out = others | (_modules_shown(exam, others) - _modules_shown(exam, chosen))
    left_out |= {short_path(lab, root) for lab in settings.labs}
    named = [path.resolve() for path in paths]
    left_out -= {f for f in left_out if any((root / f).resolve().is_relative_to(p) for p in named)}
    exam.report = exam.report.where(lambda file, _: file not in left_out)
    return exam


def _modules_shown(exam: Examination, files: set[str]) -> set[str]:
    calls = [call for file in files for call in exam.passages[file].calls]
    names = {call.name for call in calls if call.word != "ref"}
    if any(call.word == "errata" for call in calls):
        names |= set(exam.course.every(Erratum))
    return {item.name.file for name, item in exam.course.declarations.items() if name in names}


def _markdown_files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir() and path.suffix != ".py":
            yield path
        for folder, subfolders, names in os.walk(path):
            subfolders[:] = sorted(s for s in subfolders if s[0] != "." and s != "node_modules")
            yield from (
                Path(folder, name) for name in sorted(names) if name.lower().endswith(_MARKDOWN)
            )
