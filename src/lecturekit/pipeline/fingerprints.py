"""Short stand-ins for content: of files, of folders, of what a job read, and of the toolkit."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

TOOLKIT = Path(__file__).resolve().parent.parent
BUNDLED_COURSE = TOOLKIT / "course"
_BYTECODE = re.compile("__pycache__$")
# What editors and other tools keep beside an author's files.
_LITTER = re.compile(
    r"(?:__pycache__|node_modules|\.(?:git|venv|\w*cache|ipynb_checkpoints|DS_Store|#.*|.*\.sw\w))$"
)

Times = dict[str, tuple[int, ...]]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def digest_of(value: object) -> str:
    """For plain data, dataclasses included."""
    return digest(msgspec.json.encode(value))


def fingerprint(path: Path) -> str:
    """Stands for a file's content, a folder's list of names, or the absence of either."""
    if path.is_file():
        return digest(path.read_bytes())
    if path.is_dir():
        names = sorted(child.name for child in path.iterdir() if child.name != "__pycache__")
        return digest(os.fsencode("/".join(names)))
    return "absent"


def files_in(folder: Path, but: re.Pattern[str] = _BYTECODE) -> Iterator[str]:
    """Paths from the folder, `but` for these names. Like MkDocs, this follows links."""
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if not but.match(name))
        prefix = f"{parent}{os.sep}"[len(f"{folder}{os.sep}") :].replace(os.sep, "/")
        yield from (prefix + name for name in sorted(names) if not but.match(name))


def tree_fingerprint(folder: Path) -> str:
    return digest(ascii([(n, fingerprint(folder / n)) for n in files_in(folder)]).encode())


def times_of(paths: Iterable[Path], within: bool = True) -> Times:
    """Tells cheaply that files were written: the time of the last change can't be set back."""
    times: Times = {}
    for path in paths:
        is_tree = within and path.is_dir()
        for name in (f"{path}/{n}" for n in files_in(path, _LITTER)) if is_tree else [str(path)]:
            with suppress(OSError):
                found = os.stat(name)  # noqa: PTH116 (a Path for each would take thrice as long)
                times[name] = found.st_ctime_ns, found.st_mtime_ns, found.st_size, found.st_ino
    return times


@cache
def code_version() -> str:
    """Changes with the toolkit's code, with Python, and with any installed library's version."""
    sources = [
        (TOOLKIT / name).read_bytes()
        for name in files_in(TOOLKIT)
        if name.endswith(".py") and not name.startswith(f"{BUNDLED_COURSE.name}/")
    ]
    # The names of these folders hold the versions. Asking importlib.metadata is 30 times slower.
    libraries = {
        name
        for entry in sys.path
        if Path(entry).is_dir()
        for name in os.listdir(Path(entry))  # noqa: PTH208 (it is five times as fast)
        if name.endswith((".dist-info", ".egg-info"))
    }
    return digest(b"\0".join([*sources, ascii((sorted(libraries), sys.version)).encode()]))
