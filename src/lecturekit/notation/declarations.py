"""Reads `given`, `also`, `assume` and `solve` blocks into a scope."""

from dataclasses import dataclass, replace
from functools import lru_cache

from lecturekit.notation.claims import Declarations
from lecturekit.notation.declaration_forms import recognise
from lecturekit.notation.densities import Catalogue
from lecturekit.notation.forms import Form, Reading
from lecturekit.notation.reader.conditions import clauses
from lecturekit.notation.reader.parser import Parser
from lecturekit.notation.scope import Scope
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tokens import tokenize
from lecturekit.notation.tree import Apply
from lecturekit.notation.walking import free_names, walk


@dataclass(frozen=True)
class Declared:
    """`faults` holds, for each block, the index and the message of each line that is at fault."""

    scope: Scope
    faults: tuple[tuple[tuple[int, str], ...], ...] = ()


@lru_cache(maxsize=256)
def declare(blocks: tuple[Declarations, ...], catalogue: Catalogue) -> Declared:
    if not blocks:
        return Declared(Scope(catalogue))
    before = declare(blocks[:-1], catalogue)
    scope = before.scope.copy()
    faults = _apply(blocks[-1], scope)
    return replace(before, scope=scope, faults=(*before.faults, tuple(sorted(faults.items()))))


def _apply(block: Declarations, scope: Scope) -> dict[int, str]:
    """Names first and meanings after, so that the order of the lines does not matter."""
    faults: dict[int, str] = {}
    forms: list[tuple[int, Form]] = []
    for index, line in enumerate(block.lines):
        try:
            tokens = list(tokenize(line.rstrip(",.; ")))
            forms += [(index, recognise(Parser(c, scope), block.kind)) for c in clauses(tokens)]
        except UnreadableError as error:
            faults[index] = str(error)
    if block.kind in ("given", "solve"):
        for name in {name for _, form in forms for name in form.subjects}:
            scope.forget(name)
    forms.sort(key=lambda entry: entry[1].rank)
    reading = Reading(scope, narrows=block.kind != "given")
    for stage in ("name", "mean"):
        for index, form in forms:
            try:
                if index not in faults:
                    form.name(reading) if stage == "name" else form.mean(reading)
            except UnreadableError as error:
                faults[index] = str(error)
    for index, form in forms:
        for name in form.subjects:
            if _defined_by_itself(name, scope):
                faults[index] = f"{name} is defined in terms of itself"
                del scope.definitions[name]
    return faults


def _defined_by_itself(name: str, scope: Scope) -> bool:
    seen: set[str] = set()
    pending = [name]
    while pending:
        definition = scope.definitions.get(pending.pop())
        if definition is not None:
            used = set(free_names(definition.body)) - set(definition.parameters)
            used |= {node.name for node in walk(definition.body) if isinstance(node, Apply)}
            pending += used - seen
            seen |= used
    return name in seen
