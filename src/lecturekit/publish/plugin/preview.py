"""`lecturekit serve`. A save is followed by two builds.

The first is *hurried*. It makes only the *urgent* pages, which are on a screen or were edited,
and leaves the others *behind*. If it meets figures and simulations that are out of date, it shows
their last results, and the course is *provisional*. The second build catches up with all that,
and gives way to the next save.
"""

import gc
import shutil
import sys
import time
from collections.abc import Collection
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from mkdocs.exceptions import MkDocsException

from lecturekit.pipeline.errors import UnusableError
from lecturekit.pipeline.fingerprints import files_in
from lecturekit.pipeline.jobs import load_libraries
from lecturekit.pipeline.pool import Pool
from lecturekit.pipeline.progress import Progress, StatusLine
from lecturekit.publish.katex import Typesetter
from lecturekit.publish.plugin.foreseeing import settings_files
from lecturekit.publish.plugin.hooks import Order
from lecturekit.publish.plugin.project import Project
from lecturekit.publish.plugin.reusing import KeptSite, LastSite
from lecturekit.publish.plugin.server import Server
from lecturekit.publish.saves import Saves

# The browser has the processor to itself for this long before the other pages are rebuilt.
_SECONDS_OF_REST = 0.4
_SECONDS_BETWEEN_TRIES = 1
_OF_ALL_PAGES = {"search/search_index.json", "search/search_index.js"}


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
        self._latest, self._folders = project, (project.site_dir / str(n) for n in count())
        self._cache = project.settings.cache
        self._pool = stack.enter_context(project.settings.pool)
        self._spare = stack.enter_context(Pool(1))  # never busy with a figure when a save comes
        self._typesetter = stack.enter_context(closing(Typesetter(self._cache)))
        self._saves = stack.enter_context(closing(Saves()))
        self._server = Server(port, urlsplit(project.config.site_url or "/").path, self._saves.wake)
        self._sites, self._kept = [next(self._folders)], KeptSite()
        self._prepared: Project | None = None
        self._is_behind, self._faults, self._rested = False, "", 0.0
        try:
            stack.enter_context(self._server.listening())
        except OSError as error:
            raise UnusableError(f"can't listen on port {port}: {error.strerror}") from error
        plugins = project.config.plugins
        plugins.on_startup(command="serve", dirty=False)
        stack.callback(plugins.on_shutdown)

    def run(self) -> None:
        with StatusLine() as status:
            self._build(status)
        config = self._latest.config  # as in MkDocs, this event follows the first build
        config.plugins.on_serve(self._server, config=config, builder=self._server.builder)
        self._saves.watch(self._server.watched)
        self._warm_up()
        print(f"Serving on {self._server.url} until Ctrl-C.", file=sys.stderr, flush=True)
        while True:
            if self._saves.any_new():
                self._server.hold()
                self._saves.settle()
                self._build(Progress(), urgent=self._server.open_pages)
                self._rested = time.monotonic() + _SECONDS_OF_REST
            elif self._is_behind and (self._server.is_awaited or time.monotonic() > self._rested):
                self._build(_UntilSaved(self._saves))
            else:
                self._tidy_and_prepare()
                self._saves.wait(_SECONDS_OF_REST)

    def _warm_up(self) -> None:
        """Load now what the first edited equation would wait for."""
        from lecturekit.checker import judge  # noqa: F401

        if self._latest.settings.course:
            self._spare.submit(load_libraries)
        self._typesetter.start()
        gc.collect()
        gc.freeze()  # or a search of all that is loaded would now and then delay a save

    def _tidy_and_prepare(self) -> None:
        """Work that no save should wait for. Each build needs settings that are freshly loaded."""
        if time.monotonic() < self._rested:
            return
        while len(self._sites) > 2:  # a request may still be on its way into the last but one
            shutil.rmtree(self._sites.pop(0), ignore_errors=True)
        if self._prepared is None and self._latest.reads_only_known_files:
            with suppress(UnusableError, OSError):  # the next build says why
                self._prepared = self._loaded()

    def _loaded(self) -> Project:
        prepared, self._prepared, latest = self._prepared, None, self._latest
        if (
            prepared
            and prepared.reads_only_known_files
            and prepared.written == latest.file.read_bytes()
        ):
            return prepared
        return Project(latest.file, latest.site_dir, is_instructors=latest.is_instructors)

    def _build(self, progress: Progress, urgent: Collection[str] | None = None) -> None:
        folder, start = next(self._folders), time.monotonic()
        try:
            self._run(folder, progress, urgent)
        except _Superseded:
            shutil.rmtree(folder, ignore_errors=True)
        except Exception as error:  # whatever it is, the next save may mend it
            shutil.rmtree(folder, ignore_errors=True)
            # Settings may name a folder that is yet to be made, which nothing watches.
            self._is_behind = isinstance(error, UnusableError)
            self._rested = time.monotonic() + _SECONDS_BETWEEN_TRIES
            self._show((), (), _described(error, self._latest))
        else:
            self._publish(self._latest, folder)
            if urgent is not None:
                print(f"Rebuilt in {time.monotonic() - start:.2f} s.", file=sys.stderr, flush=True)

    def _run(self, folder: Path, progress: Progress, urgent: Collection[str] | None) -> None:
        self._latest.plugin.failure, self._latest.log = "", []
        self._latest = project = self._loaded()
        self._saves.watch(
            [
                *settings_files(project.file),
                *project.source_folders,
                *map(Path, project.config.watch),
            ]
        )
        settings = replace(
            project.settings,
            cache=self._cache,
            pool=self._pool if urgent is None else self._spare,
            progress=progress,
            hurried=urgent is not None,
        )
        order = Order(settings, project.is_instructors, self._typesetter)
        project.run(folder, order, LastSite(self._sites[-1], self._kept, urgent), self._server.url)

    def _publish(self, project: Project, folder: Path) -> None:
        course, reuse = project.plugin.publication.exam.course, project.reuse
        before, self._kept = self._kept, reuse.kept if reuse else KeptSite()
        behind = reuse.behind if reuse else set()
        self._is_behind = bool(behind) or course.is_provisional
        self._saves.watch_inputs(course.inputs)
        self._sites.append(folder)
        pages = files_in(folder) if not reuse else {*before.pages, *self._kept.pages}
        changed = [p for p in pages if not reuse or _html(before, p) != _html(self._kept, p)]
        for warning in project.log:
            print(warning, file=sys.stderr, flush=True)
        self._show(changed, behind | _OF_ALL_PAGES if behind else (), project.plugin.failure)

    def _show(self, changed: Collection[str], behind: Collection[str], faults: str) -> None:
        self._server.show(self._sites[-1], changed, behind, faults)
        if faults != self._faults:
            print(faults or "No faults are left.", file=sys.stderr, flush=True)
        self._faults = faults


def _html(site: KeptSite, page: str) -> str:
    return site.pages[page].html if page in site.pages else ""


def _described(error: Exception, project: Project) -> str:
    """The findings come first: MkDocs stops at a page that isn't UTF-8 without naming it."""
    if isinstance(error, MkDocsException):
        cause = "" if project.plugin.failure else error.format_message()
    else:
        cause = (
            str(error) if isinstance(error, UnusableError) else f"{type(error).__name__}: {error}"
        )
    return "\n".join(filter(None, [project.plugin.failure, *project.log, cause]))
