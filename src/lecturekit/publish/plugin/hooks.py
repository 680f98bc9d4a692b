"""What the plugin does at each event of a MkDocs build."""

# mypy: allow-untyped-calls

import logging
import os
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_build_date, get_relative_url

from lecturekit.notation.scanner import scan_bytes
from lecturekit.pipeline.cache import Cache
from lecturekit.pipeline.fingerprints import files_in
from lecturekit.pipeline.jobs import short_path
from lecturekit.pipeline.report import as_line
from lecturekit.pipeline.settings import Settings
from lecturekit.publish import bundling, search
from lecturekit.publish.extension import LecturekitExtension, Reading
from lecturekit.publish.index import Leaf
from lecturekit.publish.katex import ASSETS, Typesetter
from lecturekit.publish.labs import filled, notebook_path
from lecturekit.publish.plugin.options import Options
from lecturekit.publish.plugin.sources import Sources
from lecturekit.publish.plugin.theming import compile_ahead, quicken
from lecturekit.publish.publication import Publication
from lecturekit.publish.writer import Writer

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = logging.getLogger("mkdocs.plugins.lecturekit")

FAULTS_FOUND = "lecturekit found faults:\n"
_IN_SITE = "assets/lecturekit"
_NO_DATE = "1970-01-01"
_STYLES = (
    "vendor/katex/katex.min.css",
    "media.css",
    "steps.css",
    "marks.css",
    "exhibits.css",
    "reading.css",
    "explorers.css",
    "labs.css",
    "editions.css",
)
_SCRIPTS = (
    "page",
    "reveal",
    "answers",
    "wrong-step",
    "previews",
    "copying",
    "accessibility",
    "explorers",
)


class ContentError(PluginError):
    """The pages or the course are at fault. The message holds every finding, one to a line."""


class _LabFile(File):
    """A lab's Python file as a page, which reads as the Markdown that its job made."""

    markdown = "This lab did not run. The log says why."

    def is_documentation_page(self) -> bool:
        return True

    @property  # type: ignore[misc]
    def content_string(self) -> str:
        return self.markdown


@dataclass(frozen=True)
class Order:
    """What the command line asks of a build. A `typesetter` that it lends is left open."""

    settings: Settings
    is_instructors: bool = False
    typesetter: Typesetter | None = None


