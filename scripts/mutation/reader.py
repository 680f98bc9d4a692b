"""A reader of the book's LaTeX, written from the manual and apart from lecturekit's own."""

import re

from mutation.tree import Node, UnsupportedError, tokenise

FAMILIES = {"N", "Bern", "Bin", "Poisson", "Beta", "Gam", "IGam", "St", "Mult", "Dir", "W", "NW"}
RELATIONS = {"=", "<", ">", r"\le", r"\ge", r"\ne"}
_FUNCTIONS = {"Gamma", "psi", "exp", "ln", "sin", "cos", "arctan", "det", "tr", "diag"}
_CONSTANTS = {r"\infty": "inf", r"\const": "0", r"\undefined": "nan", r"\does not exist": "nan"}
_CLOSERS = {"(": ")", "[": "]", r"\{": r"\}", "{": "}", "|": "|", r"\|": r"\|", r"\left.": "|"}
_ENDS = {*RELATIONS, *"+-,;&)]}", "", ":=", r"\}", "\\\\", r"\mid", r"\to", r"\times", r"\in"}
_NAME = re.compile(
    r"\*.+|[a-zA-Z]|\\(hat|bar|tilde)\{.*|\\(alpha|beta|gamma|[dD]elta|epsilon|eta|theta|kappa"
    r"|[lL]ambda|mu|nu|xi|pi|rho|[sS]igma|tau|[pP]hi|omega)"
)


def read(latex: str, functions: frozenset[str] = frozenset()) -> Node:
    """A name is called only if it is among the `functions`; otherwise its bracket multiplies."""
    reader = Reader(latex, functions)
    tree = reader.relation()
    reader.expect("")
    return tree


