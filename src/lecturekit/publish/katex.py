"""KaTeX at build time. V8 starts only when a formula is not in the cache."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lecturekit.pipeline.cache import Cache
from lecturekit.pipeline.fingerprints import fingerprint
from lecturekit.publish.mathml import plain_text

if TYPE_CHECKING:
    from py_mini_racer import MiniRacer

ASSETS = Path(__file__).parent / "assets"
_SCRIPT = ASSETS / "vendor" / "katex" / "katex.min.js"
_MACROS = {
    r"\label": r"\@firstoftwo{}{#1}",
    r"\tag": r"\@ifstar\lk@tag\lk@tag",
    r"\lk@tag": r"\qquad\text{(#1)}",
    # A page puts in the number. These only let the formula be tried for typos before that.
    **dict.fromkeys((r"\eqref", r"\ref"), r"\@firstoftwo{\text{?}}{#1}"),
    r"\nonumber": "",
    r"\notag": "",
    # KaTeX's MathML, which the PDF is made from, would give these as plain letters.
    **{sign: rf"\mathbb{{{letter}}}" for sign, letter in zip("ℂℍℕℙℚℝℤ", "CHNPQRZ", strict=True)},
}
# Without `trust`, KaTeX lets no formula make a link, load an image or set an attribute.
_RENDER = """(formulas, macros) => JSON.stringify(formulas.map(([latex, displayMode]) => {
  try {
    const options = { displayMode, macros: { ...macros }, strict: "ignore" };
    return { html: katex.renderToString(latex, options) };
  } catch (error) {
    return { error: error.rawMessage ?? error.message, offset: error.position };
  }
}))"""
_FORMULAS_IN_A_CALL = 200


@dataclass(frozen=True)
class Typeset:
    """`text` is for search and the table of contents. An `error` is at `offset` in the LaTeX."""

    html: str = ""
    text: str = ""
    error: str = ""
    offset: int = 0


class Typesetter:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self.version = fingerprint(_SCRIPT)
        self._done: dict[tuple[str, bool], Typeset] = {}

    def typeset(self, latex: str, display: bool = False) -> Typeset:
        if (latex, display) not in self._done:
            self.prepare([(latex, display)])
        return self._done[latex, display]

    def prepare(self, formulas: Iterable[tuple[str, bool]]) -> None:
        """Typeset these for later. A call into V8 costs as much as a short formula."""
        new = (each for each in dict.fromkeys(formulas) if each not in self._done)
        kept = {each: self._cache.get("katex", each, Typeset, self.version) for each in new}
        self._done |= {each: found for each, found in kept.items() if found}
        missing = [each for each, found in kept.items() if not found]
        for at in range(0, len(missing), _FORMULAS_IN_A_CALL):
            batch = missing[at : at + _FORMULAS_IN_A_CALL]
            results = json.loads(self.run(f"render(...{json.dumps([batch, _MACROS])})"))
            for each, result in zip(batch, results, strict=True):
                self._done[each] = _typeset(result)
                self._cache.put("katex", each, self._done[each], self.version)

    def run(self, script: str) -> str:
        """The value of one of our own scripts, so that a build starts V8 only once."""
        return str(self._engine.eval(script))

    def start(self) -> None:
        self.run("null")

    def close(self) -> None:
        if "_engine" in vars(self):
            vars(self).pop("_engine").close()

    @cached_property
    def _engine(self) -> "MiniRacer":
        from py_mini_racer import MiniRacer

        engine = MiniRacer()
        engine.eval(f"{_SCRIPT.read_text(encoding='utf-8')}\n;var render = {_RENDER}; null")
        return engine


def _typeset(result: dict[str, Any]) -> Typeset:
    if "error" in result:
        return Typeset(error=result["error"], offset=result.get("offset") or 0)
    return Typeset(result["html"], plain_text(result["html"]))
