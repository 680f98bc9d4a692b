"""Times the redraw of each explorer of a built site in Chromium."""

import shutil
from pathlib import Path

import numpy as np
from playwright.sync_api import CDPSession, Locator, sync_playwright

STOPS = 5  # along each slider
REDRAW = ("ScriptDuration", "RecalcStyleDuration", "LayoutDuration")
# Resolves once the frame that shows the change has been painted.
MOVE = """(range, share) => {
  range.value = share * range.max;
  range.dispatchEvent(new Event("input"));
  return new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}"""


def sweep(figure: Locator, tools: CDPSession) -> np.ndarray:
    """For each move, with samples showing: milliseconds for the redraw, and for its whole frame."""

    def clock() -> np.ndarray:
        spent = {m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]}
        return 1000 * np.array([sum(spent[part] for part in REDRAW), spent["ThreadTime"]])

    for button in figure.locator("[data-lk-part=draw]").all():
        button.evaluate("button => { button.scrollIntoView({block: 'end'}); button.click() }")
    times = []
    for slider in figure.locator("[type=range]").element_handles():
        for stop in range(STOPS):
            before = clock()
            slider.evaluate(MOVE, stop / (STOPS - 1))
            times.append(clock() - before)
    return np.array(times)


def redraws(site: Path) -> None:
    print(f"{'ms of CPU':24} redraw: median  worst  frame: median  worst")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        for file in sorted(site.rglob("*.html")):
            if "lk-explorer" in file.read_text(encoding="utf-8"):
                page.goto(file.as_uri())
                for figure in page.locator(".lk-explorer").all():
                    times, name = sweep(figure, tools), figure.get_attribute("id")
                    pairs = (f"{np.median(part):14.1f} {max(part):6.1f}" for part in times.T)
                    print(f"{name:24}", *pairs)
