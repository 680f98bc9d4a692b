"""Markdown's block structure, as far as it tells prose from code."""

import re

_QUOTES = re.compile(r"(?:[ \t]*>[ ]?)*")
_LIST_MARKER = r"(?:[-*+]|\d+[.)])[ \t]+"
_CONTAINER = re.compile(rf"{_LIST_MARKER}|(?:!!!|\?\?\?\+?|===[+!]*|:|\[\^[^\]]+\]:)[ \t]")
# Colons fence only what MyST doesn't read as Markdown. Other blocks of colons need no attention.
_FENCE = re.compile(
    rf"(?:{_LIST_MARKER})?(?P<fence>`{{3,}}+(?=[^`]*$)|~{{3,}}"
    r"|:{3,}+(?= *\{(?:math|code[\w-]*|raw)\}))(?P<info>.*)"
)
# MyST's directives that hold Markdown. Any other word in braces is code, as Quarto's {r} is.
HOLDS_PROSE = re.compile(
    r"\s*\{(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning"
    r"|prf:\w+|proof|exercise|solution|dropdown|toggle|margin|sidebar|aside|topic|epigraph|card"
    r"|div|figure|table|list-table|glossary|tab-set|tab-item|grid[\w-]*)\}"
)
# The options of a MyST directive, from the end of its first line.
OPTIONS = re.compile(r"(?:\n[ \t>]*:[\w-]+:.*)+|\n[ \t>]*---(?:\n.*:.*)*\n[ \t>]*---|")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w\"'#-]).*?\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_HEADING = re.compile(r"#{1,6}(?!#)")
_UNDERLINE = re.compile(r"\n(?:(=+)|-+)[ \t]*(?:\n|\Z)")


def body_start(text: str) -> int:
    """Where the page begins, after any front matter."""
    front_matter = _FRONT_MATTER.match(text)
    return front_matter.end() if front_matter else 0


class Line:
    """One line of a page, taken apart into quote marks, indentation and content."""

    def __init__(self, text: str, start: int) -> None:
        end = text.find("\n", start)
        self.start, self.end = start, len(text) if end < 0 else end
        self._text = text
        whole = text[start : self.end]
        unquoted = _QUOTES.sub("", whole, count=1) if ">" in whole else whole
        self.quotes = whole.count(">", 0, len(whole) - len(unquoted))
        self.content = unquoted.lstrip(" \t")
        self.content_start = self.end - len(self.content)
        self.indent = _indent(unquoted)
        self.outer_indent = _indent(whole) if self.quotes else self.indent
        self.fence = _FENCE.match(self.content)

    def heading_level(self, after_blank: bool) -> int | None:
        if self.quotes or self.indent > 3 or not self.content:
            return None
        if hashes := _HEADING.match(self.content):
            return hashes.end()
        if after_blank and (underline := _UNDERLINE.match(self._text, self.end)):
            return 1 if underline[1] else 2
        return None


def _indent(line: str) -> int:
    expanded = line.expandtabs(4)
    return len(expanded) - len(expanded.lstrip(" "))


class Containers:
    """The open lists, admonitions and tabs. Their content is indented without being code."""

    def __init__(self) -> None:
        # The indentation of each open marker, inside and outside a block quote.
        self._markers: dict[bool, list[int]] = {False: [], True: []}
        self._in_code = False
        self.after_blank = True

    def is_code(self, line: Line) -> bool:
        """Take in the next line, and say whether it belongs to an indented code block."""
        may_start_block, self.after_blank = self.after_blank, not line.content.strip()
        if self.after_blank:
            return False
        may_start_block |= self._in_code
        if not line.quotes:
            self._markers[True].clear()
        opens = bool(_CONTAINER.match(line.content))
        levels = [(False, line.outer_indent)] + [(True, line.indent)] * bool(line.quotes)
        for quoted, indent in levels:
            markers = self._markers[quoted]
            while markers and indent <= markers[-1] and (may_start_block or opens):
                markers.pop()
            self._in_code = may_start_block and indent >= (markers[-1] + 8 if markers else 4)
            if self._in_code:
                return True
        if opens:
            self._markers[bool(line.quotes)].append(line.indent)
        return False


def closing_fence(opening: str) -> re.Pattern[str]:
    return re.compile(rf"\n[ \t>]*{opening}{opening[0]}*[ \t]*$", re.M)


def with_plain_spaces(text: str) -> str:
    """A non-breaking space is a space, except that it never indents a line into code."""
    if "\xa0" not in text and "\u202f" not in text:
        return text
    return re.sub("(?m)^([ \t\xa0]+)|[\xa0\u202f]", lambda found: found[1] or " ", text)


def without_quote_marks(text: str, quotes: int) -> str:
    """Blank the `>` that open the later lines of quoted text, so that offsets stay the same."""
    if not quotes:
        return text
    marks = re.compile(rf"\n(?:[ \t]*>){{0,{quotes}}}")
    return marks.sub(lambda found: found[0].replace(">", " "), text)
