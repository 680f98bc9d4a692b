"""Expectations, variances, probabilities and the catalogue's densities."""

from functools import lru_cache
from typing import TYPE_CHECKING

from lecturekit.notation.densities import Catalogue, Density
from lecturekit.notation.layout import split
from lecturekit.notation.reader import brackets, conditions
from lecturekit.notation.reader.cursor import Cursor, spell
from lecturekit.notation.reader.names import Name, take_name, whole_name
from lecturekit.notation.tokens import Token, tokenize
from lecturekit.notation.tree import (
    HALF,
    Add,
    Apply,
    DensityCall,
    Divide,
    Moment,
    Node,
    Power,
    Probability,
    times,
)

if TYPE_CHECKING:
    from lecturekit.notation.reader.parser import Parser

_MOMENTS = {
    **dict.fromkeys(["\\mathbb{E}", "\\mathrm{E}", "\\mathbf{E}", "E"], "mean"),
    **dict.fromkeys(["\\mathrm{Var}", "\\mathrm{var}", "\\mathbb{V}"], "variance"),
    **dict.fromkeys(["\\mathrm{Cov}", "\\mathrm{cov}"], "covariance"),
}
_MOMENTS |= dict.fromkeys(["\\mathrm{Corr}", "\\mathrm{corr}"], "correlation")
_PROBABILITIES = ("p", "P", "\\mathbb{P}", "\\mathrm{P}", "\\mathrm{Pr}", "\\mathrm{p}")
_OPENERS = ("(", "[", "\\{")


def density_name(density: Density) -> str:
    return take_name(Cursor(tokenize(density.call))).full


@lru_cache(maxsize=16)
def density_names(catalogue: Catalogue) -> frozenset[str]:
    return frozenset(map(density_name, catalogue))


def named(parser: "Parser", name: Name) -> Node | None:
    if not parser.peek().is_(*_OPENERS):
        is_bare = name.full == "\\mathbb{E}" and not parser.knows(name.full)
        return Moment("mean", (_bare_argument(parser),)) if is_bare else None
    if name.full in density_names(parser.scope.catalogue):
        return _density(parser, name.full)
    if name.base in _MOMENTS and not parser.knows(name.base) and not parser.knows(name.full):
        return _moment(parser, name)
    if name.full in _PROBABILITIES and _holds_events(parser, name.full):
        return _events(parser, is_density=name.letter in ("p", "\\mathrm{p}"))
    return None


def _bare_argument(parser: "Parser") -> Node:
    r"""In `\mathbb{E} X Y` the mean usually reaches over the whole product."""
    first = parser.factor()
    if parser.at_end_of_product() or not parser.choices.usual("bracket the moment's argument"):
        return first
    return parser.product(first)


def _halves(parser: "Parser", *bars: str) -> tuple[list[Token], list[Token] | None]:
    """Takes a bracket, and cuts it at the bar that means "given"."""
    inside = brackets.contents(parser)
    parts = split(inside, "\\mid", *bars)
    if len(parts) == 1 and len(split(inside, "|")) == 2:
        parts = split(inside, "|")
    if len(parts) > 2:
        parser.fail("only one bar can mean “given”", parser.peek(-1))
    return parts[0], parts[1] if len(parts) == 2 else None


def _listed(parser: "Parser", tokens: list[Token] | None) -> tuple[Node, ...]:
    return tuple(parser.read(part) for part in split(tokens, ",")) if tokens is not None else ()


def _density(parser: "Parser", name: str) -> Node:
    first, second = _halves(parser, ";")
    if second is None:
        return DensityCall(name, (), _listed(parser, first))
    return DensityCall(name, _listed(parser, first), _listed(parser, second))


def _moment(parser: "Parser", name: Name) -> Node:
    where = parser.peek(-1)
    is_round = parser.peek().is_("(")
    first, given = _halves(parser)
    arguments, kind = _listed(parser, first), _MOMENTS[name.base]
    if is_round and kind == "mean" and given is None and parser.peek().is_("^"):
        inside = isinstance(arguments[0], Add)
        if inside == parser.choices.usual("put the moment's argument in square brackets"):
            arguments = (parser.scripted(arguments[0]),)
    if kind == "correlation" and len(arguments) == 2:
        spreads = (Moment("variance", (part,), _each_event(parser, given)) for part in arguments)
        return Divide(
            Moment("covariance", arguments, _each_event(parser, given)),
            Power(times(*spreads), HALF),
        )
    if len(arguments) > 1 + (kind == "covariance") or kind == "correlation":
        parser.fail("this moment has too many arguments", where)
    moment = Moment(kind, arguments, _each_event(parser, given))
    over = spell(name.subscript)
    laws = [name for law in parser.scope.laws for name in law.variables]
    # A subscript names what is averaged over. It adds nothing only if nothing else is random.
    return moment if not over or laws == [over] else Apply(name.full, (moment,))


def _holds_events(parser: "Parser", name: str) -> bool:
    """With a declared p, `p(1-p)` is a product and `p(x)` of a random x is still a density."""
    if not (parser.knows(name) or name in parser.dummies):
        start = parser.at
        inside = parser.group()
        parser.at = start
        is_product = len(split(inside, "+", "-")) > 1 and len(split(inside, name)) > 1
        return not is_product
    start = parser.at
    inside = parser.group()
    parser.at = start
    if (
        len(split(inside, ",", "\\mid", *conditions.COMPARISONS)) > 1
        or len(split(inside, "|")) == 2
    ):
        return True
    only = whole_name(inside)
    return only is not None and only.full != name and parser.scope.law_of(only.full) is not None


def probability(parser: "Parser") -> Node:
    parser.take()
    if not parser.peek().is_(*_OPENERS):
        parser.fail("put the event in brackets")
    return _events(parser)


def _events(parser: "Parser", is_density: bool = False) -> Node:
    events, given = _halves(parser)
    return Probability(_each_event(parser, events), _each_event(parser, given), is_density)


def _each_event(parser: "Parser", tokens: list[Token] | None) -> tuple[Node, ...]:
    events: list[Node] = []
    for part in split(tokens, ",") if tokens is not None else ():
        compared = len(split(part, "\\in", *conditions.COMPARISONS)) > 1
        events += conditions.chain(parser, part) if compared else [parser.read(part)]
    return tuple(events)
