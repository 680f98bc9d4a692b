"""KaTeX at build time. V8 starts only when a formula is not in the cache."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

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
_RENDER = """(latex, displayMode, macros) => {
  try {
    const options = { displayMode, macros: JSON.parse(macros), strict: "ignore" };
    return JSON.stringify({ html: katex.renderToString(latex, options) });
  } catch (error) {
    return JSON.stringify({ error: error.rawMessage ?? error.message, offset: error.position });
  }
}"""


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
            result = self._cache.get("katex", (latex, display), Typeset, self.version)
            if result is None:
                result = self._run(latex, display)
                self._cache.put("katex", (latex, display), result, self.version)
            self._done[latex, display] = result
        return self._done[latex, display]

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

    def _run(self, latex: str, display: bool) -> Typeset:
        arguments = json.dumps([latex, display, json.dumps(_MACROS)])
        result = json.loads(str(self._engine.eval(f"render(...{arguments})")))
        if "error" in result:
            return Typeset(error=result["error"], offset=result.get("offset") or 0)
        return Typeset(result["html"], plain_text(result["html"]))
