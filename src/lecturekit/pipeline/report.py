"""A run's findings, and their renderings as text, JSON and CI annotations."""

import json
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field

import msgspec

from lecturekit.checker.verdicts import Judgement, Verdict
from lecturekit.notation.claims import Link
from lecturekit.notation.passage import MoveKind
from lecturekit.notation.source import Problem

_RELATIONS = {"=": "=", ":=": ":=", "propto": r"\propto"}


@dataclass(frozen=True)
class Finding:
    """`typed` holds the two sides as the author wrote them, macros and all."""

    link: Link
    judgement: Judgement
    typed: tuple[str, str]

    @property
    def is_erratum(self) -> bool:
        """Wrong on purpose, and shown to be so."""
        marked = self.link.claim.argument(MoveKind.WRONG) is not None
        return marked and self.judgement.verdict is Verdict.REFUTED

    @property
    def equation(self) -> str:
        claim = self.link.claim
        return f"{claim.left} {_RELATIONS[claim.relation]} {claim.right}"

    def fails(self, strict: bool) -> bool:
        return self.judgement.fails(strict) and not self.is_erratum

    def record(self) -> dict[str, object]:
        counterexample = self.judgement.counterexample
        return {
            "file": self.link.file,
            "line": self.link.line,
            "left": self.typed[0],
            "right": self.typed[1],
            "verdict": self.judgement.verdict.value,
            "reason": self.judgement.reason,
            "counterexample": counterexample and asdict(counterexample),
        }

    def message(self) -> str:
        judgement = self.judgement
        equation = f" {_RELATIONS[self.link.claim.relation]} ".join(self.typed)
        lines = [f"{judgement.verdict}: {judgement.reason}", " ".join(equation.split())]
        if example := judgement.counterexample:
            if example.values:
                values = (f"{symbol} = {value}" for symbol, value in example.values.items())
                lines.append(f"at     {', '.join(values)}")
            lines += [f"left   {example.left}", f"right  {example.right}"]
        if judgement.needless_waiver:
            lines.append("the checker confirms this link, so its waiver can go")
        return "\n".join(["\n    ".join(lines), *self._block_to_paste()])

    def _block_to_paste(self) -> list[str]:
        """Not indented, since Markdown would take it for code."""
        lines = self.judgement.suggested
        return ["<!-- given", *lines, "-->"] if lines else []


@dataclass
class Report:
    """`unchecked` holds the directives that were passed over because no course was run."""

    findings: list[Finding] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unchecked: list[Problem] = field(default_factory=list)

    @property
    def links(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.is_erratum]

    @property
    def errata(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_erratum]

    def where(self, keeps: Callable[[str, int], bool]) -> "Report":
        """The part of the report whose file and line pass a test."""
        return Report(
            [finding for finding in self.findings if keeps(finding.link.file, finding.link.line)],
            [problem for problem in self.problems if keeps(problem.file, problem.line)],
            [problem for problem in self.unchecked if keeps(problem.file, problem.line)],
        )

    def failures(self, strict: bool) -> list[Problem]:
        """All that fails the run, in the order of the files."""
        failed = [_located(finding) for finding in self.findings if finding.fails(strict)]
        return sorted({*failed, *self._problems(strict)})

    def warnings(self, strict: bool) -> list[Problem]:
        """What only `--strict` would fail."""
        return sorted({*self.failures(strict=True)} - {*self.failures(strict)})

    def summary(self) -> str:
        links = self.links
        counts = Counter(finding.judgement.verdict for finding in links)
        tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
        parts = [f"{_count(len(links), 'link')}: {tally}." if links else "Found no equations."]
        claims = len(links) - counts[Verdict.DEFINITION]
        if left := counts[Verdict.UNDECIDED] + counts[Verdict.UNREAD] + counts[Verdict.SKIPPED]:
            share = math.ceil(100 * left / claims)
            parts.append(f"Left unchecked: {left} of {_count(claims, 'claim')} ({share}%).")
        guessed = sum(f.judgement.guessed and f.judgement.verdict.confirms for f in links)
        remarks = [
            (counts[Verdict.SUSPECT], "link", "false under every guess at undeclared symbols"),
            (guessed, "link", "confirmed only under a guess at undeclared symbols"),
            (len(self.errata), "link", "wrong on purpose, and refuted"),
            (
                len(self.unchecked),
                "directive",
                "not checked (pass -f mkdocs.yml to run the course)",
            ),
            (len(set(self.problems)), "problem", "found"),
        ]
        parts += [f"{_count(n, noun)} {what}." for n, noun, what in remarks if n]
        return " ".join(parts)

    def as_text(self, strict: bool) -> str:
        shown = [*self.warnings(strict), *self.failures(strict)]  # the worst stays on the screen
        return "\n".join([*map(as_line, shown), self.summary()])

    def as_json(self, strict: bool) -> str:
        def records(findings: list[Finding]) -> list[dict[str, object]]:
            ordered = sorted(findings, key=lambda finding: (finding.link.file, finding.link.line))
            return [finding.record() for finding in ordered]

        problems = [asdict(problem) for problem in sorted(self._problems(strict))]
        report = {
            "links": records(self.links),
            "errata": records(self.errata),
            "problems": problems,
        }
        return msgspec.json.format(json.dumps(report), indent=1)  # json indents ten times as slowly

    def as_github(self, strict: bool) -> str:
        errors = [_annotation("error", problem) for problem in self.failures(strict)]
        warnings = [_annotation("warning", problem) for problem in self.warnings(strict)]
        return "\n".join([*errors, *warnings, self.summary()])

    def _problems(self, strict: bool) -> set[Problem]:
        return {*self.problems, *(self.unchecked if strict else ())}


def as_line(problem: Problem) -> str:
    return f"{problem.file}:{problem.line}: {problem.message}"


def _located(finding: Finding) -> Problem:
    return Problem(finding.link.file, finding.link.line, finding.message())


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _annotation(level: str, problem: Problem) -> str:
    escapes = {"%": "%25", "\r": "%0D", "\n": "%0A"}
    file = problem.file.translate(str.maketrans({**escapes, ":": "%3A", ",": "%2C"}))
    message = problem.message.translate(str.maketrans(escapes))
    return f"::{level} file={file},line={problem.line}::{message}"
