"""Builds the same lectures with lecturekit and with each installed peer."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchmark.builders import LECTUREKIT, PEERS, Builder
from benchmark.timing import Cost, timed, typical

PAGES, MANY_PAGES = 20, 200
MODES = COLD, UNCHANGED, ONE_WORD = "cold build", "nothing changed", "one word changed"
_WARM_RUNS = 3
_WITH_PDFS = replace(LECTUREKIT, name="lecturekit, with PDFs", command=("lecturekit", "build"))

Results = dict[str, dict[str, Cost]]


def race(peers: Path, repeats: int) -> None:
    rivals = [peer for peer in PEERS if peer.is_installed(peers)]
    for absent in (peer.name for peer in PEERS if peer not in rivals):
        print(f"{absent} is not installed; pass --install")
    results = _results([(b, PAGES) for b in (LECTUREKIT, *rivals, _WITH_PDFS)], peers, repeats)
    _print(results, LECTUREKIT.name)


def scaling(peers: Path, repeats: int) -> None:
    sizes = [(replace(LECTUREKIT, name=f"{n} pages"), n) for n in (PAGES, MANY_PAGES)]
    _print(_results(sizes, peers, repeats), sizes[0][0].name)


def _results(entrants: Sequence[tuple[Builder, int]], peers: Path, repeats: int) -> Results:
    """The entrants take turns, so that a slow spell of the machine falls on them all."""
    costs = {builder.name: {mode: [] for mode in MODES} for builder, _ in entrants}
    for _ in range(repeats):
        for builder, pages in entrants:
            with tempfile.TemporaryDirectory() as folder:
                for mode, cost in _round(builder, pages, builder.programs(peers), Path(folder)):
                    costs[builder.name][mode].append(cost)
    return {name: {mode: typical(each[mode]) for mode in MODES} for name, each in costs.items()}


def _round(builder: Builder, pages: int, programs: Path, folder: Path) -> list[tuple[str, Cost]]:
    builder.write(folder, pages)
    costs = [(COLD, timed(programs, builder.command, folder))]
    for count, source in enumerate(sorted(folder.glob(f"docs/lecture{builder.page}"))[:_WARM_RUNS]):
        costs.append((UNCHANGED, timed(programs, builder.command, folder)))
        word = f"glimpse{count}"
        source.write_text(source.read_text("utf-8").replace("look", word, 1), "utf-8")
        costs.append((ONE_WORD, timed(programs, builder.command, folder)))
        _require_whole(builder, folder, source.stem, word)
    return costs


def _require_whole(builder: Builder, folder: Path, name: str, word: str) -> None:
    """A builder that skipped the edit or the figures would be fast for nothing."""
    site = folder / builder.output
    page = next(
        path for path in (site / name / "index.html", site / f"docs/{name}.html") if path.exists()
    )
    html = page.read_text(encoding="utf-8")
    figures = sum(map(html.count, ('id="figure_1"', '--figure_1"', "image/png", "_images/")))
    if word not in html or figures < 2 or "Traceback" in html:
        raise SystemExit(f"{builder.name} did not build {name} whole")


def _print(results: Results, base: str) -> None:
    def cell(name: str, mode: str) -> str:
        seconds = results[name][mode].seconds
        return f"{seconds:9.2f} s {seconds / results[base][mode].seconds:7.1f}×"

    print(f"{'':22}", *(f"{mode:>20}" for mode in MODES), f"{'memory':>9}")
    for name, costs in results.items():
        cells = (cell(name, mode) for mode in MODES)
        print(f"{name:22}", *cells, f"{max(cost.megabytes for cost in costs.values()):6.0f} MB")
