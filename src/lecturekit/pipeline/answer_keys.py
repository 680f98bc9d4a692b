"""Tabulates an answer with the checker's own arithmetic, for the browser to grade against."""

from collections.abc import Iterator

from flint import ctx

from lecturekit.checker.meaning.expander import Expander
from lecturekit.checker.meaning.shapes import NoMeaningError, ShapeError
from lecturekit.checker.numeric import matrices
from lecturekit.checker.numeric.compiler import Compiler, Point
from lecturekit.checker.numeric.outcomes import FULL, NoValueError, OverBudgetError, Run
from lecturekit.checker.numeric.sampling import Sampler
from lecturekit.checker.numeric.scalars import ball
from lecturekit.checker.numeric.search import WORK
from lecturekit.checker.setting import Equation, equation_of, setting_of
from lecturekit.notation import tree as t
from lecturekit.notation.declarations import declare
from lecturekit.notation.printer import latex
from lecturekit.notation.reading import read_side
from lecturekit.notation.scope import Scope
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import walk
from lecturekit.pipeline.answers import Answer, Key, Quantity, Trial, UngradableError
from lecturekit.pipeline.families import catalogue_with
from lecturekit.pipeline.typed import UntypableError, name_of, symbols_of, typed

# The sampler gives simple, generic and extreme points first, and mixtures of them last.
_FIRST, _LAST = 6, 4


def make_key(answer: Answer) -> Key:
    try:
        return _key(answer)
    except UntypableError as error:
        raise UngradableError(f"a student could not type {error}") from None
    except (UnreadableError, NoMeaningError, ShapeError) as error:
        raise UngradableError(str(error)) from None
    except OverBudgetError:
        raise UngradableError("it takes too long to evaluate") from None


def _key(answer: Answer) -> Key:
    scope = declare(answer.given, catalogue_with(answer.families)).scope
    printed, exact, beside = (
        read_side(side, scope).tree for side in (answer.printed, answer.exact, answer.beside)
    )
    if isinstance(printed, t.DensityCall):  # a distribution is given by its parameters
        column = t.Matrix(tuple((each,) for each in printed.parameters))
        printed = exact = beside = column if len(column.rows) > 1 else printed.parameters[0]
    text, own = typed(printed), {name_of(each): each for each in symbols_of(printed)}
    if len(own) < len(symbols_of(printed)):
        raise UngradableError("two of its symbols would be typed alike")
    # The other side of the link gives a bare identity or zero its size.
    expected = equation_of(exact, beside, scope).left
    _require_whole_powers(printed, scope)
    symbols = own | {name: each for name, each in _declared(scope) if name not in own}
    parts = {name: Expander(scope).whole(each) for name, each in symbols.items()}
    trials = list(_trials(expected, parts, scope))
    if len(trials) < (2 if own else 1):
        raise UngradableError("it has a finite value at too few points")
    # A name for the very thing that is asked for is no answer.
    for name in symbols.keys() - own.keys():
        if all(trial.values[name] == trial.expected for trial in trials):
            del symbols[name]
    trials = [Trial({n: each.values[n] for n in symbols}, each.expected) for each in trials]
    spelt = {name: latex(each) for name, each in symbols.items()}
    return Key(text, spelt, sorted(own), trials[:_FIRST] + trials[_FIRST:][-_LAST:], answer.digits)


def _declared(scope: Scope) -> Iterator[tuple[str, Node]]:
    """An equivalent form may use any symbol of the solution's that is not random."""
    defined = (name for name, each in scope.definitions.items() if not each.parameters)
    for name in (*scope.variables, *defined):
        symbol = t.Symbol(name)
        parts = walk(scope.definitions[name].body) if name in scope.definitions else ()
        is_cheap = not any(isinstance(part, t.Integral | t.Over | t.Moment) for part in parts)
        if is_cheap and not scope.law_of(name):
            yield name_of(symbol), symbol


def _require_whole_powers(printed: Node, scope: Scope) -> None:
    for power in walk(printed):
        if isinstance(power, t.Power) and t.Filled not in map(type, walk(power)):
            is_whole = typed(power.exponent).lstrip("-").isdigit()
            if not is_whole and isinstance(Expander(scope).expand(power)[0], t.MatrixPower):
                raise UntypableError(latex(power))


def _trials(expected: Node, parts: dict[str, Node], scope: Scope) -> Iterator[Trial]:
    symbols = t.Add(tuple(parts.values()))
    setting = setting_of(scope, t.Add((expected, symbols)))
    if setting.undeclared:
        raise UngradableError(f"{setting.undeclared[0]} is not declared")
    run = Run(WORK)
    functions = {node: Compiler(run).compile(node) for node in (expected, *parts.values())}

    def value(node: Node, point: Point) -> Quantity:
        with ctx.workprec(FULL.bits):
            rows = [list(map(_double, row)) for row in matrices.rows_of(functions[node](point))]
        return rows[0][0] if len(rows) == len(rows[0]) == 1 else rows

    for point in Sampler(Equation(expected, symbols, setting), True, [], run).points(_LAST):
        try:
            yield Trial(
                {n: value(each, point) for n, each in parts.items()}, value(expected, point)
            )
        except NoValueError:
            continue


def _double(cell: object) -> float:
    """The browser has doubles, so a point where a value is too large or small for them is left."""
    number = ball(cell)
    if number.contains(0) and number.abs_upper() < 1e-60:
        return 0.0
    if not (number.rel_accuracy_bits() > 50 and 1e-300 < abs(number) < 1e300):
        raise NoValueError
    return float(number)
