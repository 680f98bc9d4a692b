"""Turns the plain-text cases into passages, and judges them."""

from dataclasses import dataclass
from pathlib import Path

from lecturekit.checker import judge
from lecturekit.distributions.catalogue import CATALOGUE
from lecturekit.notation.chains import find_links
from lecturekit.notation.passage import Formula, Given, Move, MoveKind
from lecturekit.notation.source import Source

CASES = Path(__file__).parent / "cases"


@dataclass
class Case:
    """In a file: `# title`, `given` or `also` lines, `!move` lines, and `verdicts: formula`."""

    title: str
    lines: list[str]

    def passage(self):
        blocks, expected, moves = [], [], []
        for line in self.lines:
            word, _, rest = line.partition(" ")
            if word in ("given", "also"):
                source = Source(rest.replace(" ; ", "\n"), self.title, 1)
                blocks.append(Given(source, narrows=word == "also"))
            elif word.startswith("!"):
                moves.append(Move(MoveKind(word[1:]), rest))
            else:
                verdicts, _, latex = line.partition(": ")
                inline = latex.startswith("$")
                source = Source(latex.strip("$"), self.title, len(blocks))
                blocks.append(Formula(source, inline, tuple(moves)))
                expected += verdicts.split()
                moves = []
        return blocks, expected


def read_cases(path):
    cases = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            cases.append(Case(f"{path.stem}: {line[2:]}", []))
        elif line.startswith(" "):
            cases[-1].lines[-1] += line
        elif line:
            cases[-1].lines.append(line)
    return cases


def judged(blocks):
    links, problems = find_links(blocks, CATALOGUE)
    assert problems == []
    return [(link.claim, judge(link.claim, CATALOGUE)) for link in links]


def judgement(latex, given=""):
    """Of a formula with one link."""
    blocks = [Given(Source(given, "page.md", 1)), Formula(Source(latex, "page.md", 9))]
    ((_, found),) = judged(blocks)
    return found
