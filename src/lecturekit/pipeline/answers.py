"""Finds the right answer of each graded exercise in its checked solution."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from lecturekit.authoring.derivations import Derivation
from lecturekit.authoring.values import Value
from lecturekit.notation.claims import Declarations
from lecturekit.notation.source import Problem
from lecturekit.pipeline.cache import Cache
from lecturekit.pipeline.course import Course
from lecturekit.pipeline.directives import EXERCISE_PARTS, Call
from lecturekit.pipeline.families import Printing
from lecturekit.pipeline.passages import Passage
from lecturekit.pipeline.report import Finding

Quantity = float | list[list[float]]
# A rounded number needs this many significant digits, unless the book itself prints fewer.
DIGITS = 3
_SHOWING = ("derivation", "result", "value", "label", "ref")


class UngradableError(Exception):
    """The message says why."""


@dataclass(frozen=True)
class Answer:
    """In LaTeX: `exact` is `printed` before any rounding, and was shown to equal `beside`."""

    printed: str
    exact: str
    beside: str
    given: tuple[Declarations, ...] = ()
    digits: int = DIGITS
    families: tuple[Printing, ...] = ()


@dataclass(frozen=True)
class Trial:
    values: dict[str, Quantity]
    expected: Quantity


@dataclass(frozen=True)
class Key:
    """`symbols` maps each name that may be typed to its LaTeX. The answer itself `uses` some."""

    typed: str
    symbols: dict[str, str]
    uses: list[str]
    trials: list[Trial]
    digits: int


def answer_keys(
    passages: Mapping[str, Passage], course: Course, cache: Cache
) -> tuple[dict[str, Key], list[Problem]]:
    """The key of each name that a page grades, and what is wrong with the rest."""
    keys, problems = {}, []
    for passage in passages.values():
        for call, part, shown in _graded(passage.calls):
            try:
                if part != "answer":
                    raise UngradableError("this must stand in the answer of an exercise")
                if call.name not in shown:
                    raise UngradableError("neither the answer nor the solution shows it")
                if answer := _answer(call.name, passages, course):
                    keys[call.name] = _key(replace(answer, families=course.printings), cache)
            except UngradableError as error:
                problems.append(call.problem(f"{call.name} can't be graded: {error}"))
    return keys, problems


def _graded(calls: Sequence[Call]) -> Iterator[tuple[Call, str, set[str]]]:
    """Each `graded` call, the part that it stands in, and all that its exercise's folds show."""
    found, part, shown = [], "end", set[str]()
    for call in calls:
        if call.word in EXERCISE_PARTS:
            part, shown = call.word, set() if call.word in ("exercise", "end") else shown
        elif call.word == "graded":
            found.append((call, part, shown))
        elif call.word in _SHOWING and part in ("answer", "solution"):
            shown.add(call.name)
    yield from found


def _answer(name: str, passages: Mapping[str, Passage], course: Course) -> Answer | None:
    """None if the name is unknown, which is reported with the other unknown names."""
    item = course.declarations.get(name)
    if isinstance(item, Value):
        digits = min(DIGITS, item.digits or DIGITS)
        return Answer(item.latex, item.unrounded, item.unrounded, digits=digits)
    if isinstance(item, Derivation):
        return _last_side(passages[name].checked(len(item.steps) - 1)[1])
    for passage in passages.values():
        if name in passage.labels:
            return _last_side(passage.checked(passage.labels[name])[1])
    return None


def _last_side(findings: Sequence[Finding]) -> Answer:
    if not findings or findings[-1].link.claim.relation != "=":
        raise UngradableError("its last line has no equals sign")
    claim, judgement = findings[-1].link.claim, findings[-1].judgement
    if not judgement.verdict.confirms or judgement.guessed:
        verdict = "a guess" if judgement.guessed else judgement.verdict
        raise UngradableError(f"its last link is not confirmed ({verdict})")
    given = claim.given
    # The equations that were solved hold only at the solution, so they narrow nothing else.
    while claim.solutions and given and given[-1].kind == "assume":
        given = given[:-1]
    return Answer(claim.right, claim.right, claim.left, given)


def _key(answer: Answer, cache: Cache) -> Key:
    if (key := cache.get("keys", answer, Key)) is None:
        from lecturekit.pipeline.answer_keys import make_key

        cache.put("keys", answer, key := make_key(answer))
    return key
