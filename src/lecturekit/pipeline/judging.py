"""Finds the links of passages and gets a judgement for each: kept, made here, or from the pool."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from lecturekit.checker.verdicts import Judgement
from lecturekit.notation.chains import find_links, in_force
from lecturekit.notation.claims import Claim, Declarations, Link
from lecturekit.notation.passage import Formula, Given, MoveKind
from lecturekit.notation.source import Problem
from lecturekit.pipeline.errors import UnusableError
from lecturekit.pipeline.expanding import typed_sides
from lecturekit.pipeline.families import Printing, catalogue_with
from lecturekit.pipeline.passages import Passage
from lecturekit.pipeline.pool import WorkerDiedError
from lecturekit.pipeline.report import Finding, Report
from lecturekit.pipeline.settings import Settings

# Starting workers takes about as long as judging this many claims.
WORTH_A_POOL = 200
_CLAIMS_IN_A_TASK = 25
_BUG = "a bug in lecturekit's checker stopped it here"


@dataclass(frozen=True)
class _Judged:
    findings: list[Finding]
    problems: list[Problem]


def judge_passages(
    passages: Mapping[str, Passage],
    settings: Settings,
    report: Report,
    meanwhile: Callable[[], object] = lambda: None,
) -> None:
    """Fill in each passage's findings, and add them to the report.

    The findings are kept under the passages' keys. `meanwhile` is called while workers judge.
    """
    cache, catalogue = settings.cache, catalogue_with(settings.families)
    stamps = {name: (each.stamp, settings.families) for name, each in passages.items()}
    kept = {name: cache.get("findings", name, _Judged, stamps[name]) for name in passages}
    found = {n: find_links(p.blocks, catalogue) for n, p in passages.items() if not kept[n]}
    claims = (link.claim for links, _ in found.values() for link in links)
    judgements = _judge_all(claims, settings, meanwhile)
    for name, passage in passages.items():
        if (judged := kept[name]) is None:
            judged = _judged(passage, *found[name], judgements, settings)
            if not any(_BUG in problem.message for problem in judged.problems):
                cache.put("findings", name, judged, stamps[name])
        passage.findings = {}
        for finding in judged.findings:
            passage.findings.setdefault(finding.link.block, []).append(finding)
        report.findings += judged.findings
        report.problems += [*judged.problems, *passage.problems, *_unrefuted(passage)]


def _judged(
    passage: Passage,
    links: Sequence[Link],
    problems: Sequence[Problem],
    judgements: Mapping[Claim, Judgement | str],
    settings: Settings,
) -> _Judged:
    judged = _Judged([], [*problems, *_contradictions(passage, settings)])
    for link in links:
        if isinstance(judgement := judgements[link.claim], str):
            judged.problems.append(Problem(link.file, link.line, judgement))
        else:
            judged.findings.append(Finding(link, judgement, typed_sides(link, passage.blocks)))
    return judged


def _judge_all(
    claims: Iterable[Claim], settings: Settings, meanwhile: Callable[[], object]
) -> dict[Claim, Judgement | str]:
    """A string in place of a judgement says how the checker itself failed."""
    cache, own = settings.cache, settings.families
    kept = {c: cache.get("verdicts", (c, own), Judgement) for c in dict.fromkeys(claims)}
    results: dict[Claim, Judgement | str] = {claim: known for claim, known in kept.items() if known}
    missing = [claim for claim, known in kept.items() if known is None]
    fresh = _fresh_judgements(missing, settings, meanwhile)
    for done, (claim, result) in enumerate(zip(missing, fresh, strict=True), 1):
        results[claim] = result
        if isinstance(result, Judgement):
            cache.put("verdicts", (claim, own), result)
        settings.progress.report("Checking links", done, len(missing))
    return results


def _fresh_judgements(
    claims: Sequence[Claim], settings: Settings, meanwhile: Callable[[], object]
) -> Iterator[Judgement | str]:
    if len(claims) < WORTH_A_POOL or settings.pool.size == 1:
        yield from (_judge(settings.families, claim) for claim in claims)
        return
    with settings.pool as pool:
        tasks = [
            pool.submit(_judge_each, settings.families, claims[at : at + _CLAIMS_IN_A_TASK])
            for at in range(0, len(claims), _CLAIMS_IN_A_TASK)
        ]
        try:
            meanwhile()
            for task in tasks:
                yield from task.result()
        except WorkerDiedError as death:
            raise UnusableError(f"a worker that was checking links {death}") from death
        finally:
            for task in tasks:
                task.cancel()


def _judge_each(own: tuple[Printing, ...], claims: Sequence[Claim]) -> list[Judgement | str]:
    return [_judge(own, claim) for claim in claims]


def _judge(own: tuple[Printing, ...], claim: Claim) -> Judgement | str:
    from lecturekit.checker import judge

    try:
        return judge(claim, catalogue_with(own))
    except Exception as error:
        return _bug(error)


def _contradictions(passage: Passage, settings: Settings) -> Iterator[Problem]:
    """Each is reported at the block that brings it in, and not again at those that follow."""
    if not any(isinstance(block, Given) for block in passage.blocks):
        return
    for block, given in in_force(passage.blocks, catalogue_with(settings.families)):
        why = _contradiction_in(given, settings)
        if why and why != _contradiction_in(given[:-1], settings):
            yield Problem(block.source.file, block.source.line, f"these can't all hold: {why}")


def _contradiction_in(given: tuple[Declarations, ...], settings: Settings) -> str:
    """Why no values meet these declarations, or nothing."""
    key = (given, settings.families)
    if (found := settings.cache.get("contradictions", key, str)) is None:
        from lecturekit.checker import contradiction

        try:
            found = contradiction(given, catalogue_with(settings.families)) or ""
        except Exception as error:
            return _bug(error)
        settings.cache.put("contradictions", key, found)
    return found


def _unrefuted(passage: Passage) -> Iterator[Problem]:
    for index, block in enumerate(passage.blocks):
        for move in block.moves if isinstance(block, Formula) else ():
            assert isinstance(block, Formula)
            findings = passage.findings.get(index, [])
            marked = findings[move.link - 1 : move.link] if move.link else findings
            if move.kind is MoveKind.WRONG and not any(each.is_erratum for each in marked):
                verdicts = ", ".join(each.judgement.verdict for each in marked) or "it has no link"
                line = marked[0].link.line if marked else block.source.line
                message = f"this is marked wrong, but no link of it is refuted ({verdicts})"
                yield Problem(block.source.file, line, message)


def _bug(error: Exception) -> str:
    return f"{_BUG}: {type(error).__name__}: {error}"
