"""Where each named thing is at home, and what its number is."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lecturekit.notation.passage import Heading
from lecturekit.notation.scanner import Page
from lecturekit.notation.source import Source
from lecturekit.pipeline.directives import PLACING, Call, calls
from lecturekit.pipeline.examination import Examination

_NUMBERED = {
    "derivation": "Derivation",
    "label": "Derivation",
    "figure": "Figure",
    "explorer": "Figure",
    "map": "Figure",
    "simulation": "Simulation",
    "exercise": "Exercise",
}


@dataclass(frozen=True)
class Leaf:
    """A page of the site. Pages outside the chapters have no `chapter` number."""

    file: str
    url: str
    chapter: int | None = None

    def number(self, count: int) -> str:
        return f"{self.chapter}.{count}" if self.chapter else str(count)


@dataclass(frozen=True)
class Target:
    """`label` is such as "Figure 6.1", and empty for what is not numbered."""

    word: str
    leaf: Leaf
    label: str
    title: Source
    in_exercise: bool = False


def make_index(exam: Examination, leaves: Sequence[Leaf]) -> dict[str, Target]:
    """A thing is at home where it is first shown plainly in a chapter, or else first shown."""
    shown = [(leaf, *placed) for leaf in leaves for placed in _placed(exam.pages[leaf.file])]
    homes: dict[str, Call] = {}
    for _, call, _ in sorted(shown, key=lambda s: (s[1].option, not s[0].chapter, s[2])):
        homes.setdefault(call.name, call)
    index: dict[str, Target] = {}
    counts: Counter[tuple[Leaf, str]] = Counter()
    for leaf, call, in_exercise in shown:
        if homes[call.name] is call:
            is_solution = in_exercise and call.word in ("derivation", "label")
            label = "" if is_solution else _NUMBERED.get(call.word, "")
            counts[leaf, label] += 1
            label = label and f"{label} {leaf.number(counts[leaf, label])}"
            index[call.name] = Target(call.word, leaf, label, _title(call, exam), in_exercise)
    for leaf in leaves:
        if any(call.word == "errata" for call in calls(exam.pages[leaf.file])):
            for name, erratum in exam.listed_errata.items():
                index.setdefault(name, Target("erratum", leaf, "", erratum.title))
    return index


def page_title(page: Page) -> Source:
    """The first heading, or else the file's name."""
    start = next((p.span[0] for p in page.pieces if isinstance(p.item, Heading)), None)
    line = page.source.file if start is None else page.source.text[start:].partition("\n")[0]
    return Source(re.sub(r"^[# ]+|[# ]+$| *\{[:#. ][^{}]*\} *$", "", line), page.source.file, 1)


def by_leaf(index: Mapping[str, Target]) -> dict[Leaf, dict[str, Target]]:
    grouped: dict[Leaf, dict[str, Target]] = {}
    for name, target in index.items():
        grouped.setdefault(target.leaf, {})[name] = target
    return grouped


def _placed(page: Page) -> list[tuple[Call, bool]]:
    placed, in_exercise = [], False
    for call in calls(page):
        in_exercise = call.word == "exercise" or (in_exercise and call.word != "end")
        if call.word in PLACING:
            placed.append((call, in_exercise))
    return placed


def _title(call: Call, exam: Examination) -> Source:
    if card := exam.course.cards.get(call.name):
        return Source(f"{card.title} distribution", call.title.file, call.title.line)
    return getattr(exam.course.declarations.get(call.name), "title", call.title)
