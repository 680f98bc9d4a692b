"""Non-commutative polynomials, reduced by the relations that define inverses.

The relations are completed as far as a budget allows. A reduction is valid whether or not the
completion finished; only the normal form may then not be unique.
"""

from collections import deque
from collections.abc import Iterator

from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.values import Value

Word = tuple[int, ...]
Terms = dict[Word, Value]
MAX_RULES = 80
MAX_LEAD = 7
MAX_STEPS = 40_000


def rank(word: Word) -> tuple[int, Word]:
    return len(word), word


def accumulate(terms: Terms, word: Word, coefficient: Value) -> None:
    found = terms[word] + coefficient if word in terms else coefficient
    if found.is_zero():
        terms.pop(word, None)
    else:
        terms[word] = found


class Rewriter:
    def __init__(self) -> None:
        self.rules: dict[Word, Terms] = {}
        self.steps = 0
        self._openers: set[int] = set()  # the letters with which a rule may begin

    def _match(self, word: Word) -> tuple[int, int] | None:
        if self._openers.isdisjoint(word):
            return None
        for start, letter in enumerate(word):
            if letter in self._openers:
                for end in range(start + 1, min(len(word), start + MAX_LEAD) + 1):
                    if word[start:end] in self.rules:
                        return start, end
        return None

    def is_reducible(self, word: Word) -> bool:
        return self._match(word) is not None

    def reduce(self, terms: Terms) -> Terms:
        if not self.rules:
            return terms
        if len(terms) == 1 and not any(map(self._match, terms)):
            return terms
        pending, done = dict(terms), {}
        while pending:
            word = max(zip(map(len, pending), pending, strict=True))[1]  # the first by `rank`
            coefficient = pending.pop(word)
            if (found := self._match(word)) is None:
                done[word] = coefficient
                continue
            start, end = found
            for middle, factor in self.rules[word[start:end]].items():
                self.steps += 1
                accumulate(pending, word[:start] + middle + word[end:], coefficient * factor)
            if self.steps > MAX_STEPS:
                raise NotProvedError("the matrix algebra takes too long")
        return done

    def relate(self, *relations: Terms) -> None:
        """Adds polynomials that are zero, and what follows where their leading words overlap."""
        queue = deque(relations)
        while queue and len(self.rules) < MAX_RULES:
            relation = self.reduce(queue.popleft())
            lead = max(relation, key=rank, default=None)
            if lead is None or len(lead) > MAX_LEAD:
                continue
            if not lead:
                raise NotProvedError("an inverse does not exist")
            scale = -(relation[lead] ** -1)
            for old in [old for old in self.rules if _contains(old, lead)]:
                queue.appendleft({**self.rules.pop(old), old: scale.like(-1)})
            self.rules[lead] = {word: c * scale for word, c in relation.items() if word != lead}
            self._openers.add(lead[0])
            for other in list(self.rules):
                queue += self._overlaps(lead, other)
                queue += self._overlaps(other, lead) if other != lead else ()

    def _overlaps(self, first: Word, second: Word) -> Iterator[Terms]:
        for size in range(1, min(len(first), len(second))):
            if first[-size:] == second[:size]:
                difference = {word + second[size:]: c for word, c in self.rules[first].items()}
                for word, coefficient in self.rules[second].items():
                    accumulate(difference, first[:-size] + word, -coefficient)
                yield difference


def _contains(word: Word, part: Word) -> bool:
    return any(word[i : i + len(part)] == part for i in range(len(word) - len(part) + 1))
