"""Notes what a job reads, so that its result is kept only while that stays the same.

This runs in workers only: an audit hook can never be removed from a process.
"""

import importlib.machinery
import linecache
import multiprocessing.process
import os
import sys
import tempfile
import threading
import types
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, wraps
from pathlib import Path
from typing import Any

from lecturekit.pipeline.authorship import (
    is_asked_by_author,
    is_loading_library,
    is_local,
    module_of,
)
from lecturekit.pipeline.inputs import (
    LOOKED_FOR,
    NEVER_THE_SAME,
    UNSEEN,
    VARIABLE,
    Inputs,
    state_of,
)

_READING = ("open", "os.listdir", "os.scandir", "sqlite3.connect")
_DELEGATING = ("subprocess.Popen", "os.system", "os.posix_spawn", "os.fork", "socket.connect")

Observer = Callable[..., None]

_inputs: Inputs | None = None  # those of the running job
_observing: set[int] = set()  # the threads that are in an observer, whose own reads don't count


@contextmanager
def watching() -> Iterator[Inputs]:
    """Yield the inputs so far."""
    global _inputs
    _install()
    linecache.clearcache()
    importlib.invalidate_caches()
    loaded = set(sys.modules)
    _inputs = {}
    try:
        yield _inputs
    finally:
        _inputs = None
        _unload_local(set(sys.modules) - loaded)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder. What the running job reads there is no input."""
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(scratch)
    assert _inputs is not None
    for name in [name for name in _inputs if name.removeprefix(LOOKED_FOR).startswith(scratch)]:
        del _inputs[name]


def _unload_local(names: set[str]) -> None:
    """The next job must import these again, or it would not be seen to read them."""
    for name in names:
        if isinstance(getattr(sys.modules[name], "__dict__", {}).get("__loader__"), _FromSource):
            del sys.modules[name]
            parent, _, child = name.rpartition(".")
            getattr(sys.modules.get(parent), "__dict__", {}).pop(child, None)


@cache
def _install() -> None:
    sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), _LocalFinder())
    sys.addaudithook(_audit)
    # These raise no audit event.
    for name in ("stat", "lstat", "access", "readlink"):
        _wrap(os, name, _looking_for)
    _wrap(type(os.environ), "__getitem__", _getting_variable)
    _wrap(multiprocessing.process.BaseProcess, "start", _delegating)


def _wrap(owner: object, name: str, observer: Observer) -> None:
    function = getattr(owner, name)

    @wraps(function)
    def observed(*arguments: Any, **named: Any) -> Any:
        if arguments and named.get("dir_fd") is None:
            _observe(observer, *arguments)
        return function(*arguments, **named)

    setattr(owner, name, observed)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _READING:
        _observe(_reading, event, *arguments)
    elif event in _DELEGATING:
        _observe(_delegating)


def _observe(observer: Observer, *arguments: Any) -> None:
    """The observer is given the frame that called our caller, and the arguments."""
    thread = threading.get_ident()
    if _inputs is not None and thread not in _observing:
        _observing.add(thread)
        try:
            own = sys._getframe(1)
            observer(own.f_back or own, *arguments)
        finally:
            _observing.remove(thread)


def _reading(caller: types.FrameType, event: str, path: object, *more: Any) -> None:
    if event == "open":
        # matplotlib keeps a list of fonts of its own.
        is_input = not (more[1] & os.O_WRONLY or module_of(caller) == "matplotlib.font_manager")
    else:
        is_input = "importlib" not in module_of(caller)  # which lists folders to find modules
    if is_input and (local := _local_path("." if path is None else path)):
        _note(local)


def _looking_for(caller: types.FrameType, path: object, *_: object) -> None:
    """A library that finds a file goes on to open it, so only what it misses needs noting."""
    if (local := _local_path(path)) is None or is_loading_library(caller):
        return
    if is_asked_by_author(caller) or not os.path.lexists(local):
        _note(LOOKED_FOR + local)


def _getting_variable(caller: types.FrameType, _: object, name: str) -> None:
    if is_asked_by_author(caller):
        _note(VARIABLE + name)


def _delegating(caller: types.FrameType, *_: object) -> None:
    if _inputs is not None and not is_loading_library(caller):
        _inputs[UNSEEN] = NEVER_THE_SAME


def _missing_module(caller: types.FrameType, name: str, folders: Sequence[str]) -> None:
    """The author may yet write it."""
    if is_asked_by_author(caller):
        for path in (Path(folder, name + ending) for folder in folders for ending in ("", ".py")):
            if local := _local_path(path):
                _note(LOOKED_FOR + local)


def _local_path(path: object) -> str | None:
    if not isinstance(path, str | bytes | os.PathLike):
        return None
    whole = str(Path(os.fsdecode(path)).absolute())
    return whole if "\0" not in whole and is_local(whole) else None


def _note(name: str) -> None:
    if _inputs is not None and name not in _inputs:
        _inputs[name] = state_of(name)


class _FromSource(importlib.machinery.SourceFileLoader):
    """Ignores bytecode, which goes stale after an edit that keeps the file's size and time."""

    def get_code(self, fullname: str) -> types.CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _LocalFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: types.ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        """An editable install may bring a finder of its own, so all the later ones are asked."""
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        asked = (each.find_spec(name, path, target) for each in later if hasattr(each, "find_spec"))
        spec = next(filter(None, asked), None)
        if spec is None:
            _observe(_missing_module, name.rpartition(".")[2], sys.path if path is None else path)
        elif type(spec.loader) is importlib.machinery.SourceFileLoader:
            _observe(_load_from_source, spec)
        return spec


def _load_from_source(_: types.FrameType, spec: importlib.machinery.ModuleSpec) -> None:
    if spec.origin and is_local(spec.origin):
        spec.loader = _FromSource(spec.name, spec.origin)
