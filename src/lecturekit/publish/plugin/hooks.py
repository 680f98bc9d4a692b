"""What the plugin does at each event of a MkDocs build."""

# mypy: allow-untyped-calls

import logging
import os
from fnmatch import fnmatch
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, get_files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_build_date, get_relative_url

from lecturekit.notation.scanner import scan_bytes
from lecturekit.notation.source import Source
from lecturekit.pipeline.cache import Cache
from lecturekit.pipeline.expanding import shared_macros
from lecturekit.pipeline.jobs import short_path
from lecturekit.pipeline.report import as_line
from lecturekit.pipeline.settings import Settings
from lecturekit.publish import bundling
from lecturekit.publish.editions.choosing import Edition
from lecturekit.publish.extension import LecturekitExtension, Reading
from lecturekit.publish.index import Leaf
from lecturekit.publish.katex import ASSETS
from lecturekit.publish.labs import filled, notebook_path
from lecturekit.publish.pdf.manuscript import Imprint, Rendered
from lecturekit.publish.plugin.options import Options
from lecturekit.publish.publication import Publication
from lecturekit.publish.search import enrich
from lecturekit.publish.writer import Writer

if TYPE_CHECKING:
    from lecturekit.publish.pdf.printing import Printing

log = logging.getLogger("mkdocs.plugins.lecturekit")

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


