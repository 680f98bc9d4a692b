"""Writing Typst source. An author's text only ever enters it through `string`."""

import re
from collections.abc import Iterable

_ESCAPED = re.compile(r'["\\\x00-\x1f\x7f\x85\u2028\u2029]')


def string(text: str) -> str:
    return '"' + _ESCAPED.sub(lambda found: rf"\u{{{ord(found[0]):x}}}", text) + '"'


def array(items: Iterable[str]) -> str:
    return f"({''.join(f'{item},' for item in items)})"


def content(markup: str) -> str:
    return f"[{markup.strip(' ')}]"


def arguments(*positional: str, **named: str) -> str:
    """Empty named arguments are left out. With none but named ones, this is a dictionary."""
    given = (f"{name}: {value}" for name, value in named.items() if value not in ("", "[]", "()"))
    return f"({', '.join([*positional, *given])})"


def call(function: str, *positional: str, **named: str) -> str:
    return f"#{function}{arguments(*positional, **named)}"
