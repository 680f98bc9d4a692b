"""`lecturekit serve`: after a save, first rebuilds what is on the screen, and then the rest."""

import logging
import shutil
import sys
import threading
import time
from collections.abc import Collection
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from mkdocs.exceptions import MkDocsException

from lecturekit.pipeline.errors import UnusableError
from lecturekit.pipeline.jobs import load_libraries
from lecturekit.pipeline.pool import Pool
from lecturekit.pipeline.progress import Progress, StatusLine
from lecturekit.publish.katex import Typesetter
from lecturekit.publish.plugin.hooks import Order
from lecturekit.publish.plugin.project import Project, logging_from
from lecturekit.publish.plugin.reusing import KeptSite
from lecturekit.publish.plugin.server import Server
from lecturekit.publish.saves import Saves

# The browser has the processor to itself for this long before the other pages are rebuilt.
_SECONDS_OF_REST = 0.4


class _Superseded(BaseException):
    """Like an interrupt, this is no error for MkDocs to report."""


class _UntilSaved(Progress):
    def __init__(self, saves: Saves) -> None:
        self._saves = saves

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        if self._saves.wake.is_set() and self._saves.any_new():
            raise _Superseded


def serve(file: Path, port: int, is_instructors: bool) -> None:
    """Runs until it is interrupted."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="lecturekit-")))
        _Preview(Project(file, folder, is_instructors=is_instructors), port, stack).run()


class _Preview:
    """Each build goes into a new folder. The cache, the workers and V8 outlast it."""

    def __init__(self, project: Project, port: int, stack: ExitStack) -> None:
        self._first, self._folders = project, (project.site_dir / str(n) for n in count())
        self._cache = project.settings.cache
        self._pool = stack.enter_context(project.settings.pool)
        self._spare = stack.enter_context(Pool(1))  # never busy with a figure when a save comes
        self._typesetter = stack.enter_context(closing(Typesetter(self._cache)))
        self._saves = stack.enter_context(closing(Saves(threading.Event())))
        self._server = Server(port, urlsplit(project.config.site_url or "/").path, self._saves.wake)
        self._sites, self._kept = [next(self._folders)], KeptSite()
        self._is_behind, self._faults = False, ""
        try:
            stack.enter_context(self._server.listening())
        except OSError as error:
            raise UnusableError(f"can't listen on port {port}: {error.strerror}") from error
        plugins = project.config.plugins
        plugins.on_startup(command="serve", dirty=False)
        stack.callback(plugins.on_shutdown)
        plugins.on_serve(self._server, config=project.config, builder=self._server.builder)

    def run(self) -> None:
        with StatusLine() as status:
            self._build(status)
        self._warm_up()
        print(f"Serving on {self._server.url} until Ctrl-C.", file=sys.stderr, flush=True)
        rested = 0.0
        while True:
            if self._saves.any_new():
                self._server.hold()
                self._saves.settle()
                self._build(Progress(), urgent=self._server.open_pages)
                rested = time.monotonic() + _SECONDS_OF_REST
            elif self._is_behind and (self._server.is_awaited or time.monotonic() > rested):
                self._build(_UntilSaved(self._saves))
            else:
                self._saves.wait(_SECONDS_OF_REST)

    def _warm_up(self) -> None:
        """Load now what the first edited equation would wait for."""
        from lecturekit.checker import judge  # noqa: F401

        if self._first.settings.course:
            self._spare.submit(load_libraries)
        self._typesetter.start()

    def _build(self, progress: Progress, urgent: Collection[str] | None = None) -> None:
        folder, first, start = next(self._folders), self._first, time.monotonic()
        try:
            project = Project(first.file, folder, is_instructors=first.is_instructors)
            sources = [*project.source_folders, *map(Path, project.config.watch)]
            self._saves.watch([project.file, *sources, *self._server.watched])
            settings = replace(project.settings, cache=self._cache, progress=progress)
            pool = self._pool if urgent is None else self._spare
            settings = replace(settings, pool=pool, hurried=urgent is not None)
            order = Order(settings, first.is_instructors, typesetter=self._typesetter)
            with logging_from(logging.WARNING, lambda record: record.levelno < logging.ERROR):
                project.run(folder, order, self._sites[-1], self._kept, self._server.url, urgent)
        except _Superseded:
            shutil.rmtree(folder, ignore_errors=True)
        except Exception as error:  # whatever it is, the next save may mend it
            shutil.rmtree(folder, ignore_errors=True)
            self._is_behind = False
            self._show((), _described(error))
        else:
            self._publish(project, folder)
            if urgent is not None:
                print(f"Rebuilt in {time.monotonic() - start:.2f} s.", file=sys.stderr, flush=True)

    def _publish(self, project: Project, folder: Path) -> None:
        course, reuse = project.plugin.publication.exam.course, project.reuse
        before, self._kept = self._kept, reuse.kept if reuse else KeptSite()
        behind = reuse.behind if reuse else set()
        self._is_behind = bool(behind) or course.is_provisional
        self._saves.watch_inputs(course.inputs)
        self._sites.append(folder)
        pages = self._server.open_pages
        if not reuse or any(_html(before, page) != _html(self._kept, page) for page in pages):
            self._server.hold()
        self._show(behind, project.plugin.failure)
        while len(self._sites) > 2:  # a request may still be on its way into the last but one
            shutil.rmtree(self._sites.pop(0), ignore_errors=True)

    def _show(self, behind: Collection[str], faults: str) -> None:
        self._server.show(self._sites[-1], behind, faults)
        if faults != self._faults:
            print(faults or "No faults are left.", file=sys.stderr, flush=True)
        self._faults = faults


def _html(site: KeptSite, page: str) -> str:
    return site.pages[page].html if page in site.pages else ""


def _described(error: Exception) -> str:
    if isinstance(error, MkDocsException):
        return error.format_message()
    return str(error) if isinstance(error, UnusableError) else f"{type(error).__name__}: {error}"
