"""Tells the person who waits how far long work has come."""

import sys
import threading
from typing import Self

_QUIET_SECONDS = 1
# A terminal's line is written over. A log gets a new line, so it gets few.
_SECONDS_BETWEEN = {True: 0.1, False: 5}
_ERASE = "\x1b[K"


class Progress:
    """Long loops call `report` at every turn. This one tells nobody."""

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        pass


class StatusLine(Progress):
    """Within a `with` block, shows the latest report on standard error. Quick work shows none."""

    def __init__(self, in_logs: bool = True) -> None:
        self._stream, self._is_terminal = sys.stderr, sys.stderr.isatty()
        self._is_wanted, self._text = in_logs or self._is_terminal, ""
        self._finished = threading.Event()
        self._thread = threading.Thread(target=self._show, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        self._thread.join()

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        self._text = f"{stage}: {done} of {total}" if total else stage

    def _show(self) -> None:
        shown, between = "", _SECONDS_BETWEEN[self._is_terminal]
        pause = max(between, _QUIET_SECONDS)
        while self._is_wanted and not self._finished.wait(pause):
            if self._text != shown:
                shown, end = self._text, f"{_ERASE}\r" if self._is_terminal else "\n"
                print(shown, end=end, file=self._stream, flush=True)
            pause = between
        if shown and self._is_terminal:
            print(end=_ERASE, file=self._stream, flush=True)
