"""Puts a new site in the place of the old, so that the folder holds a whole one at every moment."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lecturekit.pipeline.errors import UnusableError

_NEW, _OLD = "lecturekit-new", "lecturekit-old"
_AT_FDCWD = -100
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, and RENAME_SWAP on macOS


def beside(site: Path, suffix: str) -> Path:
    return site.with_name(f".{site.name}.{suffix}")


def is_unfinished(site: Path) -> bool:
    """Whether a build has left something beside the site, or is at work there."""
    return beside(site, _NEW).exists() or beside(site, _OLD).exists()


def refuse_foreign(site: Path) -> None:
    """Hidden entries don't count, since they are kept."""
    if not site.exists() or all(path.name.startswith(".") for path in site.iterdir()):
        return
    page = site / "404.html"
    if not (page.is_file() and b'name="generator" content="mkdocs-' in page.read_bytes()):
        is_ours = (site / "verification.json").is_file() and (site / "assets/lecturekit").is_dir()
        if not is_ours:
            raise UnusableError(f"{site} holds files and is not a built site; it was left alone")


@contextmanager
def staging_beside(site: Path) -> Iterator[Path]:
    """Where to build. Whatever a killed build left is cleared away first."""
    staging = beside(site, _NEW)
    shutil.rmtree(staging, ignore_errors=True)
    _retire(site)
    try:
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        _retire(site)


def swap(staging: Path, site: Path, built_before: Iterable[str]) -> None:
    """The old site stays beside the new until the `staging_beside` block ends.

    Its hidden entries are then moved over, but for those that were `built_before`.
    """
    old = beside(site, _OLD)
    if not site.exists():
        staging.rename(site)
        return
    shutil.copymode(site, staging)
    staging.rename(old)  # under that name its hidden entries are safe, whichever site it holds
    if not _exchange(old, site):
        old.rename(staging)
        site.rename(old)
        staging.rename(site)
    for name in built_before:
        with suppress(OSError):  # a folder that holds more is not removed
            (old / name).unlink()
            os.removedirs((old / name).parent)


def _exchange(first: Path, second: Path) -> bool:
    """In one step, where the system and the file system can."""
    import ctypes

    names = os.fsencode(first), os.fsencode(second)
    if sys.platform != "win32":
        system = ctypes.CDLL(None)
        if hasattr(system, "renameat2"):
            return not system.renameat2(_AT_FDCWD, names[0], _AT_FDCWD, names[1], _EXCHANGE)
        if hasattr(system, "renamex_np"):
            return not system.renamex_np(*names, _EXCHANGE)
    return False


def _retire(site: Path) -> None:
    """Like MkDocs, keep hidden entries: the folder may be a checkout of the hosting branch."""
    old = beside(site, _OLD)
    if old.exists() and not site.exists():  # a swap in two steps was cut short
        old.rename(site)
    elif old.exists():
        for hidden in old.glob(".*"):
            _move_missing(hidden, site / hidden.name)
        shutil.rmtree(old)


def _move_missing(source: Path, target: Path) -> None:
    if not os.path.lexists(target):
        source.rename(target)
    elif source.is_dir() and not source.is_symlink() and target.is_dir():
        for child in source.iterdir():
            _move_missing(child, target / child.name)
