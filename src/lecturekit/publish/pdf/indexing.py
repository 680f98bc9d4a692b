"""The index: families, named results, defined terms, and the terms that the settings list."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from lecturekit.publish.pdf import places
from lecturekit.publish.pdf.manuscript import Converted, Mention
from lecturekit.publish.pdf.syntax import array, string

_ARTICLE = r"(?:(?:the|an?) )?"
_PROPERTY = re.compile(rf"{_ARTICLE}([^,:]+?) of {_ARTICLE}([^,:]+)", re.IGNORECASE)


class Indexer:
    """Finds the first mention of each listed term in each section of a chapter."""

    def __init__(self, terms: Sequence[str]) -> None:
        self._terms = {_folded(term): term for term in terms}
        longest_first = sorted(self._terms, key=len, reverse=True)
        any_term = "|".join(map(re.escape, longest_first)) or "(?!)"
        self._pattern = re.compile(rf"\b({any_term})(?:e?s)?\b")
        self._seen: set[str] = set()

    def reading(self, page: Converted) -> "Indexer":
        self._page = page
        self.begin_section()
        return self

    def begin_section(self) -> None:
        self._seen = set()

    def mentions_in(self, text: str) -> str:
        if not (self._terms and self._page.page.chapter):
            return ""
        found = [
            t for t in dict.fromkeys(self._pattern.findall(_folded(text))) if t not in self._seen
        ]
        self._seen.update(found)
        return "".join(self.entry(self._terms[term]) for term in found)

    def entry(self, term: str, subentry: str = "") -> str:
        """List a term, and return the anchor that marks its place."""
        mentions = self._page.mentions
        place = places.key(self._page.page.url, f"index {len(mentions)}")
        mentions.append(Mention(self._terms.get(_folded(term), term), place, subentry))
        return places.anchor(place)

    def result(self, title: str) -> str:
        """ "Mean of the gamma distribution" is listed under the distribution."""
        if found := _PROPERTY.fullmatch(title):
            return self.entry(found[2], found[1])
        return self.entry(re.sub(f"^{_ARTICLE}", "", title, flags=re.IGNORECASE))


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
            array([string(_capital((name and own[0].subentry) or term)), _labels(own)])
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
    plain = unicodedata.normalize("NFKD", text.replace("’", "'").replace("–", "-"))
    return " ".join(re.sub("[\u0300-\u036f]", "", plain).lower().split())
