"""All that declarations ask of a value, as comparisons that can be evaluated."""

from dataclasses import replace

from lecturekit.notation.scope import ENTRY, Scope, Variable
from lecturekit.notation.tree import ONE, ZERO, Compare, Entry, Sum, Symbol
from lecturekit.notation.walking import substitute


def requirements_of(name: str, scope: Scope) -> list[Compare]:
    owned = [compare for owner, compare in scope.conditions if owner == name]
    return _implied(scope.variables[name]) + owned


def added_requirements(before: Scope, after: Scope) -> tuple[Compare, ...]:
    known = [compare for name in before.variables for compare in requirements_of(name, before)]
    wanted = (compare for name in after.variables for compare in requirements_of(name, after))
    return tuple(compare for compare in wanted if compare not in known)


def with_edge(compare: Compare) -> Compare:
    return replace(compare, relation="<=") if compare.relation == "<" else compare


def _implied(variable: Variable) -> list[Compare]:
    symbol = Symbol(variable.name)
    implied = [Compare("real", symbol, ZERO)]
    if variable.integer:
        implied.append(Compare("integer", symbol, ZERO))
    for bound in variable.entries:
        left, right = (substitute(side, {ENTRY: symbol}) for side in (bound.left, bound.right))
        on_entries = Compare(bound.relation, left, right)
        # The checker reasons inside the simplex, but a probability of 0 is a probability.
        implied.append(with_edge(on_entries) if variable.structure == "simplex" else on_entries)
    if variable.structure == "simplex":
        index = Symbol(ENTRY)
        total = Sum(Entry(symbol, (index,)), index, ONE, variable.shape[0])
        implied.append(Compare("=", total, ONE))
    elif variable.structure == "definite":
        implied.append(Compare("definite", symbol, ZERO))
    elif variable.structure:
        raise NotImplementedError(f"a family cannot take {variable.structure} matrices")
    return implied
