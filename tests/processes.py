"""Runs lecturekit as a program, and finds the processes that it leaves behind."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

PROGRAM = Path(sys.executable).with_name("lecturekit")
_MARK = "LECTUREKIT_TEST_FOLDER"


def start(folder, *arguments, program=(PROGRAM,), **options):
    """In a process group of its own, as a shell would. All that it starts carries a mark."""
    return subprocess.Popen(
        [*program, *arguments],
        cwd=folder,
        env={**os.environ, _MARK: str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        process_group=0,
        **options,
    )


def strays(folder):
    """The marked processes that have not ended within a few seconds."""
    eventually(lambda: not _marked(folder), seconds=5)
    return _marked(folder)


def eventually(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := holds()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return found


def _marked(folder):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get(_MARK) == str(folder):
                found.append(process.cmdline())
    return found
