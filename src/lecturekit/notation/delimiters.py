"""Where a formula ends, given where it opens. Each function returns the closing offset, or None."""

import re
from functools import cached_property

_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_INLINE_TOKEN = re.compile(r"\\.|[{}$`]|\n[ \t>]*\n|<!--", re.S)
_OPENS_DISPLAY = re.compile(r"\$\$[ \t]*[^\s{]")
_MOST_INNER_DOLLARS = 20
_MATHEMATICAL = re.compile(r"[\\=^_]")
_PRICE_THEN_WORDS = re.compile(r"\d[\d.,]*(?:\s+[A-Za-z]{2,},?){2,}")
_TEXT_ARGUMENT = re.compile(r"\\(?:text\w*|mbox|mathrm|operatorname|label|tag)\*?\{[^{}]*\}")
_PROSE = re.compile(
    r"^[ \t>]*(?:#|<!--|```)|(?<![\\\w])[A-Za-z]{3,} [A-Za-z]{2,}|\n\n\w+\.\n", re.M
)


def closing_dollar(text: str, start: int) -> int | None:
    """Pandoc's rule, which tells `$x$` from `$5 and $10`; also a spaced `$ x = 1 $`."""
    end = _next_dollar(text, start)
    if end is None or not text[start:end].strip() or text[end + 1 : end + 2].isdigit():
        return None
    spaced_before, spaced_after = text[start].isspace(), text[end - 1].isspace()
    if not (spaced_before or spaced_after):
        return None if _PRICE_THEN_WORDS.fullmatch(text, start, end) else end
    may_be_prices = text[start].isdigit() and text[end + 1 : end + 2].strip(" \n.,;:)") != ""
    is_prose = _PROSE.search(_TEXT_ARGUMENT.sub("", text[start:end]))
    if _MATHEMATICAL.search(text, start, end) and not (may_be_prices or is_prose):
        return end
    return None


def _next_dollar(text: str, start: int) -> int | None:
    r"""The paragraph's next dollar outside braces (`\text{if $x$}`), or else its very next."""
    depth, inner = 0, []
    for token in _INLINE_TOKEN.finditer(text, start):
        if token[0] == "$":
            if depth <= 0:
                return token.start()
            inner.append(token.start())
            if len(inner) > _MOST_INNER_DOLLARS:
                break
        elif token[0] in ("{", "}"):
            depth += 1 if token[0] == "{" else -1
        elif not token[0].startswith("\\"):
            break
    return inner[0] if inner else None


class Ahead:
    """Looks ahead in a text. It remembers each search, so that many openings cost only one."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._last: dict[re.Pattern[str], tuple[int, re.Match[str] | None]] = {}

    def first(self, pattern: re.Pattern[str] | str, start: int) -> re.Match[str] | None:
        pattern = re.compile(pattern)
        since, found = self._last.get(pattern, (start + 1, None))
        if start < since or (found and found.start() < start):
            _, found = self._last[pattern] = start, pattern.search(self._text, start)
        return found

    def closing(self, start: int, delimiter: str) -> int | None:
        """The next unescaped delimiter, unless prose comes first: then it was left open."""
        found = self.first(rf"(?<!\\)(?:\\\\)*({re.escape(delimiter)})", start)
        if found is None:
            return None
        end, blank = found.start(1), self.first(_BLANK_LINE, start)
        if blank is None or blank.end() > end:
            return end
        opens_another = delimiter == "$$" and _OPENS_DISPLAY.match(self._text, end, end + 80)
        prose = self._outside_text.first(_PROSE, blank.start())
        return None if opens_another or (prose and prose.end() <= end) else end

    @cached_property
    def _outside_text(self) -> "Ahead":
        return Ahead(_TEXT_ARGUMENT.sub(lambda found: "~" * len(found[0]), self._text))


def lone_brace(latex: str) -> int | None:
    """The offset of a brace that has no partner."""
    opened = []
    for token in re.finditer(r"\\.|%.*|[{}]", latex):
        if token[0] == "{":
            opened.append(token.start())
        elif token[0] == "}":
            if not opened:
                return token.start()
            opened.pop()
    return opened[0] if opened else None


def looks_mathematical(latex: str) -> bool:
    r"""Tells `\[x^2\]` from the escaped brackets of `\[sic\]`."""
    return bool(_MATHEMATICAL.search(latex))
