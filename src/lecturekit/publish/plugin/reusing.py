"""Has MkDocs skip the pages that would come out as they are in the last site, and takes those.

This is MkDocs's dirty build, with what it lacks put back: the titles of the skipped pages, their
anchors and links, and their entries in the search index.
"""

# mypy: allow-untyped-calls

import os
import shutil
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data

from lecturekit.pipeline.fingerprints import digest, digest_of, fingerprint
from lecturekit.publish import search
from lecturekit.publish.plugin.hooks import LecturekitPlugin


@dataclass(frozen=True)
class KeptPage:
    """The fingerprints of what a page was made from and of its HTML, and what others need of it.

    `frame` stands for the settings, the list of files and every page's title and front matter.
    `links` gives, for each file that the page links to, the link by its anchor.
    """

    text: str
    lookups: dict[str, str]
    frame: str = ""
    html: str = ""
    title: str = ""
    anchors: list[str] = field(default_factory=list)
    links: dict[str, dict[str, str]] = field(default_factory=dict)
    entries: list[search.Entry] = field(default_factory=list)


@dataclass(frozen=True)
class KeptSite:
    """`pages` are by their paths in the site. `headings` stands for titles and front matter."""

    pages: dict[str, KeptPage] = field(default_factory=dict)
    headings: str = ""


@dataclass(frozen=True)
class LastSite:
    """Where pages are taken from.

    With `urgent`, only those pages and the ones whose own text changed are brought up to date.
    """

    folder: Path
    kept: KeptSite = field(default_factory=KeptSite)
    urgent: Collection[str] | None = None


class HeadingsChangedError(Exception):
    """Each page's navigation shows the others' titles, so none should have been skipped."""


class Reuse(BasePlugin):  # type: ignore[type-arg]
    """Takes part in one build. `kept` then describes the new site instead of the last.

    `behind` lists the pages that were taken because they were not urgent, and may be out of date.
    """

    def __init__(
        self, plugin: LecturekitPlugin, settings: object, last: LastSite, log: Sequence[str]
    ) -> None:
        """`log` grows with each warning of MkDocs."""
        self._plugin, self._settings, self._log = plugin, settings, log
        self._old, self.kept, self._urgent = last.folder, last.kept, last.urgent
        self.behind: set[str] = set()
        self._pages: list[File] = []
        self._taken: dict[str, KeptPage] = {}
        self._made: dict[str, KeptPage] = {}
        self._surroundings = self._headings = ""
        self._complaints_before = 0

    @event_priority(-200)  # after the pages have been numbered
    def on_nav(self, _: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        publication, sources = self._plugin.publication, self._plugin.sources
        self._pages = [f for f in files if f.is_documentation_page() and sources.is_published(f)]
        listing = [(file.src_uri, file.dest_uri, file.inclusion.value) for file in files]
        self._surroundings = digest_of([self._settings, listing, publication.stamp])
        frame = digest_of([self._surroundings, self.kept.headings])
        claims = Counter(file.dest_uri for file in self._pages)
        for file in self._pages:
            if claims[file.dest_uri] == 1 and self._can_take(file, frame):
                self._taken[file.dest_uri] = self.kept.pages[file.dest_uri]
        for file in files:
            is_taken = file.is_documentation_page() and file.dest_uri in self._taken
            file.is_modified = _never if is_taken else _always  # type: ignore[method-assign]

    @event_priority(200)
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        publication = self._plugin.publication
        publication.ledger.lookups = set()
        # MkDocs has read the file again, and it may have been saved since it was checked.
        if (markdown, page.meta) != get_data(self._text(page.file)):
            publication.ledger.spoil()
        self._complaints_before = self._complaints()

    @event_priority(-200)
    def on_page_content(self, _: str, /, *, page: Page, **__: Any) -> None:
        publication = self._plugin.publication
        if self._complaints() > self._complaints_before:
            publication.ledger.spoil()  # so that the next build says it again
        text = digest(self._text(page.file).encode())
        self._made[page.file.dest_uri] = KeptPage(text, publication.ledger.states())

    def on_env(self, _: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        for file in self._pages:
            if kept := self._taken.get(file.dest_uri):
                _restore(_page(file), kept, config, files)
        pages = map(_page, self._pages)
        self._headings = digest_of([(str(page.title), ascii(page.meta)) for page in pages])
        if self._taken and self._headings != self.kept.headings:
            if self._urgent is None:
                raise HeadingsChangedError
            self.behind = set(self._taken)

    @event_priority(-60)  # after the search index is enriched, and before `offline` copies it
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site, frame = Path(config.site_dir), digest_of([self._surroundings, self._headings])
        index, pages = search.Index.of(site), {}
        for file in self._pages:
            name, page = file.dest_uri, _page(file)
            if name in self._taken:
                pages[name] = self._taken[name]
                _take(self._old / name, site / name)
            else:
                pages[name] = replace(
                    self._made[name],
                    frame=frame,
                    html=fingerprint(site / name),
                    title=str(page.title),
                    anchors=sorted(page.present_anchor_ids or ()),
                    links={to.src_uri: to_each for to, to_each in _links(page).items()},
                    entries=index.by_page.get(page.url, []) if index else [],
                )
        if index and self._taken:
            index.write(entry for page in pages.values() for entry in page.entries)
        self.kept = KeptSite(pages, self._headings)

    def _can_take(self, file: File, frame: str) -> bool:
        name = file.dest_uri
        kept = self.kept.pages.get(name)
        if kept is None or kept.text != digest(self._text(file).encode()):
            return False
        if self._urgent is not None and name not in self._urgent:
            self.behind.add(name)
            return True
        is_current = kept.frame == frame and self._plugin.publication.ledger.holds(kept.lookups)
        return is_current and fingerprint(self._old / name) == kept.html

    def _complaints(self) -> int:
        return len(self._log) + len(self._plugin.publication.report.problems)

    def _text(self, file: File) -> str:
        return self._plugin.publication.texts.get(self._plugin.sources.name(file), "")


def _restore(page: Page, kept: KeptPage, config: MkDocsConfig, files: Files) -> None:
    page.title = page.title or kept.title
    page.read_source(config)
    page.present_anchor_ids = set(kept.anchors)
    targets = ((files.get_file_from_path(path), links) for path, links in kept.links.items())
    page.links_to_anchors = {file: links for file, links in targets if file}


def _take(old: Path, new: Path) -> None:
    new.parent.mkdir(parents=True, exist_ok=True)
    new.unlink(missing_ok=True)
    try:
        os.link(old, new)
    except OSError:  # not every file system has links
        shutil.copyfile(old, new)


def _page(file: File) -> Page:
    assert file.page
    return file.page


def _links(page: Page) -> dict[File, dict[str, str]]:
    return page.links_to_anchors or {}


def _never() -> bool:
    return False


def _always() -> bool:
    return True
