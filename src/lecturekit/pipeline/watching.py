"""Notes which of the author's files a job reads, so that its result is kept only while they last.

This runs in workers only: an audit hook can never be removed from a process.
"""

import importlib.machinery
import linecache
import os
import site
import sys
import sysconfig
import tempfile
import types
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from lecturekit.pipeline.cache import BUNDLED_COURSE, TOOLKIT, fingerprint

# The versions of Python, the libraries and the toolkit are in every key already.
_VERSIONED = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    str(TOOLKIT),
)
_SYSTEM = ("/dev", "/proc", "/sys")
# The record of the running job. It is empty between jobs, and while the hook itself reads.
_recording: list[dict[str, str]] = []


def is_local(file: str) -> bool:
    path = Path(file).resolve()
    foreign = any(path.is_relative_to(folder) for folder in _foreign_folders())
    return path.is_relative_to(BUNDLED_COURSE) or not foreign


@contextmanager
def watching() -> Iterator[dict[str, str]]:
    """Yield the fingerprint of each local file read so far, by path."""
    _install()
    linecache.clearcache()
    loaded = set(sys.modules)
    inputs: dict[str, str] = {}
    _recording.append(inputs)
    try:
        yield inputs
    finally:
        _recording.clear()
        # The next job must import these again, or it would not be seen to read them.
        for name in set(sys.modules) - loaded:
            if isinstance(
                getattr(sys.modules[name], "__dict__", {}).get("__loader__"), _FromSource
            ):
                del sys.modules[name]
                parent, _, child = name.rpartition(".")
                getattr(sys.modules.get(parent), "__dict__", {}).pop(child, None)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder. What the running job reads there is no input."""
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(scratch)
    inputs = _recording[-1]
    for path in [path for path in inputs if Path(path).is_relative_to(scratch)]:
        del inputs[path]


@cache
def _foreign_folders() -> list[Path]:
    return [Path(folder).resolve() for folder in (*_VERSIONED, *_SYSTEM)]


@cache
def _install() -> None:
    sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), _LocalFinder())
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "os.listdir", "os.scandir") or not _recording:
        return
    if not isinstance(arguments[0], str | bytes | os.PathLike):
        return
    if event == "open" and arguments[2] & os.O_WRONLY:
        return
    # The import system lists folders to find modules, and matplotlib reads its own font cache.
    caller = sys._getframe(1).f_globals.get("__name__", "")
    if caller == "matplotlib.font_manager" or (event != "open" and "importlib" in caller):
        return
    inputs = _recording.pop()
    try:
        path = str(Path(os.fsdecode(arguments[0])).absolute())
        if path not in inputs and is_local(path):
            inputs[path] = fingerprint(Path(path))
    finally:
        _recording.append(inputs)


class _FromSource(importlib.machinery.SourceFileLoader):
    """Ignores bytecode, which goes stale after an edit that keeps the file's size and time."""

    def get_code(self, fullname: str) -> types.CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _LocalFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: types.ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        spec = importlib.machinery.PathFinder.find_spec(name, path, target)
        if spec and spec.origin and spec.origin.endswith(".py") and is_local(spec.origin):
            spec.loader = _FromSource(name, spec.origin)
        return spec
