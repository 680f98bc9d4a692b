"""Notes what a page looks up while it is rendered, so that it is kept only while that lasts."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar, cast

import msgspec

from lecturekit.pipeline.fingerprints import digest

V = TypeVar("V")

# No page prints a line's number, and an edit moves all the lines below it. These are the
# fields of `Source` and its kin. One that this missed would only have pages made again needlessly.
_LINE_NUMBERS = re.compile(rb',"(?:line":\d+|(?:lines|starts)":\[[\d,\[\]]*\])')
_SPOILT = "(spoilt)"


class Ledger:
    """A lookup is named "table key", or "table" alone if it listed the keys."""

    def __init__(self) -> None:
        self.lookups: set[str] = set()
        self._tables: dict[str, tuple[Mapping[str, Any], Callable[[Any], object]]] = {}
        self._states: dict[str, str] = {}

    def watched(
        self, table: str, entries: dict[str, V], seen: Callable[[V], object] = lambda entry: entry
    ) -> dict[str, V]:
        """A view that can only be read. `seen` gives all of an entry that a page may show."""
        self._tables[table] = entries, seen
        return cast(dict[str, V], _Watched(self, table, entries))

    def spoil(self) -> None:
        """The page rests on more than the tables, or did more than look things up."""
        self.lookups.add(_SPOILT)

    def states(self) -> dict[str, str]:
        return {name: "" if name == _SPOILT else self._state(name) for name in self.lookups}

    def holds(self, states: Mapping[str, str]) -> bool:
        return _SPOILT not in states and all(self._state(n) == s for n, s in states.items())

    def _state(self, lookup: str) -> str:
        if lookup not in self._states:
            table, has_key, key = lookup.partition(" ")
            entries, seen = self._tables[table]
            found = list(entries) if not has_key else [seen(entries[key])] if key in entries else []
            self._states[lookup] = digest(_LINE_NUMBERS.sub(b"", msgspec.json.encode(found)))
        return self._states[lookup]


class _Watched(Mapping[str, V]):
    def __init__(self, ledger: Ledger, table: str, entries: Mapping[str, V]) -> None:
        self._ledger, self._table, self._entries = ledger, table, entries

    def __getitem__(self, key: str) -> V:
        self._ledger.lookups.add(f"{self._table} {key}")
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        self._ledger.lookups.add(self._table)
        return iter(self._entries)

    def __len__(self) -> int:
        self._ledger.lookups.add(self._table)
        return len(self._entries)
