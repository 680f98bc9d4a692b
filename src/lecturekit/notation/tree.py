"""The tree that a formula is read into."""

from fractions import Fraction

from lecturekit.notation.nodes import Node as Node
from lecturekit.notation.nodes import names_in, node_kind, nodes_in


@node_kind
class Number(Node):
    value: Fraction
    decimals: int = 0  # digits printed after the point


@node_kind
class Symbol(Node):
    r"""`name` is LaTeX in one spelling: `x`, `\mu_{0}`, `\mathbf{\Sigma}`, `\hat{\alpha}`."""

    name: str

    def _find_free_names(self) -> frozenset[str]:
        return frozenset([self.name])


@node_kind
class Constant(Node):
    """One of `e`, `pi`, `infinity`, `const` (as in `+ const`) and `nonexistent`."""

    name: str


@node_kind
class Add(Node):
    terms: tuple[Node, ...]


@node_kind
class Negate(Node):
    operand: Node


@node_kind
class Multiply(Node):
    factors: tuple[Node, ...]


@node_kind
class Divide(Node):
    numerator: Node
    denominator: Node


@node_kind
class Power(Node):
    """A square root is a power of 1/2, and the inverse of a matrix a power of -1."""

    base: Node
    exponent: Node


@node_kind
class MatrixPower(Node):
    """What a power becomes once its base is known to be a matrix."""

    base: Node
    exponent: Node


@node_kind
class Call(Node):
    """A built-in function.

    Of scalars: exp, log, the trigonometric and hyperbolic functions and their inverses, gamma,
    beta, digamma, trigamma, erf, factorial, binomial, abs, sign, floor, ceil, min, max, root
    (radicand, odd degree) and delta. Of matrices: transpose, det, trace, norm, frobenius, diag and
    multinomial (total, vector of counts). The reader gives `bars` for |x|, which is abs or det,
    and `prime` for a prime that may be a transpose.
    """

    function: str
    arguments: tuple[Node, ...]


@node_kind
class Apply(Node):
    """A function of the author's, or with `indexed` a member of a family such as `y_i`."""

    name: str
    arguments: tuple[Node, ...]
    indexed: bool = False


@node_kind
class Entry(Node):
    """Indices count from 1."""

    matrix: Node
    indices: tuple[Node, ...]


@node_kind
class Matrix(Node):
    """Its cells are scalars or blocks."""

    rows: tuple[tuple[Node, ...], ...]


@node_kind
class Block(Node):
    """One block of `matrix`, cut into rows of `heights` and columns of `widths`."""

    matrix: Node
    heights: tuple[Node, ...]
    widths: tuple[Node, ...]
    row: int
    column: int


@node_kind
class Filled(Node):
    """The `identity`, `zeros`, `ones`, or the `basis` vector of `index`.

    A size that is not printed is None until the shapes around it settle it.
    """

    kind: str
    rows: Node | None = None
    columns: Node | None = None
    index: Node | None = None


@node_kind
class Binder(Node):
    """Inside `body`, `variable` is a dummy: it inherits nothing from a symbol of that name."""

    body: Node
    variable: Symbol

    def _find_children(self) -> tuple[Node, ...]:
        return self.body, *nodes_in(self.values[2:])

    def _find_free_names(self) -> frozenset[str]:
        return (self.body.free_names - self.variable.free_names) | names_in(self.children[1:])


@node_kind
class Ranged(Binder):
    lower: Node
    upper: Node


@node_kind
class Sum(Ranged):
    pass


@node_kind
class Product(Ranged):
    pass


@node_kind
class Integral(Ranged):
    pass


@node_kind
class Bracket(Ranged):
    """`body` at `upper` minus `body` at `lower`, each taken as a limit from inside."""


@node_kind
class ForAll(Ranged):
    """The condition `body` holds for every index in the range."""


@node_kind
class Limit(Binder):
    target: Node
    side: int = 0  # 1 from above, -1 from below


@node_kind
class At(Binder):
    """`body` where `variable` is `value`, after any derivative in it is taken."""

    value: Node


@node_kind
class Over(Binder):
    """An integral or sum over all vectors or matrices of a kind.

    `region` is `space` (real vectors), `simplex`, `definite` (positive definite matrices),
    `counts` (vectors of natural numbers that add up to `total`), `declared` when the variable's
    declaration gives the limits, or `unspecified` when nothing does.
    """

    region: str
    size: Node | None = None
    total: Node | None = None
    printed: str = ""  # the operator and its subscript, where the region is unspecified


@node_kind
class Antiderivative(Node):
    body: Node
    variable: Symbol


@node_kind
class Derivative(Node):
    r"""`variable` is a symbol, an entry or a square such as `\sigma^2`. Shaped like it."""

    body: Node
    variable: Node
    flipped: bool = False  # a Jacobian in the other layout, with a column for each output


@node_kind
class Compare(Node):
    """`relation` is `<`, `<=`, `=` or `!=`. With `integer` or `definite`, `right` is unused."""

    relation: str
    left: Node
    right: Node


@node_kind
class Case(Node):
    value: Node
    conditions: tuple[Node, ...]  # all must hold; none means "otherwise"


@node_kind
class Cases(Node):
    cases: tuple[Case, ...]


@node_kind
class Guarded(Node):
    """`body`, which has a meaning only where `conditions` hold, as a density's parameters must."""

    body: Node
    conditions: tuple[Node, ...]
    what: str


@node_kind
class DensityCall(Node):
    name: str
    variables: tuple[Node, ...]  # empty in `X ~ Gam(a, b)`
    parameters: tuple[Node, ...]


@node_kind
class Moment(Node):
    """`kind` is `mean`, `variance` or `covariance`."""

    kind: str
    arguments: tuple[Node, ...]
    given: tuple[Node, ...] = ()


@node_kind
class Probability(Node):
    """`p(x, y | z)` or `P(X > t)`: each event is a random variable or a comparison."""

    events: tuple[Node, ...]
    given: tuple[Node, ...] = ()
    is_density: bool = True  # printed with a small p


def number(value: int | Fraction) -> Number:
    return Number(Fraction(value))


def call(function: str, *arguments: Node) -> Call:
    return Call(function, arguments)


def times(*factors: Node) -> Node:
    return ONE if not factors else factors[0] if len(factors) == 1 else Multiply(factors)


def plus(*terms: Node) -> Node:
    return ZERO if not terms else terms[0] if len(terms) == 1 else Add(terms)


def minus(left: Node, right: Node) -> Node:
    return Add((left, Negate(right)))


ZERO, ONE, TWO, HALF = number(0), number(1), number(2), number(Fraction(1, 2))
INFINITY = Constant("infinity")
MINUS_INFINITY = Negate(INFINITY)
PI = Constant("pi")
