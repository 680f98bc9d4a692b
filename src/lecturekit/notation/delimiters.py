"""Where a formula ends, given where it opens. Each function returns the closing offset, or None."""

import re

_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_INLINE_TOKEN = re.compile(r"\\.|[{}$`]|\n[ \t>]*\n|<!--", re.S)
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
    depth, first = 0, None
    for token in _INLINE_TOKEN.finditer(text, start):
        if token[0] == "$":
            if depth <= 0:
                return token.start()
            first = first or token.start()
        elif token[0] in ("{", "}"):
            depth += 1 if token[0] == "{" else -1
        elif not token[0].startswith("\\"):
            break
    return first


def closing(text: str, start: int, delimiter: str) -> int | None:
    """The next unescaped delimiter, unless prose comes first: then the formula was left open."""
    pattern = re.compile(rf"({re.escape(delimiter)})|\\.", re.S)
    end = next((found.start() for found in pattern.finditer(text, start) if found[1]), None)
    if end is None:
        return None
    blank = _BLANK_LINE.search(text, start, end)
    if blank is None:
        return end
    opens_another = delimiter == "$$" and re.match(r"\$\$[ \t]*[^\s{]", text[end : end + 80])
    rest = _TEXT_ARGUMENT.sub("", text[blank.start() : end])
    return None if opens_another or _PROSE.search(rest) else end


def looks_mathematical(latex: str) -> bool:
    r"""Tells `\[x^2\]` from the escaped brackets of `\[sic\]`."""
    return bool(_MATHEMATICAL.search(latex))
