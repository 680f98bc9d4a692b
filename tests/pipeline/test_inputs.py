"""However a module gets at a file, an edit to the file runs it again."""

import json

OPENING = """
import glob, multiprocessing, os, subprocess, sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from lecturekit.authoring import derivation, step
"""
# Each sets `n`, which is 1 before `edit` and 2 after it.
WAYS = {
    "globbed": 'n = len(glob.glob("weeks/*/marks.txt"))',
    "listed": 'n = 1 + ("new.txt" in os.listdir())',
    "optional": 'try: n = int(np.loadtxt("new.txt"))\nexcept OSError: n = 1',
    "linked": 'n = int(Path("latest.txt").resolve().read_text())',
    "threaded": "n = max(ThreadPoolExecutor(4).map(lambda p: int(p.read_text()),"
    ' sorted(Path("many").iterdir())))',
    "piped": 'n = int(subprocess.check_output(["cat", "many/7"]))',
    "spawned": 'with multiprocessing.get_context("spawn").Pool(1) as pool:\n'
    '    n = int(pool.apply(Path("many/7").read_text))',
    **dict.fromkeys(("hooked", "hooked-too"), "from . import _finder\nfrom elsewhere import n"),
}
FINDER = """
import importlib.util, os, sys

class Finder:
    def find_spec(self, name, path, target=None):
        if name == "elsewhere":
            return importlib.util.spec_from_file_location(name, os.path.abspath("lib/code.py"))

sys.meta_path.append(Finder())
"""


def write_module(notes, name, code):
    claim = f"derivation('{name}', 'T', steps=[step(f'{{n}} = {{n}}')])"
    notes.write(f"course/{name}.py", f"{OPENING}{code}\n{claim}")


def numbers(notes):
    report = json.loads(notes.check("--format", "json").stdout)
    assert report["problems"] == []
    return {link["file"][len("course/") : -len(".py")]: link["left"] for link in report["links"]}


def edit(notes):
    for name in ("weeks/b/marks.txt", "new.txt", "many/7"):
        notes.write(name, "2")
    notes.write("lib/code.py", "n = 2")
    (notes.root / "latest.txt").unlink()
    (notes.root / "latest.txt").symlink_to("two.txt")


def test_every_way_of_reading_is_seen(notes):
    notes.configure("workers: 1")
    for name in ("weeks/a/marks.txt", "weeks/b/other.txt", "one.txt"):
        notes.write(name, "1")
    for number in range(8):
        notes.write(f"many/{number}", "1" + " " * 300_000)
    notes.write("two.txt", "2")
    notes.write("lib/code.py", "n = 1")
    notes.write("course/_finder.py", FINDER)
    (notes.root / "latest.txt").symlink_to("one.txt")
    for name, code in WAYS.items():
        write_module(notes, name, code)
    assert numbers(notes) == dict.fromkeys(WAYS, "1")
    edit(notes)
    assert numbers(notes) == dict.fromkeys(WAYS, "2")


def test_no_job_meets_the_settings_of_the_one_before(notes):
    look = """
import decimal, mpmath, warnings
np.exp(-1000.0), warnings.warn("harmless")
seen = mpmath.mp.dps, np.get_printoptions()["precision"], decimal.getcontext().prec
n = sum(seen) + ("lib" in sys.path) + ("SET" in os.environ)
"""
    change = """
mpmath.mp.dps = decimal.getcontext().prec = 30
np.set_printoptions(precision=2), np.seterr(all="raise"), warnings.simplefilter("error")
sys.path.append("lib"), os.environ.update(SET="1")
"""
    notes.configure("workers: 1")
    write_module(notes, "first", look + change)
    write_module(notes, "second", look)
    first, second = numbers(notes).values()
    assert first == second


def test_a_file_that_is_saved_between_two_jobs_is_not_taken_for_unchanged(notes):
    notes.configure("workers: 1")
    notes.write("docs/index.md", "# Home")
    notes.write("n.txt", "1")
    write_module(notes, "first", 'n = open("n.txt").read()\nopen("n.txt", "w").write("2")')
    write_module(notes, "second", 'n = open("n.txt").read()')
    for expected in (["1", "2"], ["2", "2"]):
        assert notes.build("--no-pdf").exit_code == 0
        assert [link["left"] for link in notes.verification()["links"]] == expected
