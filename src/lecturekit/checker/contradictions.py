"""Finds declarations that no values can satisfy."""

from contextlib import suppress
from dataclasses import replace

from lecturekit.checker.exact.proofs import with_translator
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.translator import Translator
from lecturekit.checker.meaning.shapes import NoMeaningError, ShapeError
from lecturekit.checker.setting import setting_of
from lecturekit.checker.stack import room_to_recurse
from lecturekit.notation.claims import Declarations
from lecturekit.notation.declarations import declare
from lecturekit.notation.densities import Catalogue
from lecturekit.notation.printer import latex
from lecturekit.notation.tree import Add, Symbol


@room_to_recurse()
def contradiction(given: tuple[Declarations, ...], catalogue: Catalogue = ()) -> str | None:
    """Says what is wrong, if the declarations were shown to contradict each other.

    >>> contradiction((Declarations("given", ("a > 2", "a < 1")),))
    'a < 1 contradicts the other declarations'
    """
    scope = declare(given, catalogue).scope
    names = [*scope.variables, *(name for law in scope.laws for name in law.variables)]
    try:
        setting = setting_of(
            scope, Add(tuple(Symbol(n) for n in names if n not in scope.definitions))
        )
    except NoMeaningError as error:
        return str(error).replace("$", "")
    except ShapeError as error:
        return f"a declaration would {error}".replace("$", "")

    def first_impossible(translator: Translator) -> str | None:
        for condition in setting.conditions:
            with suppress(NotProvedError):
                if not translator.decide(condition, translator.bindings):
                    return f"{latex(condition)} contradicts the other declarations"
            translator.assume(condition, translator.bindings)
        return None

    with suppress(NotProvedError):
        unconditioned = replace(setting, conditions=(), derived=())
        return None if setting.undeclared else with_translator(unconditioned, first_impossible)
    return None
