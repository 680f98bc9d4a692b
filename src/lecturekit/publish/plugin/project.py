"""A MkDocs project that the command line checks, builds or previews."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from lecturekit.pipeline.errors import UnusableError
from lecturekit.pipeline.fingerprints import tree_fingerprint
from lecturekit.pipeline.progress import Progress
from lecturekit.publish.katex import ASSETS
from lecturekit.publish.plugin.foreseeing import keeps_pages_apart, reads_only_known_files
from lecturekit.publish.plugin.hooks import LecturekitPlugin, Order
from lecturekit.publish.plugin.logs import gathering
from lecturekit.publish.plugin.reusing import HeadingsChangedError, KeptSite, LastSite, Reuse
from lecturekit.publish.plugin.sources import Sources

_TEMPLATES = ASSETS.parent / "templates"


class Project:
    """A site's settings, loaded and validated.

    `written` is mkdocs.yml as it was read. `log` gathers the warnings of MkDocs, and `warnings`
    those about the PDFs.
    """

    def __init__(
        self,
        file: Path,
        site_dir: Path | None = None,
        use_cache: bool = True,
        is_instructors: bool = False,
    ) -> None:
        self.file, self.is_instructors = file, is_instructors
        self._asked_dir = site_dir and str(site_dir.resolve())
        self._load()
        self.plugin.config.cache &= use_cache
        with self._as_unusable():
            self._sources = Sources(self.config, self.plugin.config, is_preview=False)
            self.settings = self._sources.settings()
        self.site_dir = Path(self.config.site_dir).resolve()
        if is_instructors and not site_dir:  # beside the folder that gets deployed
            self.site_dir = self.site_dir.with_name(f"{self.site_dir.name}-instructor")
        self.reuse: Reuse | None = None
        self.warnings: list[str] = []

    @property
    def pages(self) -> list[Path]:
        return self._sources.pages

    @property
    def source_folders(self) -> list[Path]:
        config, options = self.config, self.plugin.config
        own = [config.docs_dir, config.theme.custom_dir, options.course, options.pdf.fonts]
        return [Path(folder) for folder in (*own, ASSETS, _TEMPLATES) if folder]

    def build(self, folder: Path, with_pdfs: bool, progress: Progress) -> str:
        """Build into `folder`. Return what is at fault, or nothing."""
        settings = replace(self.settings, progress=progress)
        self.config.plugins.on_startup(command="build", dirty=False)
        try:
            order = Order(settings, self.is_instructors)
            if with_pdfs:
                self._run_with_downloads(folder, order)
            else:
                kept = settings.cache.get("pages", str(self.site_dir), KeptSite)
                self.run(folder, order, LastSite(self.site_dir, kept or KeptSite()))
        except MkDocsException as error:
            return self.plugin.failure or error.format_message()
        finally:
            self.config.plugins.on_shutdown()
        return ""

    def keep_pages(self) -> None:
        """Call this once the site that was built is in its place."""
        if self.reuse:
            self.settings.cache.put("pages", str(self.site_dir), self.reuse.kept)

    def run(self, folder: Path, order: Order, last: LastSite, address: str | None = None) -> None:
        """Run MkDocs, taking what pages it can from the `last` site. A preview has an `address`."""
        try:
            self._run(folder, order, last, address)
        except HeadingsChangedError:
            self._load()  # a build leaves its marks in the settings
            self._run(folder, order, LastSite(last.folder), address)

    def _run(self, folder: Path, order: Order, last: LastSite, address: str | None) -> None:
        config = self.config
        config.site_dir, self.plugin.order = str(folder), order
        if address:
            config.site_url, config.strict = address, False
        if self.reads_only_known_files and keeps_pages_apart(config):
            date = os.environ.get("SOURCE_DATE_EPOCH")
            settings = [self.written, address, date, tree_fingerprint(_TEMPLATES)]
            self.reuse = Reuse(self.plugin, settings, last, self.log)
            config.plugins["lecturekit/reuse"] = self.reuse
        with gathering(self.log):
            build(config, serve_url=address, dirty=bool(self.reuse))

    def _run_with_downloads(self, folder: Path, order: Order) -> None:
        """The PDFs are made from every page, so none is skipped."""
        from lecturekit.publish.plugin.downloads import Downloads

        self.config.site_dir, self.plugin.order = str(folder), order
        with gathering(self.log), ExitStack() as stack:
            self.config.plugins["lecturekit/downloads"] = downloads = Downloads(self.plugin, stack)
            build(self.config)
            self.warnings = downloads.finish(self.config)

    def _load(self) -> None:
        self.written = self.file.read_bytes()
        self.log: list[str] = []
        with gathering(self.log), self._as_unusable():
            self.config = config = load_config(str(self.file), site_dir=self._asked_dir)
        plugins = [each for each in config.plugins.values() if isinstance(each, LecturekitPlugin)]
        if not plugins:
            raise UnusableError(f"{self.file} does not list lecturekit under plugins")
        self.plugin = plugins[0]
        is_as_written = self.written == self.file.read_bytes()
        self.reads_only_known_files = is_as_written and reads_only_known_files(config, self.written)

    @contextmanager
    def _as_unusable(self) -> Iterator[None]:
        try:
            yield
        except MkDocsException as error:
            causes = "\n".join([error.format_message(), *self.log])
            raise UnusableError(f"{self.file}: {causes}") from error
