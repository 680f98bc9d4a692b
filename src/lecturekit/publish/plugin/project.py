"""A MkDocs project that the command line checks, builds or previews."""

import logging
import os
import re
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
from lecturekit.publish.plugin.hooks import FAULTS_FOUND, LecturekitPlugin, Order
from lecturekit.publish.plugin.reusing import HeadingsChangedError, KeptSite, LastSite, Reuse
from lecturekit.publish.plugin.sources import Sources

# These read nothing but the settings and the pages. Any other may read what we can't see.
_KNOWN_PLUGINS = {"lecturekit", "search", "material/search", "offline", "material/offline"}
_KNOWN_EXTENSIONS = re.compile(
    r"(?:markdown\.extensions\.)?(?:abbr|admonition|attr_list|codehilite|def_list|extra"
    r"|fenced_code|footnotes|md_in_html|meta|nl2br|sane_lists|smarty|tables|toc)"
    r"|pymdownx\.(?:arithmatex|betterem|blocks\.\w+|caret|critic|details|emoji|highlight"
    r"|inlinehilite|keys|magiclink|mark|smartsymbols|superfences|tabbed|tasklist|tilde)"
)
_READS_ELSEWHERE = re.compile(
    rb"!ENV|INHERIT|custom_icons|jieba|!!python(?!/[a-z/]+:(?:material|pymdownx)\.)"
)
_INHERIT = re.compile(rb"^INHERIT: *([^#\n]+)", re.MULTILINE)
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

    @property
    def settings_files(self) -> list[Path]:
        """mkdocs.yml, and those that it inherits from."""
        files = [self.file]
        while parent := _INHERIT.search(files[-1].read_bytes()):
            files.append(files[-1].parent / os.fsdecode(parent[1].strip(b"'\" \r")))
        return files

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
        # An author's template may show any page in any other.
        is_plain = not (config.theme.custom_dir or config.extra_templates)
        if self.reads_only_known_files and is_plain and config.theme.name == "material":
            date = os.environ.get("SOURCE_DATE_EPOCH")
            settings = [self.written, address, date, tree_fingerprint(_TEMPLATES)]
            self.reuse = Reuse(self.plugin, settings, last, self.log)
            config.plugins["lecturekit/reuse"] = self.reuse
        with self._logging():
            build(config, serve_url=address, dirty=bool(self.reuse))

    def _run_with_downloads(self, folder: Path, order: Order) -> None:
        """The PDFs are made from every page, so none is skipped."""
        from lecturekit.publish.plugin.downloads import Downloads

        self.config.site_dir, self.plugin.order = str(folder), order
        with self._logging(), ExitStack() as stack:
            self.config.plugins["lecturekit/downloads"] = downloads = Downloads(self.plugin, stack)
            build(self.config)
            self.warnings = downloads.finish(self.config)

    def _load(self) -> None:
        self.written = self.file.read_bytes()
        self.log: list[str] = []
        with self._logging(), self._as_unusable():
            self.config = config = load_config(str(self.file), site_dir=self._asked_dir)
        plugins = [each for each in config.plugins.values() if isinstance(each, LecturekitPlugin)]
        if not plugins:
            raise UnusableError(f"{self.file} does not list lecturekit under plugins")
        self.plugin = plugins[0]
        self.reads_only_known_files = (
            set(config.plugins) <= _KNOWN_PLUGINS
            and all(map(_KNOWN_EXTENSIONS.fullmatch, config.markdown_extensions))
            and not _READS_ELSEWHERE.search(self.written)
            and self.written == self.file.read_bytes()
        )

    @contextmanager
    def _as_unusable(self) -> Iterator[None]:
        try:
            yield
        except MkDocsException as error:
            causes = "\n".join([error.format_message(), *self.log])
            raise UnusableError(f"{self.file}: {causes}") from error

    @contextmanager
    def _logging(self) -> Iterator[None]:
        logger, handler = logging.getLogger("mkdocs"), _Gatherer(self.log)
        logger.setLevel(logging.WARNING)
        logger.addHandler(handler)
        logging.getLogger(build.__module__).addFilter(_is_no_warning_of_dirt)
        try:
            yield
        finally:
            logger.removeHandler(handler)
            logging.getLogger(build.__module__).removeFilter(_is_no_warning_of_dirt)


class _Gatherer(logging.Handler):
    def __init__(self, messages: list[str]) -> None:
        super().__init__()
        self._messages = messages

    def emit(self, record: logging.LogRecord) -> None:
        # Our own findings are printed apart, so that each line begins with its file.
        if not record.getMessage().startswith(FAULTS_FOUND):
            self._messages.append(self.format(record))


def _is_no_warning_of_dirt(record: logging.LogRecord) -> bool:
    """In strict mode MkDocs would count its warning against dirty builds, and fail."""
    return "'dirty' build" not in record.getMessage()
