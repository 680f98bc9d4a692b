"""Finds a page's mathematics and what is said about it, for checking and typesetting alike."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from difflib import get_close_matches

from lecturekit.notation import delimiters, macros, markup
from lecturekit.notation.notebooks import markdown_cells
from lecturekit.notation.passage import Formula, Given, Heading, Move, MoveKind
from lecturekit.notation.source import Assembled, Problem, Source, Span, UnreadableError

# Any two words in double braces are a directive, so that a misspelt one is reported. A single
# word may be another tool's template variable, and is a directive only if it is listed here.
_BARE_DIRECTIVES = "hint|answer|solution|end|errata|formula-sheet|marks|verification"
DIRECTIVE = re.compile(
    rf"\{{\{{ *(?:(?P<word>[a-z][a-z-]+) +(?P<arguments>[A-Za-z][\w-]*(?: [^\n]*?)??)"
    rf"|(?P<bare>{_BARE_DIRECTIVES})) *\}}\}}(?!\}})"
)
_ENVIRONMENTS = "equation|displaymath|align|alignat|flalign|gather|multline|eqnarray|aligned|split"
_TOKEN = re.compile(
    rf"""(?=[\n<{{$\\`!\]h])                                   # passes quickly over prose
    (?: (?P<newline>\n)
    | (?P<comment><!--)
    | (?P<role>\{{math\}}`[^`]+`|\$`[^`]+`\$)                  # MyST's and GitHub's
    | (?P<reference>\\(?:eq)?ref\{{[^{{}}\n]+\}})
    | (?P<definition>{macros.DEFINERS}\*?(?=\ *\{{?\ *\\))
    | (?P<display>\$\$|\\\[)
    | (?P<inline>\$|\\\()
    | \\begin\{{(?P<environment>(?:{_ENVIRONMENTS})\*?)\}}
    | (?P<directive>\{{\{{)
    | \\[^\n]                                                  # an escaped character
    | (?P<ticks>`+)(?!`)(?:(?:(?!\n[ \t>]*\n).)+?(?<!`)(?P=ticks)(?!`))?  # code
    | <(?P<tag>pre|code|script|style)\b[^<>]*>
    | <[a-z]+(?:\ +[\w-]+(?:="[^"\n]*")?)+\ */?>               # an HTML tag's attributes
    | !\[[^][\n]*\]\((?:[^()\n]|\([^()\n]*\))*+\)              # an image
    | \]\((?:[^()\s]|\([^()\s]*\))*+\) | https?://[^\s<>)]+    # an address
    )""",
    re.S | re.X,
)
_DECLARATIONS = re.compile(r"\s*(given|also)(?=\s)")
_LIKE_DECLARATIONS = re.compile(r"\s*(\w+:?)\s+[^\n]{1,40}?(?:[<>]|:=|\\(?:in|sim|[gln]eq?)\b)")
_MOVE = re.compile(rf"\s*(?:link (\d+):\s*)?({'|'.join(MoveKind)})(?:\s+(.*?))?\s*", re.S)
_MATH_FENCE = re.compile(r"\s*(?:math\s*$|\{math\})")


@dataclass(frozen=True)
class Directive:
    """`{{ word arguments }}`. It is `alone` if nothing else stands on its line."""

    word: str
    arguments: str
    file: str
    line: int
    alone: bool = False


@dataclass(frozen=True)
class Piece:
    """`span` covers the item in the page's text, delimiters included."""

    item: Heading | Given | Formula | Move | Directive
    span: Span


@dataclass(frozen=True)
class Page:
    source: Source
    pieces: tuple[Piece, ...]
    problems: tuple[Problem, ...]


def scan_bytes(data: bytes, file: str) -> Page:
    """Scan a file as it is on disk."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = (
            f"the file is not UTF-8 (byte 0x{error.object[error.start]:02x}); save it as UTF-8"
        )
        return Page(Source("", file, 1), (), (Problem(file, line, message),))
    text = re.sub(r"\r\n?", "\n", text)
    if file.lower().endswith(".ipynb"):
        return _scan_notebook(Source(text, file, 1))
    return _Scanner(Source(text, file, 1)).run(markup.body_start(text))


def _scan_notebook(notebook: Source) -> Page:
    """Declarations and chains go on from cell to cell, but no delimiter does."""
    try:
        cells = [scan(cell) for cell in markdown_cells(notebook)]
    except UnreadableError as error:
        problem = Problem(notebook.file, notebook.line_at(error.span[0]), str(error))
        return Page(Source("", notebook.file, 1), (), (problem,))
    pieces, at = [], 0
    for cell in cells:
        pieces += [Piece(each.item, (at + each.span[0], at + each.span[1])) for each in cell.pieces]
        at += len(cell.source.text) + 2
    source = Source("\n\n".join(cell.source.text for cell in cells), notebook.file, 1)
    return Page(source, tuple(pieces), tuple(each for cell in cells for each in cell.problems))


def scan(source: Source) -> Page:
    """Scan Markdown that has no front matter and whose lines end in a line feed."""
    return _Scanner(source).run(0)


def scan_sentence(source: Source) -> Page:
    """Scan a caption, a title or a reason: text with no block structure."""
    return _Scanner(source, blocks=False).run(0)


def _is_like_given(word: str) -> bool:
    return bool(get_close_matches(word.lower(), ["given"], cutoff=0.8))


class _Scanner:
    """Each method that takes a token returns the offset at which to go on."""

    def __init__(self, source: Source, blocks: bool = True) -> None:
        self.source, self.text, self.blocks = source, markup.with_plain_spaces(source.text), blocks
        self.ahead = delimiters.Ahead(self.text)
        self.breaks = [found.start() for found in re.finditer("\n", self.text)]
        self.prose_fences: list[str] = []
        self.pieces: list[Piece] = []
        self.problems: list[Problem] = []
        self.containers = markup.Containers()
        self.line = markup.Line("", 0)

    def run(self, start: int) -> Page:
        position = self._enter_line(start)
        while token := _TOKEN.search(self.text, position):
            match token.lastgroup:
                case "newline":
                    position = self._enter_line(token.end())
                case "comment":
                    position = self._comment(token)
                case "display":
                    position = self._display(token)
                case "inline":
                    position = self._inline(token)
                case "environment":
                    position = self._environment(token)
                case "directive":
                    position = self._directive(token)
                case "role":
                    latex = (
                        token.start() + token[0].index("`") + 1,
                        token.start() + token[0].rindex("`"),
                    )
                    position = self._formula(token.span(), latex, inline=True)
                case "reference":
                    position = self._formula(token.span(), token.span(), inline=True)
                case "definition":
                    position = self._definition(token)
                case "tag":
                    position = (self.ahead.first(f"</{token['tag']}>", token.end()) or token).end()
                case _:
                    position = token.end()
        return Page(self.source, tuple(self.pieces), tuple(self.problems))

    def _enter_line(self, start: int) -> int:
        if not self.blocks:
            return start
        self.line = line = markup.Line(self.text, start)
        after_blank = self.containers.after_blank
        if self.containers.is_code(line):
            return line.end
        if line.fence:
            return self._fence(line.fence)
        if level := line.heading_level(after_blank):
            self.pieces.append(Piece(Heading(level), (start, start)))
            self.containers.after_blank = line.content.startswith("#")
        return start

    def _fence(self, fence: re.Match[str]) -> int:
        start = self.line.content_start + fence.start("fence")
        if markup.HOLDS_PROSE.match(fence["info"]):
            self.prose_fences.append(fence["fence"])
            return self.line.content_start + fence.start("info")
        may_close = self.prose_fences and not fence["info"].strip()
        if may_close and fence["fence"].startswith(self.prose_fences[-1]):
            self.prose_fences.pop()
            return self.line.end
        close = self.ahead.first(markup.closing_fence(fence["fence"]), self.line.end)
        if close is None:
            return self._unclosed(start, fence["fence"], self.line.end)
        if word := _MATH_FENCE.match(fence["info"]):
            after = self.line.content_start + fence.start("info") + word.end()
            options = markup.OPTIONS.match(self.text, after, close.start())
            self._formula(
                (start, close.end()), (options.end() if options else after, close.start())
            )
        return close.end()

    def _comment(self, token: re.Match[str]) -> int:
        if (close := self.ahead.first("-->", token.end())) is None:
            return self._unclosed(token.start(), "<!--", token.end())
        span, end = (token.start(), close.end()), close.start()
        body = self._excerpt(token.end(), end).text
        if word := _DECLARATIONS.match(body):
            lines = self._excerpt(token.end() + word.end(), end)
            self.pieces.append(Piece(Given(lines, narrows=word[1] == "also"), span))
        elif move := _MOVE.fullmatch(body):
            link = int(move[1]) if move[1] else None
            self.pieces.append(Piece(Move(MoveKind(move[2]), move[3] or "", link), span))
        elif (near := _LIKE_DECLARATIONS.match(body)) and _is_like_given(near[1]):
            self._complain(token.start(), f"“{near[1]}” declares nothing; did you mean given?")
        return span[1]

    def _display(self, token: re.Match[str]) -> int:
        end = self.ahead.closing(token.end(), "$$" if token[0] == "$$" else r"\]")
        if token[0] != "$$" and self.line.content.strip() != token[0]:
            if end is None or not delimiters.looks_mathematical(self.text[token.end() : end]):
                return token.end()
        elif end is None:
            return self._unclosed(token.start(), token[0], token.end())
        return self._formula((token.start(), end + 2), (token.end(), end))

    def _inline(self, token: re.Match[str]) -> int:
        if token[0] == "$":
            end = delimiters.closing_dollar(self.text, token.end())
        else:
            end = self.ahead.closing(token.end(), r"\)")
        if end is None:
            return token.end()
        return self._formula((token.start(), end + len(token[0])), (token.end(), end), inline=True)

    def _environment(self, token: re.Match[str]) -> int:
        name = token["environment"]
        close = rf"\end{{{name}}}"
        end = self.ahead.closing(token.end(), close)
        if end is None:
            return self._unclosed(token.start(), token[0], token.end())
        span = (token.start(), end + len(close))
        only_delimits = name.startswith(("equation", "displaymath"))
        return self._formula(span, (token.end(), end) if only_delimits else span)

    def _definition(self, token: re.Match[str]) -> int:
        """Pandoc and Quarto take a macro's definition from the prose. It prints nothing."""
        blank = self.ahead.first(r"\n[ \t>]*\n", token.end())
        limit = blank.start() if blank else len(self.text)
        try:
            end = macros.end_of_definition(self.text, (token.start(), limit))
        except UnreadableError as error:
            self._complain(error.span[0], str(error))
            return limit
        return self._formula((token.start(), end), (token.start(), end), inline=True)

    def _directive(self, token: re.Match[str]) -> int:
        close = self.ahead.first(r"\}\}(?!\})|\n", token.end())
        is_closed = close and close[0] != "\n"
        found = DIRECTIVE.match(self.text, token.start()) if is_closed else None
        if found is None:
            return token.start() + 1
        directive = Directive(
            found["word"] or found["bare"],
            found["arguments"] or "",
            self.source.file,
            self._line(found.start()),
            alone=self.line.content.strip() == found[0],
        )
        self.pieces.append(Piece(directive, found.span()))
        return found.end()

    def _formula(self, span: Span, latex: Span, inline: bool = False) -> int:
        moves = self._moves_before(span[0], inline)
        self.pieces.append(Piece(Formula(self._excerpt(*latex), inline, moves), span))
        return span[1]

    def _moves_before(self, start: int, inline: bool) -> tuple[Move, ...]:
        """The moves with no prose between them and the formula; if it is inline, on its line."""
        moves: list[Move] = []
        for piece in reversed(self.pieces):
            between = self.text[piece.span[1] : start].strip(" \t" if inline else " \t\n>")
            if between or isinstance(piece.item, Formula | Heading):
                break
            if isinstance(piece.item, Directive) and piece.item.word != "label":
                break
            if isinstance(piece.item, Move):
                moves.insert(0, piece.item)
            start = piece.span[0]
        return tuple(moves)

    def _excerpt(self, start: int, end: int) -> Source:
        text = markup.without_quote_marks(self.text[start:end], self.line.quotes)
        source, row = self.source, bisect_left(self.breaks, start)
        if isinstance(source, Assembled):
            lines = source.lines[row : row + text.count("\n") + 1]
            return Assembled(text, source.file, lines[0], lines)
        return Source(text, source.file, self._line(start))

    def _line(self, offset: int) -> int:
        """As `line_at`, without counting a page's lines again for each formula."""
        row = bisect_left(self.breaks, offset)
        if isinstance(self.source, Assembled):
            return self.source.lines[row]
        return (
            self.source.line + row if type(self.source) is Source else self.source.line_at(offset)
        )

    def _unclosed(self, offset: int, opening: str, resume: int) -> int:
        self._complain(offset, f"this {opening} is never closed")
        return resume

    def _complain(self, offset: int, message: str) -> None:
        self.problems.append(Problem(self.source.file, self._line(offset), message))
