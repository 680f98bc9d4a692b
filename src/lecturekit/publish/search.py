"""Teaches Material's search about mathematics: symbols, their names, and the titles of results."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from lecturekit.authoring.derivations import Derivation
from lecturekit.pipeline.directives import calls
from lecturekit.publish.index import Leaf
from lecturekit.publish.publication import Publication
from lecturekit.publish.writer import Writer

# Material parts words at spaces and hyphens only, so it would never find the Λ of `N(x∣μ,Λ⁻¹)`.
_THEME_SEPARATOR = r"[\s\-]+"
_SEPARATOR = r"[\s\-−–—,;!?()\[\]{}/=|∣∥√⋅×“”_⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀ]+|(?=[Α-Ωα-ω])|(?<=[Α-Ωα-ω])"
_GREEK = re.compile("[Α-ΡΣ-Ωα-ρσ-ω]")
# The search ignores case. Capitals are the rarer, so their sections would otherwise be buried.
_BOOSTS = {"title_letters": 1000, "capitals": 20, "letters": 1}
_PRINT_ONLY = re.compile(r'<(?:p|span|div) class="lk-print-only"')
_TAG = re.compile("<[^>]*>")


Entry = dict[str, Any]


class Index:
    """Material's search index in a built site. `by_page` holds its entries by their page's URL."""

    def __init__(self, file: Path, contents: dict[str, Any]) -> None:
        self._file, self.config = file, contents["config"]
        self.by_page: dict[str, list[Entry]] = {}
        for entry in contents["docs"]:
            self.by_page.setdefault(entry["location"].partition("#")[0], []).append(entry)

    @classmethod
    def of(cls, site: Path) -> "Index | None":
        file = site / "search" / "search_index.json"
        contents = msgspec.json.decode(file.read_bytes()) if file.exists() else {"config": {}}
        # Another theme's search has no fields, and so no room for more.
        return cls(file, contents) if "fields" in contents["config"] else None

    def write(self, entries: Iterable[Entry]) -> None:
        self._file.write_bytes(msgspec.json.encode({"config": self.config, "docs": list(entries)}))


def without_print(html: str) -> str:
    """Keeps what only the PDFs show out of the index."""
    return _PRINT_ONLY.sub(r'\g<0> data-search-exclude="true"', html)


def enrich(index: Index, results: Mapping[str, list[Entry]]) -> None:
    """`results` are those of `result_entries`, by URL."""
    index.config["fields"] |= {field: {"boost": boost} for field, boost in _BOOSTS.items()}
    if index.config["separator"] == _THEME_SEPARATOR:
        index.config["separator"] = _SEPARATOR
    index.write(
        entry | {field: words for field, words in _letters(entry).items() if words}
        for url, entries in index.by_page.items()
        for entry in (*entries, *results.get(url, ()))
    )


def result_entries(publication: Publication, leaf: Leaf, url: str) -> Iterator[Entry]:
    """An entry for each titled result, so that a search leads to it and not just to its section."""
    writer, page = Writer(publication, leaf), publication.exam.pages.get(leaf.file)
    titled = (
        call for call in (calls(page) if page else ()) if call.word in ("derivation", "label")
    )
    for name in dict.fromkeys(call.name for call in titled):
        target = publication.index.get(name)
        if target and target.leaf == leaf and not target.in_exercise:
            item = writer.course.declarations.get(name)
            ends = item.ends if isinstance(item, Derivation) else None
            yield {
                "location": f"{url}#{name}",
                "title": _TAG.sub("", writer.sentence(target.title)),
                "text": _TAG.sub("", writer.math(" = ".join(ends))) if ends else "",
            }


def _letters(entry: dict[str, str]) -> dict[str, str]:
    letters = _GREEK.findall(entry["text"])
    return {
        "title_letters": " ".join(map(_spelt, _GREEK.findall(entry["title"]))),
        "capitals": " ".join(f"{each} {_spelt(each)}" for each in letters if each.isupper()),
        "letters": " ".join(map(_spelt, letters)),
    }


def _spelt(letter: str) -> str:
    return unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
