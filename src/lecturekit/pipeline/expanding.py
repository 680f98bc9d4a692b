"""Writes out the macros of a page, and finds again what its author typed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lecturekit.notation.claims import Link
from lecturekit.notation.macros import Expanded, Macros
from lecturekit.notation.passage import Block, Formula, Given
from lecturekit.notation.scanner import Directive, Page
from lecturekit.notation.source import Source


def shared_macros(text: str, config_file: Path) -> Source | None:
    """The `macros` setting. YAML keeps no lines, so its first line is looked for in the file."""
    if not (text := text.strip()):
        return None
    whole = Source(config_file.read_text(encoding="utf-8-sig"), config_file.name, 1)
    found = (whole.text.find(clue) for clue in (text.partition("\n")[0], "macros:"))
    return Source(text, whole.file, whole.line_at(next((at for at in found if at >= 0), 0)))


def expanded(page: Page, shared: Source | None) -> Page:
    """A page's own macro holds from its definition to the end of the page."""
    macros, pieces = Macros(shared), []

    def words(text: str, file: str, line: int) -> str:
        return macros.expand(Source(text, file, line)).text

    for piece in page.pieces:
        item = piece.item
        if isinstance(item, Formula):
            place = item.source.file, item.source.line
            moves = tuple(replace(m, argument=words(m.argument, *place)) for m in item.moves)
            item = Formula(macros.expand(item.source), item.inline, moves)
        elif isinstance(item, Given):
            item = replace(item, source=macros.expand(item.source))
        elif isinstance(item, Directive):
            item = replace(item, arguments=words(item.arguments, item.file, item.line))
        pieces.append(replace(piece, item=item))
    return replace(page, pieces=tuple(pieces), problems=(*page.problems, *macros.problems))


def typed_sides(link: Link, blocks: Sequence[Block]) -> tuple[str, str]:
    """A link's sides with their macros. One that is spread over displays stays written out."""
    claim = link.claim
    before = (blocks[index] for index in range(link.block - 1, -1, -1))
    after = (blocks[index] for index in range(link.block + 1, len(blocks)))
    own = blocks[link.block]
    assert isinstance(own, Formula)
    previous, following = (
        next((b for b in others if isinstance(b, Formula) and not b.inline), own).source
        for others in (() if own.inline else before, () if own.inline else after)
    )

    def typed(side: str, is_left: bool) -> str:
        text = own.source.text
        ending = own.source, text.rfind(side, 0, link.span[0])
        beginning = own.source, text.find(side, link.span[1])
        if is_left:
            places = [ending, beginning, (previous, previous.text.rfind(side))]
        else:
            places = [beginning, ending, (following, following.text.find(side))]
        source, start = next((place for place in places if place[1] >= 0), (None, 0))
        return source.as_typed((start, start + len(side))) if isinstance(source, Expanded) else side

    return typed(claim.left, is_left=True), typed(claim.right, is_left=False)