class Reader:
    def __init__(self, latex: str, functions: frozenset[str]) -> None:
        self.tokens, self.at, self.functions = tokenise(latex), 0, functions
        self.closers = [""]
        self.integrals = 0

    @property
    def next(self) -> str:
        return self.tokens[self.at].text

    def take(self) -> str:
        if not self.next:
            raise UnsupportedError("the formula ends too soon")
        self.at += 1
        return self.tokens[self.at - 1].text

    def accept(self, *texts: str) -> bool:
        return self.next in texts and bool(self.take())

    def expect(self, text: str) -> None:
        if self.next != text:
            raise UnsupportedError(f"expected {text or 'the end'}, not {self.next}")
        self.at += 1

    def node(self, kind: str, first: int, *parts: Node, text: str = "") -> Node:
        return Node(kind, parts, text, self.tokens[first].start, self.tokens[self.at - 1].end)

    def relation(self) -> Node:
        first, sides, signs = self.at, [self.sum()], []
        while self.next in RELATIONS or self.next == r"\to":
            signs.append(self.take())
            sides.append(self.sum())
        return self.node("relation", first, *sides, text=" ".join(signs)) if signs else sides[0]

    def sum(self) -> Node:
        first = self.at
        terms = [self.signed() if self.next in ("+", "-") else self.product()]
        while self.next in ("+", "-"):
            terms.append(self.signed())
        return self.node("sum", first, *terms) if terms[1:] else terms[0]

    def signed(self) -> Node:
        first, sign = self.at, self.take()
        return self.node("signed", first, self.product(), text=sign)

    def product_ends(self) -> bool:
        is_differential = self.next == "d" and self.integrals
        return bool(
            self.next in (*_ENDS, self.closers[-1]) or "end{" in self.next or is_differential
        )

    def product(self, index: str = "") -> Node:
        """With an `index`, it ends at the last factor that holds it."""
        first, factors, ends = self.at, [self.factor()], [self.at]
        while not self.product_ends():
            if self.accept("/"):
                above = self.multiplied(first, factors, back=1)
                factors, ends = [self.node("quotient", first, above, self.tight())], []
            else:
                self.accept(r"\cdot")
                factors.append(self.factor())
            ends.append(self.at)
        while index and factors[1:] and index not in factors[-1].names():
            factors.pop(), ends.pop()
        self.at = ends[-1]
        return self.multiplied(first, factors)

    def multiplied(self, first: int, factors: list[Node], back: int = 0) -> Node:
        span = self.tokens[first].start, self.tokens[self.at - 1 - back].end
        return Node("product", tuple(factors), "", *span) if factors[1:] else factors[0]

    def tight(self) -> Node:
        """A factor, and the names that follow it with no printed space."""
        first, factors = self.at, [self.factor()]
        while _NAME.fullmatch(self.next) and not self.tokens[self.at].after_space:
            if self.product_ends():
                break
            factors.append(self.factor())
        return self.multiplied(first, factors)

    def factor(self) -> Node:
        first, base = self.at, self.atom()
        while True:
            if self.accept("!"):
                base = self.node("function", first, base, text="factorial")
            elif self.accept("_"):
                below = self.script()
                if below.kind == "relation":
                    base = self.node("at", first, base, below)
                elif base.text == "[" and self.accept("^"):
                    base = self.node("between", first, below, self.script(), base)
                else:
                    base = self.node("entry", first, base, below)
            elif not self.accept("^"):
                return base
            elif self.accept(r"\top", "T"):
                base = self.node("transpose", first, base)
            else:
                base = self.node("power", first, base, self.script())

    def script(self) -> Node:
        """One token or one group. Its place includes the braces."""
        first = self.at
        if self.accept("{"):
            self.closers.append("}")
            inner = self.relation()
            self.expect(self.closers.pop())
            return self.node("group", first, inner) if inner.kind != "relation" else inner
        text = self.take()
        if text in _CONSTANTS or text.isdigit():
            return self.node("number", first, text=_CONSTANTS.get(text, text))
        return self.node("name", first, text=text)

    def name(self) -> Node:
        first, stem = self.at, self.take()
        if not self.accept("_"):
            return self.node("name", first, text=stem)
        opening = self.at
        if self.next == "{" and self.tokens[self.at + 2].text == "|":  # a label, as in a|b
            while self.take() != "}":
                pass
            parts = ()
        else:
            parts = (self.script(),)
        label = "".join(token.text for token in self.tokens[opening : self.at]).strip("{}")
        return self.node("name", first, *parts, text=f"{stem}_{label}")

    def listed(self) -> Node:
        first, items = self.at, [self.relation()]
        while self.accept(","):
            items.append(self.relation())
        return self.node("list", first, *items)

    def arguments(self, bar_divides: bool = False) -> tuple[Node, Node]:
        """The lists before and after the bar."""
        closer = _CLOSERS.get(self.take(), "a bracket")
        self.closers.append("|" if bar_divides else closer)
        before = self.listed()
        after = self.listed() if self.accept(r"\mid", "|", ";") else Node("list")
        self.closers.pop()
        self.expect(closer)
        return before, after

    def atom(self) -> Node:
        first, text, following = self.at, self.next, self.tokens[self.at + bool(self.next)].text
        if (text, following) == ("E", r"\{") or text in (r"\E", r"\Var", r"\Cov"):
            return self.node("moment", first, *self.after(self.arguments), text=text.lstrip("\\"))
        if text in self.functions and following == "(":
            return self.node("call", first, *self.after(self.arguments, True), text=text)
        if _NAME.fullmatch(text):
            return self.name()
        self.take()
        word = text[1:] if text.startswith("\\") else ""
        if text[0].isdigit():
            while (
                self.next.isdigit() and self.tokens[self.at].start == self.tokens[self.at - 1].end
            ):
                text += self.take()
            return self.node("number", first, text=text)
        if text in _CONSTANTS:
            return self.node("number", first, text=_CONSTANTS[text])
        if text in _CLOSERS:
            self.closers.append(_CLOSERS[text])
            inner = self.sum()
            self.expect(self.closers.pop())
            kind = {"|": "bars", r"\|": "norm"}.get(text, "group")
            return self.node(kind, first, inner, text=text)
        if word in FAMILIES:
            return self.node("density", first, *self.arguments(True), text=word)
        if word in _FUNCTIONS:
            argument = self.atom() if self.next in ("(", "[", r"\{") else self.tight()
            return self.node("function", first, argument, text=word)
        if word.startswith("begin") and word.endswith("matrix}"):
            return self.matrix(first, text)
        if hasattr(self, f"after_{word}"):
            return getattr(self, f"after_{word}")(first)
        raise UnsupportedError(f"can't read {text}")

    def after(self, reading, *options):
        self.take()
        return reading(*options)

    def matrix(self, first: int, opening: str) -> Node:
        rows, closing = [], opening.replace("begin", "end")
        self.closers.append(closing)
        while not rows or self.accept("\\\\"):
            start, cells = self.at, [self.sum()]
            while self.accept("&"):
                cells.append(self.sum())
            rows.append(self.node("list", start, *cells))
        self.expect(self.closers.pop())
        matrix = self.node("matrix", first, *rows)
        return self.node("bars", first, matrix) if "vmatrix" in opening else matrix

    def after_frac(self, first: int) -> Node:
        if self.tokens[self.at + 1].text not in ("d", r"\partial") or self.next != "{":
            return self.node("quotient", first, self.script(), self.script(), text="frac")
        self.at += 2
        operand = None if self.next == "}" else self.product()
        self.expect("}"), self.expect("{"), self.take()
        variable = self.factor()
        self.expect("}")
        return self.node("derivative", first, variable, operand or self.product())

    def after_nabla(self, first: int) -> Node:
        self.expect("_")
        variable = self.script()
        variable = variable[0] if variable.kind == "group" else variable
        return self.node("derivative", first, variable, self.product())

    def after_sqrt(self, first: int) -> Node:
        return self.node("function", first, self.script(), text="sqrt")

    def after_binom(self, first: int) -> Node:
        return self.node("choose", first, self.script(), self.arguments()[0])

    def after_lim(self, first: int) -> Node:
        self.expect("_"), self.expect("{")
        variable = self.name()
        self.expect(r"\to")
        target = self.script()
        side = self.take() if self.accept("^") else "+"
        self.expect("}")
        return self.node("limit", first, variable, target, self.product(), text=side)

    def after_sum(self, first: int, operation: str = "sum") -> Node:
        self.expect("_")
        start = self.script()
        if start.kind != "relation" or start.text != "=":
            raise UnsupportedError("a sum needs its range")
        if start[0].kind == "bars":
            return self.node("counts", first, start[0][0], start[1], self.product())
        self.expect("^")
        stop, body = self.script(), self.product(start[0].text if operation == "prod" else "")
        return self.node("series", first, start[0], start[1], stop, body, text=operation)

    def after_prod(self, first: int) -> Node:
        return self.after_sum(first, "prod")

    def after_int(self, first: int) -> Node:
        """Its parts are the variable, the integrand, and two limits, one region or nothing."""
        bounds, region = [], ""
        if self.accept("_"):
            ahead = self.tokens[self.at + 1].text
            if self.next == "{" and (ahead == r"\Delta" or "mathbb" in ahead):
                self.take()
                region, size = self.region()
                bounds = [size]
                self.expect("}")
            else:
                bounds = [self.script(), (self.expect("^"), self.script())[1]]
        self.integrals += 1
        body = self.sum()
        self.integrals -= 1
        self.expect("d")
        return self.node("integral", first, self.name(), body, *bounds, text=region)

    def region(self) -> tuple[str, Node]:
        """A set, such as "R>0" or "S++", and the list of its sizes."""
        first, sizes = self.at, []
        label = re.sub(r"\\mathbb|[\\{}]", "", self.take())
        if self.accept("_"):
            while (text := self.take()) != "}":
                label += text.strip("{")
        if label == "O":
            sizes = self.arguments()[0].parts
        elif self.accept("^"):
            if self.accept("{"):
                while not sizes or self.accept(r"\times"):
                    sizes.append(self.sum())
                self.expect("}")
            else:
                sizes = [self.script()]
        return label, self.node("list", first, *sizes)
