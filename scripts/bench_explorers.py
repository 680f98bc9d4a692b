"""Times the redraw of each explorer of a built site in Chromium: `bench_explorers.py site`."""

import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import CDPSession, Locator, sync_playwright

STOPS = 7  # along each slider
# Resolves once the frame that shows the change has been painted.
MOVE = """(range, share) => {
  range.value = share * range.max;
  range.dispatchEvent(new Event("input"));
  return new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}"""


def sweep(figure: Locator, tools: CDPSession) -> list[float]:
    """Milliseconds of the page's thread for each move, with samples showing."""

    def clock() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    for button in figure.get_by_role("button", name="Draw samples").all():
        button.click()
    times = []
    for slider in figure.get_by_role("slider").element_handles():
        for stop in range(STOPS):
            before = clock()
            slider.evaluate(MOVE, stop / (STOPS - 1))
            times.append(clock() - before)
    return times


def main() -> None:
    print(f"{'ms of CPU a redraw':28} median  worst")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable")
        for file in sorted(Path(sys.argv[1]).resolve().rglob("*.html")):
            if "lk-explorer" in file.read_text(encoding="utf-8"):
                page.goto(file.as_uri())
                for figure in page.locator(".lk-explorer").all():
                    times, name = sweep(figure, tools), figure.get_attribute("id")
                    print(f"{name:28} {statistics.median(times):6.1f} {max(times):6.1f}")


if __name__ == "__main__":
    main()
