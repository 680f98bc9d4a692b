"""Times `lecturekit check` and the book's builds, on a copy. Run it with .venv's Python."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
COMMAND = Path(sys.executable).with_name("lecturekit")
PAGE = "docs/univariate/gamma.md"
REPEATS = 3


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def run(book: Path, *arguments: str) -> Cost:
    """Memory is the largest sum over the command and its workers, sampled as they run."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([COMMAND, *arguments], cwd=book, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.NoSuchProcess:
            pass  # a worker ended between the two calls
        time.sleep(0.02)
    if process.returncode:
        sys.exit(f"lecturekit {' '.join(arguments)} exited with {process.returncode}")
    return Cost(time.perf_counter() - start, peak / 1e6)


def measure(book: Path) -> dict[str, list[Cost]]:
    costs: dict[str, list[Cost]] = {}
    for repeat in range(REPEATS):
        shutil.rmtree(book / ".cache", ignore_errors=True)
        costs.setdefault("cold build", []).append(run(book, "build"))
        costs.setdefault("nothing changed", []).append(run(book, "build"))
        with (book / PAGE).open("a", encoding="utf-8") as page:
            page.write(f"\nWord{repeat}.\n")
        costs.setdefault("one word changed", []).append(run(book, "build"))
        costs.setdefault("check one page", []).append(run(book, "check", PAGE, "--no-cache"))
    return costs


def link_times(book: Path) -> list[float]:
    """Milliseconds to judge each distinct claim of the book, the first time that it is met."""
    from lecturekit.checker import judge
    from lecturekit.distributions.catalogue import CATALOGUE
    from lecturekit.pipeline.selection import within_project
    from lecturekit.publish.plugin import Project

    project = Project(book / "mkdocs.yml")
    report = within_project([book / "docs"], project.settings, project.pages).report
    times = []
    for claim in dict.fromkeys(finding.link.claim for finding in report.findings):
        start = time.process_time()
        judge(claim, CATALOGUE)
        times.append(1000 * (time.process_time() - start))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder)
        shutil.copy(ROOT / "mkdocs.yml", book)
        for part in ("docs", "src/lecturekit/course"):
            shutil.copytree(ROOT / part, book / part)
        costs, links = measure(book), link_times(book)
    medians = {name: statistics.median(c.seconds for c in runs) for name, runs in costs.items()}
    print(f"{os.cpu_count()} cores; median wall time of {REPEATS} runs")
    for name, seconds in medians.items():
        share, peak = seconds / medians["cold build"], max(c.megabytes for c in costs[name])
        print(f"{name:18}{seconds:6.2f} s {share:6.1%} of cold {peak:6.0f} MB at most")
    print(
        f"{len(links)} links: median {statistics.median(links):.1f} ms of CPU, "
        f"slowest {max(links):.0f} ms, {sum(links) / 1000:.2f} s in all"
    )


if __name__ == "__main__":
    main()
