"""`lecturekit build`: builds beside the site and swaps, or does nothing if nothing changed."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lecturekit.pipeline.cache import TOOLKIT, Cache, fingerprint, fingerprint_all
from lecturekit.pipeline.settings import UnusableError

if TYPE_CHECKING:
    from lecturekit.publish.plugin import Project

# These read nothing but the settings and the pages. Any other may read what we can't see.
_KNOWN_PLUGINS = {"lecturekit", "search", "material/search", "offline", "material/offline"}
_KNOWN_EXTENSIONS = {
    *("abbr", "admonition", "attr_list", "def_list", "fenced_code", "footnotes", "md_in_html"),
    *("sane_lists", "smarty", "tables", "toc", "pymdownx.details", "pymdownx.highlight"),
    *("pymdownx.inlinehilite", "pymdownx.superfences", "pymdownx.tabbed", "pymdownx.tasklist"),
}
_READS_ELSEWHERE = (b"!ENV", b"INHERIT", b"!!python")


@dataclass(frozen=True)
class Built:
    succeeded: bool
    message: str


@dataclass(frozen=True)
class _Stamp:
    """The fingerprints, by path, of all that a build read and wrote."""

    trees: dict[str, str]
    files: dict[str, str]
    summary: str

    def holds(self) -> bool:
        same_trees = (_tree(Path(path)) == seen for path, seen in self.trees.items())
        same_files = (fingerprint(Path(path)) == seen for path, seen in self.files.items())
        return all(same_files) and all(same_trees)


def build_site(
    config_file: Path, site_dir: Path | None, use_cache: bool, with_pdfs: bool, is_instructors: bool
) -> Built:
    config_file = config_file.resolve()
    cache = Cache.under(config_file.parent, use_cache)
    settings = config_file.read_bytes()
    target = str(site_dir and site_dir.resolve())
    key = (str(config_file), settings, target, _build_date(), with_pdfs, is_instructors)
    stamp = cache.get("sites", key, _Stamp)
    if stamp and stamp.holds():
        return Built(True, f"{stamp.summary}\nNothing changed.")

    from filelock import FileLock

    from lecturekit.publish.plugin import Project

    project = Project(config_file, site_dir, use_cache, is_instructors)
    site = project.site_dir
    is_known = _reads_only_known_files(project, settings)
    # Taken before the build, so that an edit made during it is seen by the next.
    trees = {str(folder): _tree(folder) for folder in _source_folders(project)}
    _refuse_foreign(site)
    site.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(_beside(site, "lock")):
        staging = _beside(site, "new")
        try:
            if failure := project.build(staging, with_pdfs):
                return Built(False, failure)
            trees[str(site)] = _tree(staging)
            _swap(staging, site)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    publication = project.plugin.publication
    printing = project.plugin.printing
    summary = "\n".join([*(printing.warnings if printing else ()), publication.report.summary()])
    if private := len(publication.private):
        fate = "shown" if is_instructors else "withheld"
        summary += f"\nPrivate solutions {fate}: {private}."
    if is_known:
        stamp = _Stamp(trees, publication.exam.course.inputs, summary)
        project.settings.cache.put("sites", key, stamp)
    return Built(True, f"{summary}\nBuilt {os.path.relpath(site)}.")


def _build_date() -> str | None:
    seconds = os.environ.get("SOURCE_DATE_EPOCH")
    if seconds is not None and not (seconds.isdecimal() and int(seconds) < 2**32):
        raise UnusableError(f"SOURCE_DATE_EPOCH must be seconds since 1970, not {seconds!r}")
    return seconds


def _source_folders(project: "Project") -> list[Path]:
    own = [project.config.docs_dir, project.config.theme.custom_dir, project.settings.course]
    own.append(project.plugin.config.pdf.fonts)
    shipped = [TOOLKIT / "publish" / "assets", TOOLKIT / "publish" / "templates"]
    return [Path(folder) for folder in (*own, *shipped) if folder]


def _reads_only_known_files(project: "Project", settings: bytes) -> bool:
    config = project.config
    return (
        set(config.plugins) <= _KNOWN_PLUGINS
        and set(config.markdown_extensions) <= _KNOWN_EXTENSIONS
        and not any(marker in settings for marker in _READS_ELSEWHERE)
    )


def _tree(folder: Path) -> str:
    """Follows links to folders, as MkDocs does."""
    files = [
        Path(parent, name)
        for parent, _, names in os.walk(folder, followlinks=True)
        if Path(parent).name != "__pycache__"
        for name in names
    ]
    return fingerprint_all(files, folder)


def _refuse_foreign(site: Path) -> None:
    if not site.exists() or not any(not path.name.startswith(".") for path in site.iterdir()):
        return
    page = site / "404.html"
    if not (page.is_file() and b'name="generator" content="mkdocs-' in page.read_bytes()):
        is_ours = (site / "verification.json").is_file() and (site / "assets/lecturekit").is_dir()
        if not is_ours:
            raise UnusableError(f"{site} holds files and is not a built site; it was left alone")


def _beside(site: Path, suffix: str) -> Path:
    return site.with_name(f".{site.name}.{suffix}")


def _swap(staging: Path, site: Path) -> None:
    old = _beside(site, "old")
    if old.exists():  # a build was killed in the middle of its swap
        site.mkdir(exist_ok=True)
        _retire(old, site)
    if site.exists():
        site.rename(old)
    staging.rename(site)
    if old.exists():
        _retire(old, site)


def _retire(old: Path, site: Path) -> None:
    """Like MkDocs, keep hidden entries: the folder may be a checkout of the hosting branch."""
    for hidden in old.glob(".*"):
        if not (site / hidden.name).exists():
            hidden.rename(site / hidden.name)
    shutil.rmtree(old)
