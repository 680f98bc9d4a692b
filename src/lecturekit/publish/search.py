"""Teaches Material's search about mathematics: symbols, their names, and the titles of results."""

import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from lecturekit.authoring.derivations import Derivation
from lecturekit.publish.publication import Publication
from lecturekit.publish.writer import Writer

# Material parts words at spaces and hyphens only, so it would never find the Λ of `N(x∣μ,Λ⁻¹)`.
_THEME_SEPARATOR = r"[\s\-]+"
_SEPARATOR = r"[\s\-−–—,;!?()\[\]{}/=|∣∥√⋅×“”_⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀ]+|(?=[Α-Ωα-ω])|(?<=[Α-Ωα-ω])"
_GREEK = re.compile("[Α-ΡΣ-Ωα-ρσ-ω]")
# The search ignores case. Capitals are the rarer, so their sections would otherwise be buried.
_BOOSTS = {"title_letters": 1000, "capitals": 20, "letters": 1}
_TAG = re.compile("<[^>]*>")


def enrich(index_file: Path, publication: Publication) -> None:
    index = json.loads(index_file.read_text(encoding="utf-8"))
    config, entries = index["config"], index["docs"]
    if "fields" not in config:  # another theme's search, which has no room for more
        return
    pages = {entry["location"] for entry in entries}
    entries += [each for each in _results(publication) if each["location"].split("#")[0] in pages]
    for entry in entries:
        entry |= {field: words for field, words in _letters(entry).items() if words}
    config["fields"] |= {field: {"boost": boost} for field, boost in _BOOSTS.items()}
    if config["separator"] == _THEME_SEPARATOR:
        config["separator"] = _SEPARATOR
    index_file.write_text(json.dumps(index, separators=(",", ":")), encoding="utf-8")


def _results(publication: Publication) -> Iterator[dict[str, str]]:
    """An entry for each titled result, so that a search leads to it and not just to its section."""
    for name, target in publication.index.items():
        if target.word in ("derivation", "label") and not target.in_exercise:
            writer = Writer(publication, target.leaf)
            item = writer.course.declarations.get(name)
            ends = item.ends if isinstance(item, Derivation) else None
            yield {
                "location": f"{target.leaf.url}#{name}",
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
