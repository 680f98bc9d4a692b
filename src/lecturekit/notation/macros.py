r"""An author's own commands, written out before a formula is checked or typeset.

Both then see the same text, so that a macro can't print one thing and claim another.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from lecturekit.notation.source import Problem, Source, Span, UnreadableError

MAX_TOKENS = 50_000  # that the macros of one formula may produce
DEFINERS = r"\\(?:(?:new|renew|provide)command|DeclareMathOperator|g?def|let)(?![a-zA-Z])"

_DEFINER = re.compile(DEFINERS)
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)", re.S)
_WORD = re.compile(r"\\[a-zA-Z]+")
_LEXEME = re.compile(rf"{_COMMAND.pattern}|%[^\n]*|#[1-9]|.", re.S)
# TeX takes a macro whole as the argument of these, however long its text.
_TAKES_TWO = re.compile(r"\\(?:[dtc]?frac|[dt]?binom)")
_TAKES_ONE = re.compile(
    r"\\(?:sqrt|bar|overline|vec|d?dot|(?:wide)?(?:hat|tilde)|bm|boldsymbol"
    r"|math(?:bf|rm|cal|bb|sf|it|scr|frak))"
)


@dataclass(frozen=True)
class Expanded(Source):
    """`origins` has a span of `original` for each character: itself, or the call that made it."""

    original: Source = Source("", "", 1)  # noqa: RUF009 (it is immutable)
    origins: tuple[Span, ...] = ()

    def line_at(self, offset: int) -> int:
        nearest = self.origins[: offset + 1][-1:]
        return self.original.line_at(nearest[0][0] if nearest else 0)

    def as_typed(self, span: Span) -> str:
        """What the author wrote for this part of the text."""
        origins = self.origins[slice(*span)]
        if len(self.origins) != len(self.text) or not origins:  # a value was put in since
            return self.text[slice(*span)]
        return self.original.text[min(s for s, _ in origins) : max(e for _, e in origins)]


@dataclass(frozen=True)
class _Token:
    text: str
    origin: Span
    made_by: frozenset[str] = frozenset()
    is_final: bool = False  # `\let` took it for a built-in command, so no later macro replaces it


class _Macro(NamedTuple):
    body: tuple[_Token, ...]
    arguments: int = 0
    default: tuple[_Token, ...] | None = None


class _Input:
    """The tokens that are still to be read. `end` is the furthest that was taken."""

    def __init__(self, text: str, span: Span) -> None:
        self._rest = (_Token(found[0], found.span()) for found in _LEXEME.finditer(text, *span))
        self._ahead: list[_Token] = []
        self.end = span[0]

    def take(self) -> _Token | None:
        token = self._ahead.pop() if self._ahead else next(self._rest, None)
        self.end = max(self.end, token.origin[1]) if token else self.end
        return token

    def put_back(self, tokens: list[_Token]) -> None:
        self._ahead += reversed(tokens)

    def skips(self, text: str) -> bool:
        """Take the next printed token if it is this one."""
        end, passed = self.end, []
        while token := self.take():
            passed.append(token)
            if not _is_blank(token):
                break
        if token and token.text == text:
            return True
        self.put_back(passed)
        self.end = end
        return False

    def until(self, closer: str, owner: _Token) -> list[_Token]:
        tokens, depth = list[_Token](), 0
        while token := self.take():
            if token.text == closer and depth == 0:
                return tokens
            depth += (token.text == "{") - (token.text == "}")
            tokens.append(token)
        raise UnreadableError(f"an argument of {owner.text} has no closing {closer}", owner.origin)

    def argument(self, owner: _Token) -> list[_Token]:
        while (token := self.take()) and _is_blank(token):
            pass
        if token is None or token.text == "}":
            raise UnreadableError(f"{owner.text} lacks an argument", owner.origin)
        return self.until("}", owner) if token.text == "{" else [token]

    def optional(self, owner: _Token) -> list[_Token] | None:
        return self.until("]", owner) if self.skips("[") else None


def _is_blank(token: _Token) -> bool:
    return token.text.isspace() or token.text.startswith("%")


class Macros:
    """The commands defined so far. Expanding a text takes in the definitions that it holds."""

    def __init__(self, shared: Source | None = None) -> None:
        self._defined: dict[str, _Macro] = dict(_read_shared(shared)._defined) if shared else {}
        self.problems: list[Problem] = []

    def expand(self, source: Source) -> Source:
        """The source itself if it has no macro, or if one fails, which adds to `problems`."""
        names = set(_COMMAND.findall(source.text))
        if not any(name in self._defined or _DEFINER.fullmatch(name) for name in names):
            return source
        text, origins, previous = [], [], ""
        try:
            for token in self._written_out(source):
                runs_on = token.text[0].isalpha() and _WORD.fullmatch(previous)
                text.append(" " * bool(runs_on) + token.text)
                origins += [token.origin] * len(text[-1])
                previous = token.text
        except UnreadableError as error:
            self.problems.append(Problem(source.file, source.line_at(error.span[0]), str(error)))
            return source
        return Expanded("".join(text), source.file, source.line, source, tuple(origins))

    def _written_out(self, source: Source) -> Iterator[_Token]:
        rest, made = _Input(source.text, (0, len(source.text))), 0
        awaited = [0]  # at each depth of braces, the arguments that a built-in command awaits
        while token := rest.take():
            if _DEFINER.fullmatch(token.text):
                name, macro = _definition(token, rest, self._defined)
                if token.text != r"\providecommand" or name not in self._defined:
                    self._defined[name] = macro
                if any(each.text == name and not each.is_final for each in macro.body):
                    raise UnreadableError(f"the macro {name} calls itself", token.origin)
                lines = source.text.count("\n", token.origin[0], rest.end)
                yield from [replace(token, text="\n")] * lines
            elif token.text in self._defined and not token.is_final:
                tokens = self._call(token, rest)
                if awaited[-1] and len(tokens) > 1:
                    tokens = [replace(token, text="{"), *tokens, replace(token, text="}")]
                if (made := made + len(tokens) + 1) > MAX_TOKENS:
                    message = f"the macros here grow past {MAX_TOKENS:,} tokens"
                    raise UnreadableError(message, token.origin)
                rest.put_back(tokens)
            else:
                _count_arguments(token, awaited)
                yield token

    def _call(self, call: _Token, rest: _Input) -> list[_Token]:
        macro = self._defined[call.text]
        if call.text in call.made_by:
            raise UnreadableError(f"the macro {call.text} calls itself", call.origin)
        made_by, first = call.made_by | {call.text}, None
        if macro.default is not None and (first := rest.optional(call)) is None:
            first = [replace(each, origin=call.origin, made_by=made_by) for each in macro.default]
        arguments = [] if first is None else [first]
        arguments += [rest.argument(call) for _ in range(len(arguments), macro.arguments)]
        by_mark = {f"#{number}": tokens for number, tokens in enumerate(arguments, 1)}
        origin = call.origin[0], rest.end if arguments else call.origin[1]
        tokens: list[_Token] = []
        for each in macro.body:
            if each.text in by_mark:  # an argument keeps its line, and may call the same macro
                tokens += [replace(t, origin=(t.origin[0], origin[1])) for t in by_mark[each.text]]
            else:
                tokens.append(replace(each, origin=origin, made_by=made_by))
            if len(tokens) > MAX_TOKENS:
                break
        for edge in (0, -1) if tokens else ():  # a side that begins or ends here has the whole call
            tokens[edge] = replace(tokens[edge], origin=origin)
        return tokens


def shared_faults(shared: Source | None) -> list[Problem]:
    return _read_shared(shared).problems if shared else []


@lru_cache(maxsize=4)
def _read_shared(shared: Source) -> Macros:
    macros = Macros()
    rest = macros.expand(shared)
    strays = (m for m in _LEXEME.finditer(rest.text) if m[0].strip() and m[0][0] != "%")
    if not macros.problems and (stray := next(strays, None)):
        message = rf"macros holds only definitions such as \newcommand, not {stray[0]}"
        macros.problems.append(Problem(rest.file, rest.line_at(stray.start()), message))
    return macros


def end_of_definition(text: str, span: Span) -> int:
    """Where the definition that opens the span ends. Raises `UnreadableError` if it is bad."""
    rest = _Input(text, span)
    definer = rest.take()
    assert definer is not None
    _definition(definer, rest, {})
    return rest.end


def _definition(definer: _Token, rest: _Input, defined: dict[str, _Macro]) -> tuple[str, _Macro]:
    star = "*" * rest.skips("*")
    name = "".join(token.text for token in rest.argument(definer)).strip()
    if not _COMMAND.fullmatch(name):
        raise UnreadableError(rf"{definer.text} needs a name such as \R", definer.origin)
    if definer.text == r"\let":
        rest.skips("=")
        meaning = rest.argument(definer)
        built_in = _Macro(tuple(replace(token, is_final=True) for token in meaning))
        return name, defined.get("".join(token.text for token in meaning), built_in)
    count, default = 0, None
    if definer.text.endswith("def"):
        while rest.skips(f"#{count + 1}"):
            count += 1
        if not rest.skips("{"):
            message = f"{name} may have only #1, #2, … between its name and its braces"
            raise UnreadableError(message, definer.origin)
        body = rest.until("}", definer)
    else:
        number = "".join(token.text for token in rest.optional(definer) or ()).strip() or "0"
        if not re.fullmatch("[0-9]", number):
            raise UnreadableError(f"{name} can take 0 to 9 arguments, not {number}", definer.origin)
        count, default, body = int(number), rest.optional(definer), rest.argument(definer)
    if definer.text == r"\DeclareMathOperator":
        opening = [replace(definer, text=text) for text in (r"\operatorname", *star, "{")]
        body = [*opening, *body, replace(definer, text="}")]
    for token in body:
        if re.fullmatch("#[1-9]", token.text) and int(token.text[1]) > count:
            raise UnreadableError(f"{name} has no argument {token.text}", token.origin)
    # A declaration is one line, so a macro brings no line break of its own.
    flat = tuple(replace(token, text=" ") if _is_blank(token) else token for token in body)
    return name, _Macro(flat, count, None if default is None else tuple(default))


def _count_arguments(token: _Token, awaited: list[int]) -> None:
    if token.text == "}":
        del awaited[max(1, len(awaited) - 1) :]
    elif not _is_blank(token):
        takes = 2 if _TAKES_TWO.fullmatch(token.text) else bool(_TAKES_ONE.fullmatch(token.text))
        awaited[-1] = max(0, awaited[-1] - 1) + takes
        awaited += [0] * (token.text == "{")
