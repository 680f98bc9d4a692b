"""From a passage to its links: each `=` with its two sides and the declarations in force."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from lecturekit.notation.claims import Claim, Declarations, Link
from lecturekit.notation.declarations import declare
from lecturekit.notation.definitions import introduces
from lecturekit.notation.densities import Catalogue
from lecturekit.notation.layout import EQUALITIES, Relation, Statement, layout
from lecturekit.notation.passage import Block, Formula, Given, Heading, Move, MoveKind
from lecturekit.notation.source import Problem, Span, UnreadableError

_NEEDS_ARGUMENT = set(MoveKind) - {MoveKind.ASSUME, MoveKind.WRONG}
_CONTINUES_SIDE = ("+", "\\times", "\\cdot")
_RANGE = re.compile(r"[^=]*=\s*\d[\d\s,]*,\s*\\[lc]?dots[^=]*")  # i = 1, ..., n
_QUALIFIES = re.compile(r"\b(even|odd|integer|positive|negative|large|small|only)\b")
MAX_HINTS = 12
_NARROWING = frozenset(["<", ">", "\\le", "\\ge", "\\ne", "\\in", "\\sim"])


def find_links(blocks: Sequence[Block], catalogue: Catalogue) -> tuple[list[Link], list[Problem]]:
    passage = _read(blocks, catalogue)
    return passage.links, passage.problems


def in_force(
    blocks: Sequence[Block], catalogue: Catalogue
) -> list[tuple[Given, tuple[Declarations, ...]]]:
    """Each block of declarations, with all that hold once it is read."""
    return _read(blocks, catalogue).declared


def _read(blocks: Sequence[Block], catalogue: Catalogue) -> "_Passage":
    passage = _Passage(catalogue)
    for index, block in enumerate(blocks):
        if isinstance(block, Heading):
            passage.enter(block.level)
        elif isinstance(block, Given):
            passage.declare(block)
        else:
            passage.read(index, block)
    return passage


@dataclass
class _Chain:
    """A run of equalities, which a later display may carry on."""

    last: str
    before: tuple[Claim, ...] = ()
    claims: tuple[Claim, ...] = ()
    dangling: tuple[int, Formula, Relation] | None = None  # an `=` that ended its display

    @property
    def latest(self) -> tuple[Claim, ...]:
        return self.claims or self.before


@dataclass
class _Passage:
    catalogue: Catalogue
    links: list[Link] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    in_force: list[tuple[int, Declarations]] = field(default_factory=list)
    declared: list[tuple[Given, tuple[Declarations, ...]]] = field(default_factory=list)
    level: int = 0
    chain: _Chain | None = None
    hints: tuple[str, ...] = ()
    count: int = 0  # links in the formula being read

    @property
    def given(self) -> tuple[Declarations, ...]:
        return tuple(block for _, block in self.in_force)

    def enter(self, level: int) -> None:
        self.in_force = [entry for entry in self.in_force if entry[0] < level]
        self.level, self.chain = level, None

    def declare(self, given: Given) -> None:
        source = given.source
        lines = [
            (i, line.strip()) for i, line in enumerate(source.text.split("\n")) if line.strip()
        ]
        block = Declarations("also" if given.narrows else "given", tuple(t for _, t in lines))
        self.in_force.append((self.level, block))
        self.declared.append((given, self.given))
        for index, message in declare(self.given, self.catalogue).faults[-1]:
            row, text = lines[index]
            offset = sum(len(line) + 1 for line in source.text.split("\n")[:row])
            message = f"can't declare {text}: {message}"
            self.problems.append(Problem(source.file, source.line_at(offset), message))

    def read(self, index: int, formula: Formula) -> None:
        source = formula.source
        try:
            statements = layout(source.text).statements
        except UnreadableError as error:
            self.problems.append(Problem(source.file, source.line_at(error.span[0]), str(error)))
            return
        self.count = 0
        conditions = [s for s in statements if _is_condition(s, formula, statements)]
        lines = tuple(_condition_text(source.text, statement) for statement in conditions)
        local = (Declarations("beside", lines),) if lines else ()
        displayed = self.chain
        if formula.inline:
            self.chain = None
        for statement in statements:
            if statement not in conditions:
                self._statement(index, formula, statement, local, statement is statements[0])
        if formula.inline:
            self.chain = displayed
        self._check_moves(formula)
        said = (
            s
            for s in statements
            if len(s.relations) == 1 and s.relations[0].text in ("\\sim", "\\in")
        )
        if hints := [" ".join(_text(source.text, statement.span).split()) for statement in said]:
            self.hints = tuple(dict.fromkeys([*hints, *self.hints]))[:MAX_HINTS]

    def _check_moves(self, formula: Formula) -> None:
        for move in formula.moves:
            if move.kind in _NEEDS_ARGUMENT and not move.argument.strip():
                message = (
                    f"“{move.kind}” needs {'a reason' if move.kind == 'skip' else 'more'} after it"
                )
            elif move.link is not None and not 1 <= move.link <= self.count:
                message = f"“{move.kind}” is for link {move.link}, but there are {self.count}"
            else:
                continue
            self.problems.append(Problem(formula.source.file, formula.source.line, message))

    def _statement(
        self,
        index: int,
        formula: Formula,
        statement: Statement,
        local: tuple[Declarations, ...],
        is_first: bool,
    ) -> None:
        texts = [_text(formula.source.text, side) for side in statement.sides]
        chain = self.chain
        if chain is not None and chain.dangling is not None and is_first and texts[0]:
            self._link(*chain.dangling, chain, texts[0], local)
        elif chain is not None and is_first and texts[0].startswith(_CONTINUES_SIDE):
            self._lengthen(chain, texts[0])
        elif texts[0] or chain is None:
            if not statement.relations and not is_first:
                return
            chain = _Chain(texts[0], chain.latest if chain else ())
        for relation, right in zip(statement.relations, texts[1:], strict=True):
            if relation.text not in EQUALITIES:
                chain = _Chain(right, chain.latest)
            elif right:
                self._link(index, formula, relation, chain, right, local)
            else:
                chain.dangling = index, formula, relation
        self.chain = chain

    def _lengthen(self, chain: _Chain, more: str) -> None:
        """A display that begins with `+` goes on with the side before it."""
        chain.last += " " + more
        if not chain.claims:
            return
        chain.claims = (*chain.claims[:-1], replace(chain.claims[-1], right=chain.last))
        at = max(i for i, link in enumerate(self.links) if not link.claim.inline)
        self.links[at] = replace(self.links[at], claim=chain.claims[-1])

    def _link(
        self,
        index: int,
        formula: Formula,
        relation: Relation,
        chain: _Chain,
        right: str,
        local: tuple[Declarations, ...],
    ) -> None:
        self.count += 1
        moves = tuple(
            Move(m.kind, m.argument) for m in formula.moves if m.link in (None, self.count)
        )
        two_sided = any(move.kind in (MoveKind.DIFFERENTIATE, MoveKind.APPLY) for move in moves)
        if chain.claims and two_sided and self.count > 1:  # the later links only tidy the result
            moves = tuple(
                m for m in moves if m.kind not in (MoveKind.DIFFERENTIATE, MoveKind.APPLY)
            )
        sides = (right, chain.last) if relation.text == "=:" else (chain.last, right)
        claim = Claim(
            *sides,
            relation=_RELATIONS[relation.text],
            given=self.given + local,
            moves=moves,
            inline=formula.inline,
            hints=self.hints,
            opens_chain=not chain.claims,
            earlier=chain.before if two_sided else (),
            solutions=_solutions(formula) if any(m.kind is MoveKind.SOLVE for m in moves) else (),
        )
        source = formula.source
        line = source.line_at(relation.span[0])
        self.links.append(Link(claim, source.file, line, index, relation.span))
        if (block := introduces(claim, self.catalogue)) is not None:
            self.in_force.append((self.level, block))
        chain.last, chain.claims, chain.dangling = right, (*chain.claims, claim), None


_RELATIONS: dict[str, Literal["=", ":=", "propto"]] = {
    "=": "=",
    ":=": ":=",
    "=:": ":=",
    "\\propto": "propto",
}


def _text(latex: str, span: Span | None) -> str:
    return latex[span[0] : span[1]].strip() if span else ""


def _solutions(formula: Formula) -> tuple[str, ...]:
    latex = formula.source.text
    solved = [s.sides[:2] for s in layout(latex).statements if s.relations and not s.is_condition]
    return tuple(" = ".join(" ".join(_text(latex, side).split()) for side in s) for s in solved)


def _is_condition(statement: Statement, formula: Formula, statements: Sequence[Statement]) -> bool:
    r"""Whether it narrows the other statements: `\text{for } x > 0`, `\quad (a > 1)`."""
    if len(statements) == 1:
        return False
    if statement.is_condition and statement is not statements[0]:
        return True
    text = _text(formula.source.text, statement.span)
    is_aside = not statement.relations and statement is not statements[0]
    if _RANGE.fullmatch(text) or (is_aside and _QUALIFIES.search(statement.lead)):
        return True
    if not statement.relations and text.startswith("(") and text.endswith(")"):
        return any(inner.relations for inner in layout(text[1:-1]).statements)
    return bool(statement.relations) and all(r.text in _NARROWING for r in statement.relations)


def _condition_text(latex: str, statement: Statement) -> str:
    text = _text(latex, statement.span)
    if not statement.relations and text.startswith("(") and text.endswith(")"):
        return text[1:-1]
    return text or f"\\text{{{statement.lead} }}"
