"""Equality up to a constant: `+ const`, `\\propto`, and antiderivatives."""

from dataclasses import replace

from lecturekit.checker.differentiate import NotDifferentiableError, along
from lecturekit.checker.meaning.shapes import NoMeaningError
from lecturekit.checker.setting import Equation
from lecturekit.notation import tree as t
from lecturekit.notation.layout import split
from lecturekit.notation.reader.names import whole_name
from lecturekit.notation.scope import Scope
from lecturekit.notation.tokens import tokenize
from lecturekit.notation.tree import Node, Symbol
from lecturekit.notation.walking import free_names, parts_of_kind, substitute

CONST = t.Constant("const")


def listed_names(argument: str) -> list[str]:
    names = [whole_name(part) or whole_name(part[:-2]) for part in split(tokenize(argument), ",")]
    if None in names:
        raise NoMeaningError(f"“{argument}” should list symbols, parted by commas")
    return [name.full for name in names if name is not None]


def without_constant(side: Node) -> Node | None:
    """The side with its `+ const` taken off, or None if it has none."""
    terms = side.terms if isinstance(side, t.Add) else (side,)
    kept = [term for term in terms if term not in (CONST, t.Negate(CONST))]
    if any(CONST in parts_of_kind(term, t.Constant) for term in kept):
        raise NoMeaningError(r"$\text{const}$ can only be added to a whole side")
    return t.plus(*kept) if len(kept) < len(terms) else None


def at_two_values(
    equation: Equation, varying: str | None, scope: Scope, proportional: bool
) -> Equation:
    """The sides change alike between any two values of the variables."""
    if varying is None:
        raise NoMeaningError(
            "say which variable the constant is free of, with the mark “varying x”"
        )
    names = [part for name in listed_names(varying) for part in scope.stacked(name)]
    declared = {variable.name for variable in equation.setting.variables}
    for name in names:
        if name not in declared or name not in free_names(t.Add((equation.left, equation.right))):
            raise NoMeaningError(f"${name}$ is marked as varying, but is no variable of this link")
    setting, twins = equation.setting.with_twins(names)
    left, right = equation.left, equation.right
    other_left, other_right = substitute(left, twins), substitute(right, twins)
    if proportional:
        return Equation(t.Divide(left, other_left), t.Divide(right, other_right), setting)
    return Equation(t.minus(left, other_left), t.minus(right, other_right), setting, equation.shape)


def antiderivative_variable(left: Node, right: Node) -> Symbol | None:
    found = {n.variable for side in (left, right) for n in _outside_derivatives(side)}
    if len(found) > 1:
        raise NoMeaningError("integrals without limits, in several variables: print the limits")
    return found.pop() if found else None


def _outside_derivatives(node: Node) -> list[t.Antiderivative]:
    undone = {part.body for part in parts_of_kind(node, t.Derivative)}
    return [part for part in parts_of_kind(node, t.Antiderivative) if part not in undone]


def without_integration_constant(side: Node, scope: Scope) -> Node:
    terms = side.terms if isinstance(side, t.Add) else (side,)
    constants = [
        Symbol(name) for name in ("C", "c", "K", "C_{1}", "C_{2}") if not scope.knows(name)
    ]
    return t.plus(*(term for term in terms if term not in (*constants, CONST)))


def symbols_of(left: Node, right: Node, scope: Scope) -> Node:
    """A tree whose free symbols are those that the link ranges over."""
    if (variable := antiderivative_variable(left, right)) is not None:
        return t.Add((variable, *(without_integration_constant(s, scope) for s in (left, right))))
    return t.Add((left, right))


def differentiated(equation: Equation, variable: Symbol) -> Equation:
    """An equation between antiderivatives says that the derivatives are equal."""
    sides = equation.left, equation.right
    if not all(variable.name in free_names(side) for side in sides):
        raise NoMeaningError(
            "this integral has no limits, but the other side is a number: print them"
        )
    try:
        for side in sides:
            along(side, variable.name, t.ONE)
    except NotDifferentiableError as error:
        raise NoMeaningError(str(error)) from None
    return replace(
        equation, left=t.Derivative(sides[0], variable), right=t.Derivative(sides[1], variable)
    )
