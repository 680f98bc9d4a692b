"""What goes into the press, and what a page becomes on its way through."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Rendered:
    """A page as the site shows it. `part` is the top section of the navigation that holds it."""

    file: str
    url: str
    title: str
    html: str
    chapter: int | None = None
    part: str = ""


@dataclass(frozen=True)
class Imprint:
    """What the title page and its back say. `unsettled` counts the links with no verdict."""

    title: str
    subtitle: str = ""
    author: str = ""
    copyright: str = ""
    address: str = ""
    language: str = "en"
    paper: str = "a4"
    unsettled: int = 0
    edition: str = ""  # what every page says of it


@dataclass(frozen=True)
class Fault:
    """`clue` is text to look for in the author's files, to find the line."""

    file: str
    clue: str
    message: str


@dataclass(frozen=True)
class Exercise:
    """`question` and `folded` are Typst markup. The latter is the hint, answer and solution."""

    place: str
    label: str
    title: str
    question: str
    folded: str
    is_short: bool


@dataclass(frozen=True)
class Mention:
    """A place that the index lists."""

    term: str
    place: str
    subentry: str = ""


@dataclass
class Converted:
    """A page as Typst markup, and the parts of it that are printed elsewhere."""

    page: Rendered  # without its HTML, which is large
    title: str = ""
    body: str = ""
    exercises: list[Exercise] = field(default_factory=list)
    sheet: list[str] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    # By place, such as "Derivation 3.1".
    numbers: dict[str, str] = field(default_factory=dict)
    images: dict[str, bytes] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    # By the name under which Typst reports it, the fault that it is if something does not fit.
    misfits: dict[str, Fault] = field(default_factory=dict)
