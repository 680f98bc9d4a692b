"""Times the book's PDFs, as what they add to a warm build. Run it with .venv's Python."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2

from lecturekit.pipeline.cache import Cache

ROOT = Path(__file__).resolve().parent.parent
COMMAND = Path(sys.executable).with_name("lecturekit")
REPEATS = 3


def build(*arguments: str) -> tuple[float, float, int]:
    """Seconds of CPU, peak megabytes and the book's pages. A new folder defeats the shortcut."""
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder, "site")
        command = [COMMAND, "build", "--site-dir", site, *arguments]
        _, status, usage = os.wait4(subprocess.Popen(command, cwd=ROOT).pid, 0)
        if status:
            sys.exit("the book does not build")
        pages = sum(len(pypdfium2.PdfDocument(book)) for book in site.glob("book.pdf"))
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000, pages


def main() -> None:
    cache, pages = Cache.under(ROOT), build()[2]
    runs: dict[str, list[tuple[float, float, int]]] = {}
    for _ in range(REPEATS):
        runs.setdefault("no PDFs", []).append(build("--no-pdf"))
        runs.setdefault("no PDF changed", []).append(build())
        cache.put("pdf", "book.pdf", None)
        runs.setdefault("book.pdf", []).append(build())
        shutil.rmtree(cache.folder / "pdf")
        runs.setdefault("all PDFs", []).append(build())
    seconds = {name: statistics.median(run[0] for run in each) for name, each in runs.items()}
    for name, each in runs.items():
        added, peak = seconds[name] - seconds["no PDFs"], max(run[1] for run in each)
        print(f"{name:16}{added:+6.1f} s of CPU {peak:6.0f} MB at most")
    rate = 100 * (seconds["book.pdf"] - seconds["no PDFs"]) / pages
    print(f"book.pdf has {pages} pages, and takes {rate:.1f} s of CPU for each 100")


if __name__ == "__main__":
    main()
