"""Notices that a file has been saved. The system's events make that quick, and polling sure."""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from lecturekit.pipeline.fingerprints import Times, times_of
from lecturekit.pipeline.inputs import Inputs, path_of, state_of

# An editor saves in several steps.
_SECONDS_OF_CALM = 0.01
_MOST_WAITS = 20
_READING = ("opened", "closed_no_write")


class Saves(FileSystemEventHandler):
    """`wake` is set when there may be something new."""

    def __init__(self) -> None:
        self.wake = threading.Event()
        self._sources: set[Path] = set()
        self._inputs: dict[str, Path] = {}
        self._seen: Times = {}
        self._observer = Observer()
        self._observer.start()

    def watch(self, paths: Iterable[Path]) -> None:
        """From now on, watch these files and all within these folders too."""
        for path in {path.absolute() for path in paths} - self._sources:
            self._sources.add(path)
            self._seen = times_of([path]) | self._seen
            with suppress(OSError):  # the system limits how much may be watched
                folder = path if path.is_dir() else path.parent
                self._observer.schedule(self, str(folder), recursive=path.is_dir())

    def watch_inputs(self, inputs: Inputs) -> None:
        """Poll what jobs have read, wherever it lies. Of a folder, they read only the list."""
        for name in inputs.keys() - self._inputs.keys():
            if path := path_of(name):
                self._inputs[name] = path
                self._seen = times_of([path], within=False) | self._seen
                if state_of(name) != inputs[name]:  # it was saved after the job read it
                    self._seen[str(path)] = ()

    def any_new(self) -> bool:
        self.wake.clear()
        return self._now() != self._seen

    def settle(self) -> None:
        """Wait for the writing to end. What was saved until then is no longer new."""
        for _ in range(_MOST_WAITS):
            self.wake.clear()
            time.sleep(_SECONDS_OF_CALM)
            if not self.wake.is_set():
                break
        self._seen = self._now()

    def wait(self, seconds: float) -> None:
        self.wake.wait(seconds)

    def close(self) -> None:
        self._observer.stop()

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type not in _READING:
            self.wake.set()

    def _now(self) -> Times:
        return times_of(self._inputs.values(), within=False) | times_of(self._sources)
