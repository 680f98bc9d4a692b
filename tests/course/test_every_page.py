"""What must hold on every page of the book. Each is opened once, on a phone."""

import json
import os
import re
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path

HERE = Path(__file__).parent
AXE = HERE.parents[1] / "node_modules/axe-core/axe.min.js"
PHONE = 375
# axe-core takes seconds for a chapter, so it sees a page of each kind. AXE_PAGES='*' shows it all.
AUDITED = os.environ.get(
    "AXE_PAGES", "index.html */gamma/* */map/* labs/trial/* back/[rv]* manual/reading/*"
).split()


def script(name):
    return (HERE / name).read_text(encoding="utf-8")


def faults_in_grading(page, submit):
    for index, forms in enumerate(page.evaluate(script("answer_variants.js"))):
        wanted = [(forms["own"], "right"), (forms["rewritten"], "right")]
        for text, verdict in [*wanted, *((slip, "wrong") for slip in forms["slips"])]:
            if (got := submit(page, f"#box-{index}", text)) != verdict:
                yield f"{text} is {got}, where the answer is {forms['own']}"


def test_every_page_is_typeset_accessible_fits_a_phone_and_grades(visit, submit, book, address):
    page, faults, counts = visit("", PHONE), {}, Counter()
    for file in sorted(book.rglob("index.html")):
        path = file.relative_to(book).as_posix()
        page.goto(address + path)
        seen = page.evaluate(script("page_survey.js"))
        found = [*seen["raw"], *seen["unpreviewed"], *seen["unpickable"]]
        found += [f"{seen['width']} px wide"] * (seen["width"] > PHONE)
        found += faults_in_grading(page, submit)
        if any(fnmatch(path, pattern) for pattern in AUDITED):
            page.evaluate(AXE.read_text(encoding="utf-8"))
            found += page.evaluate(script("page_audit.js"))
        faults |= {path: found} if found else {}
        counts.update(seen["counts"])
    print(counts)
    assert faults == {}
    assert counts["scrolling"] <= 0.1 * counts["steps"]
    assert counts["exercises"] >= 90
    assert counts["answering"] >= 0.8 * counts["exercises"]


def test_search_snippets_hold_no_tex(book):
    entries = json.loads((book / "search/search_index.json").read_text(encoding="utf-8"))["docs"]
    texts = (re.sub("<code>.*?</code>", "", e["title"] + e["text"], flags=re.S) for e in entries)
    assert [raw for text in texts for raw in re.findall(r".{,20}(?:[\\$]|\{\{).{,20}", text)] == []
