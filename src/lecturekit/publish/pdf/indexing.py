"""The index: families and their moments, defined terms, and the terms that the settings list."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from lecturekit.publish.pdf import places
from lecturekit.publish.pdf.manuscript import Converted, Mention
from lecturekit.publish.pdf.syntax import array, string

_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)
_MOMENT = re.compile(r"(mean|mode|variance|covariance|second moment)(?: matrix)? of ")


class Indexer:
    """A listed term is entered where a chapter first mentions it, and wherever a title does."""

    def __init__(self, terms: Sequence[str], page: Converted) -> None:
        self._terms = {_folded(term): term for term in terms if term.strip()}
        longest_first = sorted(self._terms, key=len, reverse=True)
        any_term = "|".join(map(re.escape, longest_first)) or "(?!)"
        self._pattern = re.compile(rf"\b({any_term})(?:e?s)?\b")
        self._page = page
        self._seen: set[str] = set()
        self._family = ""

    def in_text(self, text: str) -> str:
        """Like the other methods, this returns the anchors that mark the entries' place."""
        return self._enter_all(self._found(text) - self._seen)

    def in_title(self, title: str) -> str:
        return self._enter_all(self._found(title))

    def family(self, title: str) -> str:
        self._family = _ARTICLE.sub("", title)
        return self.entry(self._family)

    def derivation(self, title: str) -> str:
        """A moment goes under its family. Other titles stand in where no terms are listed."""
        if self._family and (moment := _MOMENT.match(_folded(_ARTICLE.sub("", title)))):
            return self.entry(self._family, moment[1])
        return self.in_title(title) if self._terms else self.entry(_ARTICLE.sub("", title))

    def entry(self, term: str, subentry: str = "") -> str:
        if not term.strip():
            return ""
        mentions = self._page.mentions
        place = places.key(self._page.page.url, f"index {len(mentions)}")
        mentions.append(Mention(term.strip(), place, subentry))
        return places.anchor(place)

    def _found(self, text: str) -> set[str]:
        is_searched = self._terms and self._page.page.chapter and len(text) > 1
        return set(self._pattern.findall(_folded(text))) if is_searched else set()

    def _enter_all(self, found: set[str]) -> str:
        self._seen |= found
        return "".join(self.entry(self._terms[term]) for term in sorted(found))


def entries(mentions: Iterable[Mention]) -> str:
    """For Typst: each term with its places and its subentries, in alphabetical order."""
    grouped: dict[str, dict[str, list[Mention]]] = {}
    for mention in mentions:
        subentries = grouped.setdefault(_folded(mention.term), {"": []})
        subentries.setdefault(_folded(mention.subentry), []).append(mention)
    rows = []
    for folded, subentries in sorted(grouped.items()):
        term = next(each[0].term for each in subentries.values() if each)
        lines = (
            array([string(name or _capital(term)), _labels(own)])
            for name, own in sorted(subentries.items())
        )
        initial = folded[0].upper() if folded[:1].isascii() and folded[:1].isalpha() else ""
        rows.append(array([string(initial), array(lines)]))
    return array(rows)


def _labels(mentions: Iterable[Mention]) -> str:
    return array(f"<{mention.place}>" for mention in mentions)


def _capital(term: str) -> str:
    return term[0].upper() + term[1:] if term[:1].isascii() else term


def _folded(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("’", "'").replace("–", "-"))
        text = re.sub("[\u0300-\u036f]", "", text)
    return " ".join(text.lower().split())
