"""Whatever stops a build leaves a whole site and no process. KILLS=100 tries that many kills."""

import itertools
import os
import random
import resource
import shutil
import signal
import sys
import time
from contextlib import suppress

import psutil
import pytest
from edits import Author, contents, differences
from processes import eventually, start, strays

BUILD = ("build", "--no-pdf")
# Ends the process, with no tidying up, just before the n-th thing that it does beside the site.
DYING = """
import os, sys
from lecturekit.cli import run

def count(event, arguments, left=[int(sys.argv.pop(1))]):
    is_step = event in ("os.rename", "shutil.rmtree") and ".site." in str(arguments[0])
    is_exchange = event == "ctypes.dlsym" and "rename" in arguments[1]
    if is_step and os.path.exists(arguments[0]) or is_exchange:
        left[0] -= 1
        left[0] or os._exit(9)

sys.addaudithook(count)
run()
"""


class Rebuild:
    """A course that was built and has been edited since. `reset` goes back to that."""

    def __init__(self, notes, monkeypatch):
        self.notes, self.root, self.site = notes, notes.root, notes.root / "site"
        author = Author(notes, monkeypatch, random.Random(0))
        self.run()
        shutil.copytree(self.site, self.root / "old/site")
        shutil.copytree(self.root / ".cache", self.root / "old/.cache")
        self.old = contents(self.site)
        author.edit_helper()
        author.edit_data()
        began = time.monotonic()
        self.run()
        self.seconds, self.new = time.monotonic() - began, contents(self.site)
        assert differences(self.old, self.new)

    def run(self):
        process = start(self.root, *BUILD)
        output = process.communicate()[0]
        assert process.returncode == 0, output

    def reset(self):
        for name in ("site", ".cache"):
            shutil.rmtree(self.root / name)
            shutil.copytree(self.root / "old" / name, self.root / name)

    def assert_recovers(self):
        site = {name: data for name, data in contents(self.site).items() if name[0] != "."}
        assert site in (self.old, self.new), differences(site, self.new)
        assert strays(self.root) == []
        self.run()
        assert set(differences(contents(self.site), self.new)) <= {".git/HEAD"}


@pytest.fixture(scope="module")
def prepared(shared_notes):
    with pytest.MonkeyPatch.context() as monkeypatch:
        yield Rebuild(shared_notes, monkeypatch)


@pytest.fixture
def rebuild(prepared):
    prepared.reset()
    return prepared


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)


def kill_a_worker(process):
    with suppress(psutil.Error):
        for worker in psutil.Process(process.pid).children()[:1]:
            worker.kill()


WAYS = [lambda process: process.kill(), press_ctrl_c, kill_a_worker, lambda p: p.terminate()]


@pytest.mark.parametrize("seed", range(int(os.environ.get("KILLS", 4))))
def test_a_kill_at_any_moment(rebuild, seed):
    process = start(rebuild.root, *BUILD)
    moment = random.Random(seed).uniform(0.15, 1)
    time.sleep(moment * rebuild.seconds)
    WAYS[seed % len(WAYS)](process)
    output = process.communicate(timeout=30)[0]
    # Python itself reports an interrupt that lands in a finaliser.
    assert "Traceback" not in output or "Exception ignored" in output
    rebuild.assert_recovers()


def test_a_kill_at_each_step_of_the_swap_loses_no_hidden_entry(rebuild):
    for step in itertools.count(1):
        rebuild.reset()
        rebuild.notes.write("site/.git/HEAD", "hosting")
        process = start(rebuild.root, str(step), *BUILD, program=(sys.executable, "-c", DYING))
        output = process.communicate()[0]
        assert process.returncode in (0, 9), output
        rebuild.assert_recovers()
        assert rebuild.notes.read("site/.git/HEAD") == "hosting"
        if process.returncode == 0:
            break
    assert step > 3


def test_a_disk_that_takes_no_more(rebuild):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    process = start(rebuild.root, *BUILD, preexec_fn=limit)
    output = process.communicate()[0]
    assert (process.returncode, "Traceback" in output) == (2, False), output
    assert "File too large" in output
    assert not [*rebuild.root.glob(".site.*-new"), *rebuild.root.glob(".cache/**/*.tmp")]
    rebuild.assert_recovers()


def test_builds_at_once(rebuild):
    processes = [start(rebuild.root, *BUILD) for _ in range(2)]
    outputs = [process.communicate()[0] for process in processes]
    assert [process.returncode for process in processes] == [0, 0], outputs
    assert sum("Built" in output for output in outputs) == 1
    assert differences(contents(rebuild.site), rebuild.new) == []


@pytest.mark.parametrize("stop", WAYS[:2], ids=["kill", "ctrl-c"])
def test_a_worker_that_is_stuck_ends_with_its_build(notes, stop):
    notes.write("docs/index.md", "# Home")
    module = """
        import subprocess
        subprocess.Popen(["sleep", "600"])
        open("started", "w")
        9 ** 9**9
    """
    notes.write("course/a.py", module)
    process = start(notes.root, *BUILD)
    assert eventually((notes.root / "started").exists)
    stop(process)
    assert process.wait(timeout=30) in (2, -signal.SIGKILL)
    assert strays(notes.root) == []
