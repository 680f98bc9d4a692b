"""Results on disk, each under a digest of all that it depends on."""

import hashlib
import os
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

TOOLKIT = Path(__file__).resolve().parent.parent
BUNDLED_COURSE = TOOLKIT / "course"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def fingerprint(path: Path) -> str:
    """Stands for a file's content, a folder's list of names, or the absence of either."""
    if path.is_dir():
        names = sorted(child.name for child in path.iterdir() if child.name != "__pycache__")
        return digest(msgspec.json.encode(names))
    return digest(path.read_bytes()) if path.is_file() else "absent"


def fingerprint_all(paths: Iterable[Path], base: Path) -> str:
    pairs = sorted((str(path.relative_to(base)), fingerprint(path)) for path in paths)
    return digest(repr(pairs).encode())


@cache
def code_version() -> str:
    """Changes with the toolkit's code, with Python, and with any installed library's version."""
    sources = (path for path in TOOLKIT.rglob("*.py") if not path.is_relative_to(BUNDLED_COURSE))
    # The names of these folders hold the versions. Asking importlib.metadata is 30 times slower.
    libraries = {path.name for entry in sys.path for path in Path(entry).glob("*.dist-info")}
    return digest(
        repr((fingerprint_all(sources, TOOLKIT), sorted(libraries), sys.version)).encode()
    )


class Cache:
    """JSON files under `folder`. With no folder, nothing is read or kept."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder

    @classmethod
    def under(cls, root: Path, enabled: bool = True) -> "Cache":
        return cls(root / ".cache" / "lecturekit" if enabled else None)

    def get(self, kind: str, key: object, shape: type[T]) -> T | None:
        if self.folder is None:
            return None
        try:
            return msgspec.json.decode(_entry(self.folder, kind, key).read_bytes(), type=shape)
        except (FileNotFoundError, msgspec.DecodeError):  # a damaged entry is a miss
            return None

    def put(self, kind: str, key: object, value: object) -> None:
        if self.folder is None:
            return
        entry = _entry(self.folder, kind, key)
        if not entry.parent.is_dir():
            entry.parent.mkdir(parents=True, exist_ok=True)
            (self.folder / ".gitignore").write_text("*\n")
        unfinished = entry.with_suffix(f".{os.getpid()}.tmp")
        unfinished.write_bytes(msgspec.json.encode(value))
        unfinished.replace(entry)


def _entry(folder: Path, kind: str, key: object) -> Path:
    return folder / kind / f"{digest(msgspec.json.encode([code_version(), key]))}.json"
