"""A MkDocs project that the command line checks, builds or serves."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from lecturekit.pipeline.settings import UnusableError
from lecturekit.publish.offline import write_zip
from lecturekit.publish.plugin.hooks import LecturekitPlugin


class Project:
    """A site's settings, loaded and validated."""

    def __init__(
        self,
        file: Path,
        site_dir: Path | None = None,
        use_cache: bool = True,
        is_instructors: bool = False,
    ) -> None:
        self.file = file
        with _logging(logging.WARNING), _as_unusable(file):
            self.config = load_config(str(file), site_dir=site_dir and str(site_dir.resolve()))
            plugins = [p for p in self.config.plugins.values() if isinstance(p, LecturekitPlugin)]
            if not plugins:
                raise UnusableError(f"{file} does not list lecturekit under plugins")
            self.plugin = plugins[0]
            self.plugin.config.cache &= use_cache
            self.settings = self.plugin.settings(self.config)
        self.site_dir = Path(self.config.site_dir).resolve()
        self.is_instructors = is_instructors
        if is_instructors and not site_dir:  # beside the folder that gets deployed
            self.site_dir = self.site_dir.with_name(f"{self.site_dir.name}-instructor")

    @property
    def pages(self) -> list[Path]:
        return self.plugin.pages(self.config)

    def build(self, folder: Path, with_pdfs: bool) -> str:
        """Build into `folder`. Return what is at fault, or nothing."""
        self.config.site_dir = str(folder)
        self.config.plugins.on_startup(command="build", dirty=False)
        self.plugin.makes_pdfs, self.plugin.is_instructors = with_pdfs, self.is_instructors
        try:
            # The caller prints our findings itself, so that each line begins with its file.
            with _logging(logging.WARNING, lambda record: not self.plugin.failure):
                build(self.config)
        except MkDocsException as error:
            return self.plugin.failure or error.format_message()
        finally:
            self.config.plugins.on_shutdown()
        if with_pdfs:
            write_zip(folder, self.config.site_name)
        return ""

    def serve(self, port: int) -> None:
        from mkdocs.commands.serve import serve

        self.plugin.is_instructors = self.is_instructors  # MkDocs keeps the plugin
        with _logging(logging.INFO), _as_unusable(self.file):
            serve(str(self.file), dev_addr=f"127.0.0.1:{port}")


@contextmanager
def _as_unusable(file: Path) -> Iterator[None]:
    try:
        yield
    except MkDocsException as error:
        raise UnusableError(f"{file}: {error.format_message()}") from error


@contextmanager
def _logging(level: int, keeps: Callable[[logging.LogRecord], bool] = bool) -> Iterator[None]:
    logger, handler = logging.getLogger("mkdocs"), logging.StreamHandler()
    handler.addFilter(keeps)
    logger.setLevel(level)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
