"""Text that remembers where it was written."""

from dataclasses import dataclass

Span = tuple[int, int]


@dataclass(frozen=True)
class Source:
    """A piece of a file, verbatim. `line` is the line of its first character."""

    text: str
    file: str
    line: int

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", 0, offset)


@dataclass(frozen=True)
class Assembled(Source):
    """Text put together from the parts of a file. `lines` gives each of its lines' place there."""

    lines: tuple[int, ...] = ()

    def line_at(self, offset: int) -> int:
        return self.lines[min(self.text.count("\n", 0, offset), len(self.lines) - 1)]


@dataclass(frozen=True, order=True)
class Problem:
    """A fault of the content that is not a verdict, such as a bad declaration."""

    file: str
    line: int
    message: str


class UnreadableError(Exception):
    """LaTeX that the reader does not understand. The message says what would help."""

    def __init__(self, message: str, span: Span = (0, 0)) -> None:
        super().__init__(message)
        self.span = span
