"""Times the real book, on a copy: its builds, its preview, and the checker on its links."""

import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from environment import ROOT

from benchmark.timing import Cost, timed, typical

PROGRAMS = Path(sys.executable).parent
COURSE = "src/lecturekit/course"
# The pages that are edited, and the modules that hold their derivations.
CHAPTERS = {
    "univariate/gamma": "gamma",
    "univariate/poisson": "poisson",
    "tools/matrices": "matrices",
    "multivariate/wishart": "wishart",
    "inference/bayes": "bayes",
}
_SECONDS_BETWEEN_SAVES = 5
_LAST_SIDE = re.compile(r'step\(\s*(?:r"[^"]*"\s*)*r"[^"]*=[^"]+(?=",)')


@contextmanager
def _copy() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder)
        shutil.copy(ROOT / "mkdocs.yml", book)
        for part in ("docs", COURSE):
            shutil.copytree(ROOT / part, book / part)
        yield book


def builds(repeats: int) -> None:
    costs: dict[str, list[Cost]] = {}
    for _ in range(repeats):
        for options, kind in ((("--no-pdf",), "no PDFs"), ((), "with PDFs")):
            with _copy() as book:
                build = ("lecturekit", "build", *options)
                costs.setdefault(f"{kind}, cold", []).append(timed(PROGRAMS, build, book))
                costs.setdefault(f"{kind}, unchanged", []).append(timed(PROGRAMS, build, book))
                _append(book / "docs/univariate/gamma.md", "\nWord.\n")
                costs.setdefault(f"{kind}, one word", []).append(timed(PROGRAMS, build, book))
        for page in CHAPTERS:
            check = ("lecturekit", "check", f"docs/{page}.md", "--no-cache")
            costs.setdefault("check one page", []).append(timed(PROGRAMS, check, ROOT))
    cold = typical(costs["no PDFs, cold"])
    for name, cost in sorted((name, typical(each)) for name, each in costs.items()):
        memory = f"{cost.megabytes:6.0f} MB" if cost.seconds > 1 else ""
        print(f"{name:22}{cost.seconds:6.2f} s {cost.seconds / cold.seconds:7.1%} of cold {memory}")


def links() -> None:
    """Each distinct claim is timed the first time that it is met."""
    from lecturekit.checker import judge
    from lecturekit.distributions.catalogue import CATALOGUE
    from lecturekit.pipeline.selection import within_project
    from lecturekit.publish.plugin import Project

    project = Project(ROOT / "mkdocs.yml")
    report = within_project([ROOT / "docs"], project.settings, project.pages).report
    times = []
    for claim in dict.fromkeys(finding.link.claim for finding in report.findings):
        start = time.process_time()
        judge(claim, CATALOGUE)
        times.append(1000 * (time.process_time() - start))
    print(
        f"{len(times)} links: median {statistics.median(times):.1f} ms of CPU, "
        f"slowest {max(times):.0f} ms, {sum(times) / 1000:.1f} s in all"
    )


def preview(repeats: int) -> None:
    """From the save until the server has sent the page that shows it."""
    times: dict[str, list[float]] = {}
    with _copy() as book, _serving(book) as address:
        for count, (page, module) in enumerate([*CHAPTERS.items()] * repeats, 7001):
            url, source = f"{address}{page}/", book / f"docs/{page}.md"
            edits = {
                "a sentence": (source, f"\nWord{count}.\n", f"Word{count}"),
                "an equation in a page": (
                    source,
                    f"\n$${count} + 0 = {count}$$\n",
                    f"{count}</mn>",
                ),
                "a step in a module": (book / COURSE / f"{module}.py", "", f"1{count}</mn>"),
            }
            for kind, (file, addition, shown) in edits.items():
                _wait_for("</html>", url)
                time.sleep(_SECONDS_BETWEEN_SAVES)
                start = time.perf_counter()
                _append(file, addition) if addition else _lengthen_step(file, f"1{count}")
                _wait_for(shown, url)
                times.setdefault(kind, []).append(time.perf_counter() - start)
    for kind, each in times.items():
        print(f"{kind:22} median {statistics.median(each):5.2f} s, slowest {max(each):5.2f} s")


def _append(file: Path, text: str) -> None:
    with file.open("a", encoding="utf-8") as stream:
        stream.write(text)


def _lengthen_step(module: Path, number: str) -> None:
    """The step stays true, but is new to the checker and to KaTeX."""
    text = module.read_text(encoding="utf-8")
    end = _LAST_SIDE.search(text).end()
    module.write_text(rf"{text[:end]} \cdot \frac{{{number}}}{{{number}}}{text[end:]}", "utf-8")


@contextmanager
def _serving(book: Path) -> Iterator[str]:
    timed(PROGRAMS, ("lecturekit", "build", "--no-pdf"), book)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [PROGRAMS / "lecturekit", "serve", "--port", str(port)]
    with subprocess.Popen(command, cwd=book, stderr=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stderr if line.startswith("Serving"))
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def _wait_for(text: str, url: str) -> None:
    opener, deadline = build_opener(ProxyHandler({})), time.monotonic() + 60
    while time.monotonic() < deadline:
        with opener.open(url) as page:
            if text.encode() in page.read():
                return
        time.sleep(0.01)
    sys.exit(f"{url} never came to show {text}")