class LecturekitPlugin(BasePlugin[Options]):
    is_preview = False
    failure = ""
    makes_pdfs = False
    is_instructors = False
    printing: "Printing | None" = None
    publication: Publication

    def load_config(self, *arguments: Any, **named: Any) -> tuple[Any, Any]:
        """MkDocs only warns of a misspelt setting, and here one could publish every solution."""
        errors, warnings = super().load_config(*arguments, **named)
        return [*errors, *warnings], []

    def settings(self, config: MkDocsConfig) -> Settings:
        options, root = self.config, Path(config.config_file_path).resolve().parent
        if options.timeout <= 0 or options.workers <= 0:
            raise PluginError("lecturekit's timeout and workers must be above 0")
        course = Path(options.course).resolve() if options.course else None
        cache = Cache.under(root, options.cache)
        labs = tuple(Path(str(file.abs_src_path)).resolve() for file in self._labs(config))
        drafts = tuple(
            Path(str(file.abs_src_path))
            for file in (get_files(config) if config.draft_docs else ())
            if file.is_documentation_page() and file.inclusion.is_in_serve()
            if not self._is_published(file)
        )
        limits = options.timeout, options.workers
        macros = shared_macros(options.macros, Path(config.config_file_path))
        return Settings(root, cache, course, options.strict, *limits, labs, drafts, macros)

    def pages(self, config: MkDocsConfig) -> list[Path]:
        return [
            Path(file.abs_src_path).resolve()
            for file in get_files(config).documentation_pages(inclusion=lambda _: True)
            if file.abs_src_path and self._is_published(file)
        ]

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.is_preview = command == "serve"
        self.makes_pdfs, self.printing = False, None  # MkDocs keeps the plugin between builds

    def on_shutdown(self) -> None:
        self.is_instructors = False

    def on_config(self, config: MkDocsConfig) -> None:
        self.extension = LecturekitExtension()
        config.markdown_extensions.append(self.extension)  # type: ignore[arg-type]
        config.extra_css[:0] = [f"{_IN_SITE}/{name}" for name in _STYLES]
        config.extra_javascript += [f"{_IN_SITE}/{name}.js" for name in _SCRIPTS]

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """MkDocs empties the site right after this, so this is where a build should fail."""
        settings = self.settings(config)
        self.root = settings.root
        pages = [scan_bytes(p.read_bytes(), short_path(p, self.root)) for p in self.pages(config)]
        edition = self._edition(config)
        self.publication = self.extension.publication = Publication(pages, settings, edition)
        if not self.is_preview:
            self._stop_on_failures()

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        withheld, pages = self.publication.withheld, self.publication.exam.pages
        for file in [file for file in files if file.src_uri in withheld.attachments]:
            if not file.is_documentation_page() and self._name(file) not in pages:
                files.remove(file)
        for path in sorted(path for path in ASSETS.rglob("*") if path.is_file()):
            if path.parent == bundling.SOURCES:
                continue
            uri = f"{_IN_SITE}/{path.relative_to(ASSETS).as_posix()}"
            files.append(File.generated(config, uri, abs_src_path=str(path)))
        files.append(File.generated(config, f"{_IN_SITE}/explorers.js", content=bundling.bundle()))
        for source in self._labs(config):
            uri, exam = source.src_uri, self.publication.exam
            page = _LabFile(uri, config.docs_dir, config.site_dir, config.use_directory_urls)
            files.remove(source)
            files.append(page)
            if lab := exam.course.labs.get(self._name(page)):
                page.markdown = exam.pages[lab.file].source.text
                files.append(File.generated(config, notebook_path(uri), content=lab.notebook))

    @event_priority(-100)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        in_order = [page.file for page in nav.pages] + list(files.documentation_pages())
        leaves, chapters = [], 0
        for file in {file.src_uri: file for file in in_order}.values():
            is_chapter = any(fnmatch(file.src_uri, pattern) for pattern in self.config.chapters)
            chapters += is_chapter
            leaves.append(Leaf(self._name(file), file.url, chapters if is_chapter else None))
        self.publication.arrange(leaves)

    @event_priority(100)
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        name = self._name(page.file)
        markdown = self.publication.public(name, markdown)
        leaf = self.publication.leaves.get(name, Leaf(name, page.file.url))
        self.extension.reading = Reading(leaf, markdown)
        return markdown

    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str:
        self.extension.reading = self.extension.NO_PAGE
        if lab := self.publication.exam.course.labs.get(self._name(page.file)):
            notebook = quote(notebook_path(page.file.src_uri))
            return filled(html, lab, get_relative_url(notebook, page.url))
        return html

    def on_env(self, _: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        """MkDocs puts today's date into the sitemap, and into its gzip header."""
        for page in (file.page for file in files if "SOURCE_DATE_EPOCH" not in os.environ):
            if page and page.update_date == get_build_date():
                page.update_date = _NO_DATE

    def on_post_template(self, output: str, /, *, template_name: str, **_: Any) -> str:
        if template_name == "404.html":
            return output.replace("<h1", f"{self._banner()}<h1", 1)
        return output.replace(f"<lastmod>{_NO_DATE}</lastmod>", "")

    @event_priority(-100)  # after search has read the page
    def on_page_context(
        self, _: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        """By the first call every page is rendered, and the images are in the site."""
        if self.makes_pdfs:
            self.printing = self.printing or self._print(nav, config)
            page.content = f"{page.content}{self.printing.links(page.file.url)}"
        page.content = f"{self._banner()}{page.content}"

    @event_priority(100)
    def on_post_page(self, output: str, /, **_: Any) -> str:
        return self.publication.fill(output)

    @event_priority(-50)  # after the search index is written, and before `offline` copies it
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if (index := Path(config.site_dir, "search", "search_index.json")).exists():
            enrich(index, self.publication)
        report = self.publication.report
        Path(config.site_dir, "verification.json").write_text(report.as_json(self.config.strict))
        self._stop_on_failures()
        self.publication.typesetter.close()
        log.info(report.summary())

    def on_build_error(self, *, error: Exception) -> None:
        if hasattr(self, "publication"):
            self.publication.typesetter.close()

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        if self.config.course:
            server.watch(self.config.course)

    def _print(self, nav: Navigation, config: MkDocsConfig) -> "Printing":
        from lecturekit.publish.pdf.printing import Printing

        options, pages = self.config.pdf, []
        for page in (page for page in nav.pages if self._is_published(page.file)):
            if not any(fnmatch(page.file.src_uri, pattern) for pattern in options.exclude):
                leaf = self.publication.leaves[self._name(page.file)]
                part = list(page.ancestors)[-1].title if page.ancestors else ""
                title, html = str(page.title), page.content or ""
                pages.append(Rendered(leaf.file, leaf.url, title, html, leaf.chapter, part or ""))
        imprint = Imprint(
            *(config.site_name, config.site_description or "", config.site_author or ""),
            *(config.copyright or "", config.site_url or "", config.theme.locale.language),
            paper=options.paper,
        )
        fonts = Path(options.fonts) if options.fonts else None
        site = Path(config.site_dir)
        return Printing(self.publication, pages, imprint, site, options.index, fonts)

    def _banner(self) -> str:
        writer = Writer(self.publication, self.extension.NO_PAGE.leaf)
        return writer.part("editions.banner") if self.is_instructors else ""

    def _edition(self, config: MkDocsConfig) -> Edition:
        lists, file = self.config.solutions, Path(config.config_file_path)
        if not (lists.private or lists.released):
            return Edition(self.is_instructors)
        pages = [*get_files(config).documentation_pages(inclusion=bool), *self._labs(config)]
        paths = {self._name(page): page.src_uri for page in pages}
        written = Source(file.read_text(encoding="utf-8"), file.name, 1)
        return Edition(self.is_instructors, lists.private, lists.released, paths, written)

    def _labs(self, config: MkDocsConfig) -> list[File]:
        """As in the course folder, a file whose name begins with an underscore is a helper."""
        return [
            file
            for file in (get_files(config) if self.config.labs else ())
            if any(fnmatch(file.src_uri, pattern) for pattern in self.config.labs)
            and fnmatch(Path(file.src_uri).name, "[!_]*.py")
            and self._is_published(file)
        ]

    def _is_published(self, file: File) -> bool:
        level = file.inclusion
        return bool(level.is_in_serve() if self.is_preview else level.is_included())

    def _name(self, file: File) -> str:
        path = file.abs_src_path
        return short_path(Path(path).resolve(), self.root) if path else file.src_uri

    def _stop_on_failures(self) -> None:
        """A preview goes on, and shows each fault in its page."""
        report = self.publication.report
        if failures := report.failures(self.config.strict):
            self.failure = "\n".join([*map(as_line, failures), report.summary()])
            if not self.is_preview:
                raise ContentError(f"lecturekit found faults:\n{self.failure}")
            log.error(f"lecturekit found faults:\n{self.failure}")
