"""Adds the PDFs, the offline copy and the links to them to a build."""

# mypy: allow-untyped-calls

from contextlib import ExitStack, closing
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from lecturekit.publish.offline import write_zip
from lecturekit.publish.pdf.manuscript import Imprint, Rendered
from lecturekit.publish.pdf.press import Press
from lecturekit.publish.pdf.printing import Printing
from lecturekit.publish.plugin.hooks import LecturekitPlugin


class Downloads(BasePlugin):  # type: ignore[type-arg]
    """Takes part in one build. Call `finish` after it, and before `stack` is closed."""

    def __init__(self, plugin: LecturekitPlugin, stack: ExitStack) -> None:
        self._plugin, self._stack = plugin, stack
        self._printing: Printing | None = None

    @event_priority(-90)  # after search has read the page, and before it gets its banner
    def on_page_context(
        self, _: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        """By the first call every page is rendered, and the images are in the site."""
        self._printing = self._printing or self._start(nav, config)
        page.content = f"{page.content}{self._printing.links(page.file.url)}"

    def finish(self, config: MkDocsConfig) -> list[str]:
        """Return the warnings."""
        printing = self._printing  # a site with no page has none

        def wait() -> None:
            if printing:
                printing.finish()
                self._plugin.stop_on_failures()

        self._plugin.publication.progress.report("Packing the offline copy")
        pdfs = printing.press.paths if printing else []
        write_zip(Path(config.site_dir), config.site_name, pdfs, wait)
        return printing.warnings if printing else []

    def _start(self, nav: Navigation, config: MkDocsConfig) -> Printing:
        publication, sources = self._plugin.publication, self._plugin.sources
        options, pages = self._plugin.config.pdf, []
        for page in (page for page in nav.pages if sources.is_published(page.file)):
            if not any(fnmatch(page.file.src_uri, pattern) for pattern in options.exclude):
                leaf = publication.leaves[sources.name(page.file)]
                part = list(page.ancestors)[-1].title if page.ancestors else ""
                title, html = str(page.title), page.content or ""
                pages.append(Rendered(leaf.file, leaf.url, title, html, leaf.chapter, part or ""))
        imprint = Imprint(
            *(config.site_name, config.site_description or "", config.site_author or ""),
            *(config.copyright or "", config.site_url or "", config.theme.locale.language),
            paper=options.paper,
        )
        fonts = Path(options.fonts) if options.fonts else None
        press = Press(Path(config.site_dir), publication.exam.settings, fonts)
        printing = Printing(publication, self._stack.enter_context(closing(press)))
        printing.start(pages, imprint, options.index)
        return printing
