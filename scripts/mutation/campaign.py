"""Takes the book's confirmed links, plants slips in them, and has each one judged twice."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest

from lecturekit.checker import judge
from lecturekit.distributions.catalogue import CATALOGUE
from lecturekit.notation.claims import Claim
from lecturekit.notation.passage import MoveKind
from lecturekit.pipeline.report import Finding
from mutation.oracle.opinion import Opinion, opinion_of
from mutation.slips import KINDS, slips_of
from mutation.statements import Statement
from mutation.tree import UnsupportedError


@dataclass(frozen=True)
class Mutant:
    kind: str
    place: str
    original: Statement
    claim: Claim


@dataclass(frozen=True)
class Trial:
    """`outcome` is "accepted", "crashed", or the checker's verdict."""

    mutant: Mutant
    outcome: str
    reason: str
    opinion: Opinion | None = None

    @property
    def is_fault(self) -> bool:
        return self.outcome == "crashed" or (self.outcome == "accepted" and not self.is_true)

    @property
    def is_true(self) -> bool:
        return bool(self.opinion and self.opinion.holds)


def statement_of(claim: Claim) -> Statement:
    return Statement(
        claim.left,
        claim.right,
        tuple((block.kind, block.lines) for block in claim.given),
        claim.relation == "propto",
        claim.argument(MoveKind.VARYING) or "",
        claim.solutions,
    )


def confirmed_claims(findings: Iterable[Finding]) -> dict[Claim, str]:
    """Each distinct confirmed link outside the manual, and its first place."""
    claims: dict[Claim, str] = {}
    for finding in findings:
        link = finding.link
        if finding.judgement.verdict.confirms and not link.file.startswith("docs/manual/"):
            claims.setdefault(link.claim, f"{link.file}:{link.line}")
    return claims


def every_mutant(claims: dict[Claim, str]) -> tuple[list[Mutant], list[str]]:
    """All single slips, and the places of the links that the mutator can't read."""
    mutants, unread = {}, []
    for claim, place in claims.items():
        original = statement_of(claim)
        try:
            slips = slips_of(original)
        except UnsupportedError as error:
            unread.append(f"{place}: {error}")
            continue
        for slip, kind in slips.items():
            changed = replace(claim, left=slip.left, right=slip.right, solutions=slip.solutions)
            mutants.setdefault(slip, Mutant(kind, place, original, changed))
    return list(mutants.values()), unread


def choose(mutants: Iterable[Mutant], count: int, seed: int) -> list[Mutant]:
    """The kinds take turns. Ranking by a hash keeps the choice steady when the book is edited."""
    by_kind = defaultdict(list)
    for mutant in mutants:
        by_kind[mutant.kind].append(mutant)

    def rank(mutant: Mutant) -> bytes:
        return hashlib.sha256(f"{seed} {statement_of(mutant.claim)!r}".encode()).digest()

    turns = zip_longest(*(sorted(by_kind[kind], key=rank) for kind in KINDS))
    return sorted(
        [mutant for turn in turns for mutant in turn if mutant][:count], key=lambda m: m.place
    )


def try_mutant(mutant: Mutant, always_ask: bool = False) -> Trial:
    """The oracle is asked about whatever is not refuted, or with `always_ask` about everything."""
    try:
        judgement = judge(mutant.claim, CATALOGUE)
    except Exception as error:
        return Trial(mutant, "crashed", f"{type(error).__name__}: {error}")
    passes = judgement.verdict.confirms or not judgement.fails(strict=True)
    outcome = "accepted" if passes else judgement.verdict.value
    is_asked = always_ask or outcome != "refuted"
    opinion = opinion_of(statement_of(mutant.claim)) if is_asked else None
    return Trial(mutant, outcome, f"{judgement.verdict}: {judgement.reason}", opinion)
