"""Sums, products and scripts, and the list of every construct that can start a factor."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from lecturekit.notation import spelling
from lecturekit.notation.reader import (
    brackets,
    derivatives,
    ellipses,
    functions,
    integrals,
    literals,
    operators,
    probability,
)
from lecturekit.notation.reader.cursor import Cursor, spell
from lecturekit.notation.reader.names import indices, starts_name
from lecturekit.notation.scope import Scope
from lecturekit.notation.tokens import MAX_NESTING, Token
from lecturekit.notation.tree import (
    ONE,
    ZERO,
    Apply,
    Divide,
    Entry,
    Filled,
    Negate,
    Node,
    Power,
    call,
    plus,
    times,
)
from lecturekit.notation.walking import free_names

CONSTRUCTS: dict[str, Callable[["Parser"], Node]] = {
    **dict.fromkeys(["(", "[", "\\{"], brackets.bracketed),
    **dict.fromkeys(["{", "\\boxed"], brackets.braced),
    **dict.fromkeys(["|", "\\|"], brackets.between_bars),
    **dict.fromkeys(["\\lfloor", "\\lceil"], brackets.rounded),
    **dict.fromkeys(["\\sum", "\\prod"], operators.sum_or_product),
    **dict.fromkeys(["\\int", "\\iint", "\\iiint"], integrals.integral),
    **dict.fromkeys("0123456789.", literals.decimal),
    "\\langle": brackets.angled,
    "\\infty": literals.infinity,
    "\\frac": literals.fraction,
    "\\sqrt": literals.root,
    "\\binom": literals.binomial,
    "\\lim": operators.limit,
    "\\nabla": derivatives.gradient,
    "\\partial": derivatives.gradient,
    "\\Pr": probability.probability,
}
_ENDS_PRODUCT = ("", "+", "-", "\\pm", "\\mp")
_JOINS_FACTORS = frozenset(["/", "\\cdot", "*", *spelling.ABSTRACT_OPERATORS])
_ALIGNMENT = ("&", "\\\\", "\\quad")
_REWRITTEN = frozenset([*_ALIGNMENT, "\\dots"])


@dataclass
class Choices:
    """The places where print is ambiguous. Those in `flipped` get their less usual reading."""

    flipped: frozenset[int] = frozenset()
    met: list[str] = field(default_factory=list)

    def usual(self, advice: str) -> bool:
        self.met.append(advice)
        return len(self.met) - 1 not in self.flipped


class Parser(Cursor):
    """`bound` are the dummies in force; `dummies` all that the link integrates over."""

    def __init__(self, tokens: Sequence[Token], scope: Scope, end: int = 0) -> None:
        super().__init__(tokens, end)
        self.scope = scope
        self.choices = Choices()
        self.bound: frozenset[str] = frozenset()
        self.dummies: frozenset[str] = frozenset()
        self.depth = 0
        self.open_integrals = 0
        self.early_differential: list[Token] = []
        self.has_bar = False  # the product that was read last holds an evaluation bar

    def knows(self, name: str) -> bool:
        return name in self.bound or self.scope.knows(name)

    def holds_arrays(self, node: Node) -> bool:
        names = free_names(node) - self.bound
        return any(self.scope.is_array(name) or "\\mathbf" in name for name in names)

    def inner(self, tokens: Sequence[Token], binding: Iterable[str] = ()) -> "Parser":
        parser = Parser(tokens, self.scope, self.peek(-1).end)
        parser.choices, parser.dummies, parser.depth = self.choices, self.dummies, self.depth
        parser.bound = self.bound.union(binding)
        return parser

    def read(self, tokens: Sequence[Token], binding: Iterable[str] = ()) -> Node:
        """Reads other tokens, such as a bracket's contents, as one whole expression."""
        return self.inner(tokens, binding).whole()

    def whole(self) -> Node:
        if not _REWRITTEN.isdisjoint([token.text for token in self.tokens]):
            self.tokens = ellipses.written_out(_without_alignment(self.tokens))
        node = self.sum()
        if not self.done:
            self.unexpected()
        return node

    def unexpected(self) -> None:
        token = self.peek()
        if token.is_("\\dots"):
            self.fail(r"an ellipsis can't be checked: write it with \sum or \prod")
        if token.kind == "prose":
            self.fail(f"the words “{token.text}” can't be read as mathematics")
        self.fail(f"can't read {token.text} here" if token.text else "something is missing here")

    def sum(self) -> Node:
        terms: list[Node] = []
        barred: list[int] = []
        while not terms or self.peek().is_("+", "-"):
            self.has_bar = False
            terms.append(self.signed())
            if self.has_bar:
                barred.append(len(terms) - 1)
        node = brackets.widen_evaluation(terms, barred) or plus(*terms)
        if self.peek().is_("\\pm", "\\mp"):
            return Apply(self.take().text, (node, self.sum()))
        return node

    def signed(self) -> Node:
        negative = False
        if self.peek().is_("\\pm", "\\mp"):
            return ZERO
        while self.peek().is_("+", "-"):
            negative ^= self.take().is_("-")
        term = self.product()
        return Negate(term) if negative else term

    def product(self, first: Node | None = None) -> Node:
        factors = [first or self.factor()]
        has_bar = False
        while not self.at_end_of_product():
            if brackets.at_evaluation_bar(self):
                factors, has_bar = [brackets.evaluation_bar(self, times(*factors))], True
            elif not self.peek().is_in(_JOINS_FACTORS):
                factors.append(self.factor())
            elif self.peek().is_in(spelling.ABSTRACT_OPERATORS):
                factors = [Apply(self.take().text, (times(*factors), self.factor()))]
            elif self.accept("/"):
                denominator, rest = self._denominator()
                factors = [Divide(times(*factors), denominator), *rest]
            elif self.accept("\\cdot", "*") and not integrals.at_differential(self):
                kind = "cross" if self.peek(-1).typed in ("\\times", "×") else "dot"
                factor = self._signed_factor()
                factors.append(call(kind, factor) if self.holds_arrays(factor) else factor)
        self.has_bar = has_bar
        return times(*factors)

    def at_end_of_product(self) -> bool:
        return self.peek().is_in(_ENDS_PRODUCT) or integrals.at_differential(self)

    def at_juxtaposed_factor(self) -> bool:
        stops = self.peek().is_in(_JOINS_FACTORS) or brackets.at_evaluation_bar(self)
        return not (stops or self.at_end_of_product())

    def _signed_factor(self) -> Node:
        negative = self.accept("-")
        self.accept("+")
        return Negate(self.factor()) if negative else self.factor()

    def _denominator(self) -> tuple[Node, list[Node]]:
        """In `x/2\\sigma` the slash usually reaches over all that is printed close together."""
        run = [self._signed_factor()]
        close = 1
        while self.at_juxtaposed_factor():
            apart = self.peek().spaced or functions.starts_function(self)
            close += close == len(run) and not apart
            run.append(self.factor())
        if len(run) > 1 and not self.choices.usual("bracket the denominator after the slash"):
            close = 1 if close > 1 else len(run)
        return times(*run[:close]), run[close:]

    def factor(self) -> Node:
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.fail(f"a formula may nest at most {MAX_NESTING} deep")
        node = self.scripted(self._primary())
        self.depth -= 1
        return node

    def _primary(self) -> Node:
        token = self.peek()
        if token.kind == "begin":
            return brackets.environment(self)
        if token.kind == "prose" and token.text in spelling.NONEXISTENT:
            return literals.nonexistent(self)
        if token.kind == "plain" and token.text in CONSTRUCTS:
            return CONSTRUCTS[token.text](self)
        if not (starts_name(token) or functions.starts_function(self)):
            self.unexpected()
        return functions.named(self)

    def scripted(self, node: Node) -> Node:
        raised = False
        while self.peek().is_("^", "_", "'", "!"):
            if self.peek().is_("^") and raised:
                self.fail("a double superscript needs braces")
            elif self.accept("^"):
                node, raised = self.raised(node, self.argument()), True
            elif node in (ZERO, ONE) and self.accept("_"):
                rows, columns = (*indices(self, self.argument(), None), ONE)[:2]
                node = Filled("zeros" if node == ZERO else "ones", rows, columns)
            elif self.accept("_"):
                node = Entry(node, indices(self, self.argument(), None))
            elif self.accept("'"):
                node = call("prime", node)
            elif self.accept("!"):
                node, raised = call("double" * self.accept("!") + "factorial", node), False
        return node

    def _transposes(self, base: Node) -> bool:
        """Whether a superscript T does, which it may not if T is also a number."""
        if not self.knows("T"):
            return True
        is_array = self.holds_arrays(base) and not isinstance(base, Entry)
        return is_array and self.choices.usual(r"write a transpose as \top")

    def raised(self, base: Node, script: list[Token]) -> Node:
        inverted = len(script) == 2 and script[0].is_("-")
        mark = spell(script[inverted:])
        if mark in ("\\top", "\\mathrm{T}", "\\mathrm{t}") or (
            mark == "T" and self._transposes(base)
        ):
            transposed = call("transpose", base)
            return Power(transposed, Negate(ONE)) if inverted else transposed
        if mark == "'":
            return call("prime", base)
        return Power(base, self.read(script))


def _without_alignment(tokens: Sequence[Token]) -> list[Token]:
    """Drops the marks that break one side over several rows."""
    kept: list[Token] = []
    environments = 0
    gap = False
    for token in tokens:
        environments += (token.kind == "begin") - (token.kind == "end")
        if environments == 0 and token.is_in(_ALIGNMENT):
            gap = True
        elif gap and kept and token.is_("+", "-", "\\cdot") and kept[-1].text == token.text:
            gap = False  # an operator repeated at the start of the next row
        else:
            kept.append(token._replace(spaced=True) if gap else token)
            gap = False
    return kept
