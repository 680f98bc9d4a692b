"""`lecturekit build`: builds beside the site and swaps, or does nothing if nothing changed."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from lecturekit.pipeline.cache import Cache
from lecturekit.pipeline.errors import UnusableError
from lecturekit.pipeline.fingerprints import (
    files_in,
    fingerprint,
    times_of,
    tree_fingerprint,
)
from lecturekit.pipeline.inputs import Inputs, state_of
from lecturekit.pipeline.progress import Progress
from lecturekit.publish import swapping

if TYPE_CHECKING:
    from lecturekit.publish.plugin import Project

_HIDDEN = re.compile(r"\.")


@dataclass(frozen=True)
class Request:
    """What the command line asks for."""

    config_file: Path
    site_dir: Path | None = None
    use_cache: bool = True
    with_pdfs: bool = True
    is_instructors: bool = False


@dataclass(frozen=True)
class Built:
    """`log` holds the warnings of MkDocs."""

    succeeded: bool
    message: str
    log: list[str]


@dataclass(frozen=True)
class _Receipt:
    """The fingerprints of all that a build read and wrote. `outputs` are paths in the site."""

    folders: dict[str, str]
    inputs: Inputs
    site: str
    outputs: dict[str, str]
    summary: str
    log: list[str]

    def holds(self) -> bool:
        return (
            not swapping.is_unfinished(Path(self.site))
            and all(tree_fingerprint(Path(path)) == seen for path, seen in self.folders.items())
            and all(state_of(name) == seen for name, seen in self.inputs.items())
            and _outputs(Path(self.site), self.outputs) == self.outputs
        )


def build_site(request: Request, progress: Progress) -> Built:
    request = replace(
        request,
        config_file=request.config_file.resolve(),
        site_dir=request.site_dir and request.site_dir.resolve(),
    )
    if skipped := _skipped(request):
        return skipped

    from filelock import FileLock

    from lecturekit.publish.plugin import Project

    project = Project(
        request.config_file, request.site_dir, request.use_cache, request.is_instructors
    )
    site = project.site_dir
    swapping.refuse_foreign(site)
    site.parent.mkdir(parents=True, exist_ok=True)
    progress.report("Waiting for another build of this site")
    with FileLock(swapping.beside(site, "lock")):
        if skipped := _skipped(request):  # another build has done it meanwhile
            return skipped
        if project.written == request.config_file.read_bytes():
            with swapping.staging_beside(site) as staging:
                return _build(request, project, staging, progress)
    return build_site(request, progress)  # the settings were saved meanwhile


def _skipped(request: Request) -> Built | None:
    cache = Cache.under(request.config_file.parent, request.use_cache)
    stamp = request.config_file.read_bytes(), _build_date()
    receipt = cache.get("sites", repr(request), _Receipt, stamp)
    if receipt and receipt.holds():
        return Built(True, f"{receipt.summary}\nNothing changed.", receipt.log)
    return None


def _build(request: Request, project: "Project", staging: Path, progress: Progress) -> Built:
    site, cache = project.site_dir, project.settings.cache
    progress.report("Reading the pages")
    times = times_of(project.source_folders)
    folders = {str(folder): tree_fingerprint(folder) for folder in project.source_folders}
    if failure := project.build(staging, request.with_pdfs, progress):
        return Built(False, failure, project.log)
    inputs = project.plugin.publication.exam.course.inputs
    outputs = _outputs(staging, set(files_in(staging)))
    receipt = _Receipt(folders, inputs, str(site), outputs, _summary(project), project.log)
    swapping.refuse_foreign(site)
    swapping.swap(staging, site, cache.get("hidden", str(site), list[str]) or ())
    cache.put("hidden", str(site), [name for name in outputs if _HIDDEN.match(name)])
    project.keep_pages()
    # A file that was saved during the build may have been read in either state.
    if project.reads_only_known_files and times == times_of(project.source_folders):
        cache.put("sites", repr(request), receipt, (project.written, _build_date()))
    cache.prune()
    return Built(True, f"{receipt.summary}\nBuilt {os.path.relpath(site)}.", project.log)


def _build_date() -> str | None:
    seconds = os.environ.get("SOURCE_DATE_EPOCH")
    if seconds is not None and not (seconds.isdecimal() and int(seconds) < 2**32):
        raise UnusableError(f"SOURCE_DATE_EPOCH must be seconds since 1970, not {seconds!r}")
    return seconds


def _outputs(site: Path, built: Collection[str]) -> dict[str, str]:
    """Hidden entries, such as .git, count only if the build made them."""
    names = {*files_in(site, but=_HIDDEN), *built}
    return {name: fingerprint(site / name) for name in names}


def _summary(project: "Project") -> str:
    publication = project.plugin.publication
    lines = [*project.warnings, publication.report.summary()]
    if private := len(publication.private):
        fate = "shown" if project.is_instructors else "withheld"
        lines.append(f"Private solutions {fate}: {private}.")
    return "\n".join(lines)
