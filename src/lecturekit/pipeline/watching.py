"""Notes what a job reads, so that its result is kept only while that stays the same.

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
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any

from lecturekit.pipeline.fingerprints import (
    BUNDLED_COURSE,
    EXISTENCE,
    TOOLKIT,
    UNSEEN,
    VARIABLE,
    state_of,
)

# The versions of Python, the libraries and the toolkit are in every key already.
_VERSIONED = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    str(TOOLKIT),
)
_READING = ("open", "os.listdir", "os.scandir", "sqlite3.connect")
# What another process or host reads can't be seen from here.
_DELEGATING = ("subprocess.Popen", "os.system", "os.posix_spawn", "os.fork", "socket.connect")
_IMPORTING = ("importlib", "_frozen_importlib", "_frozen_importlib_external")
# Through these the author's own code asks whether a file exists, or for a variable.
_GO_BETWEENS = ("os", "genericpath", "posixpath", "ntpath", "pathlib", "glob", "collections")
_SYSTEM = ("/dev", "/proc", "/sys")
# The record of the running job. It is empty between jobs, and while the hook itself reads.
_recording: list[dict[str, str]] = []


@lru_cache(maxsize=4096)
def is_local(file: str) -> bool:
    path = f"{os.path.realpath(file)}{os.sep}"
    return path.startswith(f"{BUNDLED_COURSE}{os.sep}") or not path.startswith(_foreign_folders())


@contextmanager
def watching() -> Iterator[dict[str, str]]:
    """Yield the fingerprint of each input so far."""
    _install()
    linecache.clearcache()
    importlib.invalidate_caches()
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
    for path in [path for path in inputs if path.removeprefix(EXISTENCE).startswith(scratch)]:
        del inputs[path]


@cache
def _foreign_folders() -> tuple[str, ...]:
    return tuple(f"{Path(folder).resolve()}{os.sep}" for folder in (*_VERSIONED, *_SYSTEM))


@cache
def _install() -> None:
    _foreign_folders()  # before finding them would itself be noted
    sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), _LocalFinder())
    sys.addaudithook(_audit)
    # These raise no audit event.
    os.stat = _noting(os.stat, lambda path, *_: _note_path(path, EXISTENCE))
    variables: Any = type(os.environ)
    variables.__getitem__ = _noting(variables.__getitem__, lambda _, name: _note(VARIABLE + name))


def _noting(function: Callable[..., Any], note: Callable[..., None]) -> Any:
    """Libraries look for files and variables of their own, so only the author's calls count."""

    @wraps(function)
    def noting(*arguments: Any, **named: Any) -> Any:
        if arguments and _is_asked_by_author(sys._getframe(1)):
            note(*arguments)
        return function(*arguments, **named)

    return noting


def _is_asked_by_author(frame: types.FrameType, through: Sequence[str] = _GO_BETWEENS) -> bool:
    while _recording and frame.f_back and _module_of(frame).partition(".")[0] in through:
        frame = frame.f_back
    return bool(_recording) and _is_authors(frame)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _READING and _recording:
        caller = _module_of(sys._getframe(1))
        is_writing = event == "open" and arguments[2] & os.O_WRONLY
        # The import system lists folders to find modules, and matplotlib reads its own font cache.
        is_finding = caller == "matplotlib.font_manager" or (
            event != "open" and "importlib" in caller
        )
        if not (is_writing or is_finding):
            _note_path(arguments[0])
    elif event in _DELEGATING and _recording:
        frame: types.FrameType | None = sys._getframe(1)
        # A library that is being imported may ask the system about itself.
        while frame and not _is_authors(frame) and "importlib" not in _module_of(frame):
            frame = frame.f_back
        if frame and _is_authors(frame):
            _recording[-1][UNSEEN + event] = ""


def _module_of(frame: types.FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_authors(frame: types.FrameType) -> bool:
    file = frame.f_code.co_filename
    return not file.startswith("<") and is_local(file)


def _note_path(path: object, mark: str = "") -> None:
    if isinstance(path, str | bytes | os.PathLike):
        whole = str(Path(os.fsdecode(path)).absolute())
        if is_local(whole):
            _note(mark + whole)


def _note(name: str) -> None:
    inputs = _recording.pop()
    try:
        if name not in inputs:
            inputs[name] = state_of(name)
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
        elif spec is None and _is_asked_by_author(sys._getframe(1), _IMPORTING):
            # The author may yet write it.
            for folder in sys.path if path is None else path:
                for ending in ("", ".py"):
                    _note_path(Path(folder, name.rpartition(".")[2] + ending), EXISTENCE)
        return spec
