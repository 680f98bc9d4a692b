"""Results that are kept, in memory and on disk, while all that they depend on stays the same."""

import os
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from lecturekit.pipeline.fingerprints import code_version, digest_of

T = TypeVar("T")

_DAY = 24 * 60 * 60
_DAYS_KEPT = 30


class Cache:
    """JSON files under `folder`. With no folder, entries last only as long as this object.

    A `key` has one entry, which holds only for the `stamp` that it was put with. What changes
    with every edit belongs in the stamp, so that the new entry takes the place of the old.
    A value is shared by all who get it, so none may change it.
    """

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._in_memory: dict[tuple[str, str], tuple[str, Any]] = {}
        self._kinds: set[str] = set()  # those that have their folders
        self._made: dict[Hashable, tuple[object, Any]] = {}

    @classmethod
    def under(cls, root: Path, enabled: bool = True) -> "Cache":
        return cls(root / ".cache" / "lecturekit" if enabled else None)

    def get(self, kind: str, key: object, shape: type[T], stamp: object = None) -> T | None:
        name, wanted = digest_of(key), digest_of([code_version(), stamp])
        found, value = self._in_memory.get((kind, name), ("", None))
        if found != wanted and self.folder:
            try:
                data = Path(f"{self.folder}/{kind}/{name}.json").read_bytes()
                found, raw = msgspec.json.decode(data, type=tuple[str, msgspec.Raw])
                value = msgspec.json.decode(raw, type=shape) if found == wanted else None
            except (OSError, msgspec.DecodeError, UnicodeDecodeError):  # damaged, or not there
                return None
        if found != wanted:
            return None
        self._in_memory[kind, name] = found, value
        return cast(T, value)

    def put(self, kind: str, key: object, value: object, stamp: object = None) -> None:
        """An entry that can't be written, as on a full disk, is made again when it is wanted."""
        name, entry = digest_of(key), (digest_of([code_version(), stamp]), value)
        self._in_memory[kind, name] = entry
        if self.folder is None:
            return
        folder = f"{self.folder}/{kind}"
        unfinished = Path(f"{folder}/{name}.{os.getpid()}.tmp")
        try:
            if kind not in self._kinds:
                unfinished.parent.mkdir(parents=True, exist_ok=True)
                (self.folder / ".gitignore").write_text("*\n")
                self._kinds.add(kind)
            unfinished.write_bytes(msgspec.json.encode(entry))
            os.replace(unfinished, f"{folder}/{name}.json")  # noqa: PTH105 (spares two Paths)
        except OSError:
            self._kinds.discard(kind)  # the cache may have been deleted
            with suppress(OSError):
                unfinished.unlink()

    def remembered(self, key: Hashable, make: Callable[..., T], *arguments: object) -> T:
        """What `make` gives, kept in memory alone while its arguments stay equal."""
        before, made = self._made.get((make, key), (None, None))
        if before != arguments:
            made = make(*arguments)
        self._made[make, key] = arguments, made
        return cast(T, made)

    def prune(self) -> None:
        """Once a day, remove the entries that have long been neither read nor written."""
        if self.folder is None:
            return
        now, mark = time.time(), self.folder / "pruned"
        with suppress(OSError):  # another build may be at the same work
            if not mark.exists():
                mark.touch()
            if now - mark.stat().st_mtime < _DAY:
                return
            mark.touch()
            for entry in self.folder.glob("*/*"):
                times = entry.stat()
                if now - max(times.st_atime, times.st_mtime) > _DAYS_KEPT * _DAY:
                    entry.unlink()