class LecturekitPlugin(BasePlugin[Options]):
    """MkDocs keeps one of these for all the builds of a process. Plain MkDocs gives no `order`."""

    is_preview = False
    failure = ""
    order: Order | None = None
    sources: Sources
    publication: Publication

    def __init__(self) -> None:
        self._closing = ExitStack()

    def load_config(self, *arguments: Any, **named: Any) -> tuple[Any, Any]:
        """MkDocs only warns of a misspelt setting, and here one could publish every solution."""
        errors, warnings = super().load_config(*arguments, **named)
        return [*errors, *warnings], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.is_preview = command == "serve"

    def on_shutdown(self) -> None:
        self.order = None
        self._closing.close()

    @event_priority(100)  # before the search plugin loads templates
    def on_config(self, config: MkDocsConfig) -> None:
        root = Path(config.config_file_path).resolve().parent
        cache = self.order.settings.cache if self.order else Cache.under(root, self.config.cache)
        quicken(config.theme, cache)
        self.extension = LecturekitExtension()
        config.markdown_extensions.append(self.extension)  # type: ignore[arg-type]
        config.extra_css[:0] = [f"{_IN_SITE}/{name}" for name in _STYLES]
        config.extra_javascript += [f"{_IN_SITE}/{name}.js" for name in _SCRIPTS]

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """MkDocs empties the site right after this, so this is where a build should fail."""
        self.failure = ""
        self._results: dict[str, list[search.Entry]] = {}
        self.sources = sources = Sources(config, self.config, self.is_preview)
        found = sources.settings()
        self._order = order = self.order or Order(found)
        settings = replace(order.settings, labs=found.labs, drafts=found.drafts)
        typesetter = order.typesetter
        typesetter = typesetter or self._closing.enter_context(closing(Typesetter(settings.cache)))
        texts = {short_path(path, sources.root): path.read_bytes() for path in sources.pages}
        pages = [settings.cache.remembered(n, scan_bytes, text, n) for n, text in texts.items()]
        edition = sources.edition(order.is_instructors)
        ahead = partial(compile_ahead, config.theme, settings.cache)
        self.publication = Publication(pages, settings, edition, typesetter, ahead)
        self.extension.publication = self.publication
        self.stop_on_failures()

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        withheld, pages = self.publication.withheld, self.publication.exam.pages
        for file in [file for file in files if file.src_uri in withheld.attachments]:
            if not file.is_documentation_page() and self.sources.name(file) not in pages:
                files.remove(file)
        for name in files_in(ASSETS):
            if not name.startswith(f"{bundling.SOURCES.name}/"):
                uri, path = f"{_IN_SITE}/{name}", f"{ASSETS}/{name}"
                files.append(File.generated(config, uri, abs_src_path=path))
        files.append(File.generated(config, f"{_IN_SITE}/explorers.js", content=bundling.bundle()))
        for source in self.sources.labs:
            uri, exam = source.src_uri, self.publication.exam
            page = _LabFile(uri, config.docs_dir, config.site_dir, config.use_directory_urls)
            files.remove(source)
            files.append(page)
            if lab := exam.course.labs.get(self.sources.name(page)):
                page.markdown = exam.pages[lab.file].source.text
                files.append(File.generated(config, notebook_path(uri), content=lab.notebook))

    @event_priority(-100)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        in_order = [page.file for page in nav.pages] + list(files.documentation_pages())
        leaves, chapters = [], 0
        for file in {file.src_uri: file for file in in_order}.values():
            is_chapter = any(fnmatch(file.src_uri, pattern) for pattern in self.config.chapters)
            chapters += is_chapter
            leaves.append(Leaf(self.sources.name(file), file.url, chapters if is_chapter else None))
        self.publication.arrange(leaves)

    @event_priority(100)
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        name = self.sources.name(page.file)
        markdown = self.publication.public(name, markdown)
        leaf = self.publication.leaves.get(name, Leaf(name, page.file.url))
        self.extension.reading = Reading(leaf, markdown)
        return markdown

    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str:
        publication, leaf = self.publication, self.extension.reading.leaf
        self.extension.reading = self.extension.NO_PAGE
        self._results[page.url] = list(search.result_entries(publication, leaf, page.url))
        publication.progress.report("Rendering pages", len(self._results), len(publication.leaves))
        if lab := self.publication.exam.course.labs.get(self.sources.name(page.file)):
            notebook = quote(notebook_path(page.file.src_uri))
            return filled(html, lab, get_relative_url(notebook, page.url))
        return search.without_print(html)

    def on_env(self, _: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        """MkDocs puts today's date into the sitemap, and into its gzip header."""
        if "SOURCE_DATE_EPOCH" in os.environ:
            return
        for page in (file.page for file in files):
            if page and page.update_date == get_build_date():
                page.update_date = _NO_DATE

    def on_post_template(self, output: str, /, *, template_name: str, **_: Any) -> str:
        if template_name == "404.html":
            return output.replace("<h1", f"{self._banner()}<h1", 1)
        return output.replace(f"<lastmod>{_NO_DATE}</lastmod>", "")

    @event_priority(-100)  # after search has read the page
    def on_page_context(self, _: Any, /, *, page: Page, **__: Any) -> None:
        page.content = f"{self._banner()}{page.content}"

    @event_priority(100)
    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        self.publication.progress.report(f"Writing {page.file.dest_uri}")
        return self.publication.fill(output)

    @event_priority(-50)  # after the search index is written, and before `offline` copies it
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site, report = Path(config.site_dir), self.publication.report
        if index := search.Index.of(site):
            search.enrich(index, self._results)
        (site / "verification.json").write_text(report.as_json(self.config.strict))
        self.stop_on_failures()
        self._closing.close()
        if self.failure and not self.order:
            log.error(FAULTS_FOUND + self.failure)
        log.info(report.summary())

    def on_build_error(self, *, error: Exception) -> None:
        self._closing.close()

    def on_serve(self, server: "LiveReloadServer", /, **_: Any) -> None:
        if self.config.course:
            server.watch(self.config.course)

    def stop_on_failures(self) -> None:
        """A preview goes on, and shows each fault in its page, unless it might show a solution."""
        report = self.publication.report
        if failures := report.failures(self.config.strict):
            self.failure = "\n".join([*map(as_line, failures), report.summary()])
            if not self.is_preview or self.publication.may_leak:
                raise ContentError(FAULTS_FOUND + self.failure)

    def _banner(self) -> str:
        writer = Writer(self.publication, self.extension.NO_PAGE.leaf)
        return writer.part("editions.banner") if self._order.is_instructors else ""
