"""From the lists in mkdocs.yml to the exercises whose solutions are private."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from lecturekit.notation.scanner import Page, scan_bytes
from lecturekit.notation.source import Problem, Source
from lecturekit.pipeline.directives import calls, suggestion

_UNWRITTEN = Source("", "mkdocs.yml", 1)


@dataclass(frozen=True)
class Edition:
    """An entry of a list is an exercise's name, or a pattern of the paths of pages.

    `paths` gives each page's path in the docs folder. `written` is mkdocs.yml.
    """

    is_instructors: bool = False
    private: Sequence[str] = ()
    released: Sequence[str] = ()
    paths: Mapping[str, str] = field(default_factory=dict)
    written: Source = _UNWRITTEN

    def private_exercises(self, pages: Sequence[Page]) -> set[str]:
        return {
            name
            for page in pages
            for name in _exercises(page)
            if self._covers(self.private, name, page)
            and not self._covers(self.released, name, page)
        }

    def faults(self, pages: Sequence[Page], drafts: Sequence[Path]) -> Iterator[Problem]:
        """A misspelt entry would publish a solution in silence."""
        if not (entries := [*self.private, *self.released]):
            return
        pages = [*pages, *(scan_bytes(path.read_bytes(), str(path)) for path in drafts)]
        names = {name for page in pages for name in _exercises(page)}
        paths = list(self.paths.values())
        for entry in entries:
            if entry not in names and not any(fnmatchcase(path, entry) for path in paths):
                found = re.search(rf"(?<![\w/-]){re.escape(entry)}(?![\w/.*-])", self.written.text)
                hint = suggestion(entry, [*names, *paths])
                message = f"solutions lists {entry}, which is no exercise and matches no page{hint}"
                line = self.written.line_at(found.start() if found else 0)
                yield Problem(self.written.file, line, message)

    def _covers(self, entries: Sequence[str], name: str, page: Page) -> bool:
        return any(entry == name or fnmatchcase(self._path(page), entry) for entry in entries)

    def _path(self, page: Page) -> str:
        return self.paths.get(page.source.file, page.source.file)


def _exercises(page: Page) -> list[str]:
    return [call.name for call in calls(page) if call.word == "exercise"]
