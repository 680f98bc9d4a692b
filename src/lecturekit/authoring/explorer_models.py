"""An explorer's job: chooses its picture, and writes its densities as JavaScript."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from lecturekit.authoring.evaluating import plain_name
from lecturekit.authoring.explorer_sliders import entries, suggested
from lecturekit.authoring.explorers import Control, Curve, Model, Slider
from lecturekit.distributions.arithmetic.code import JAVASCRIPT, Code
from lecturekit.distributions.base import Distribution
from lecturekit.distributions.catalogue import CLASSES, own_classes, running_catalogue
from lecturekit.distributions.evaluation import Point
from lecturekit.distributions.javascript import array_literal, family_script
from lecturekit.distributions.printed import Printed, read_density
from lecturekit.notation.printer import latex
from lecturekit.notation.reading import read_side, scope_of
from lecturekit.notation.scope import Scope
from lecturekit.notation.tree import DensityCall, Matrix, Node
from lecturekit.notation.walking import free_names

# The picture for each shape of variable: its axes, its structure, and whether it counts.
_VIEWS: dict[tuple[tuple[int, str, bool], ...], str] = {
    ((0, "", False),): "line",
    ((0, "", True),): "line",
    ((1, "", False),): "plane",
    ((1, "simplex", False),): "triangle",
    ((1, "", True),): "lattice",
    ((2, "definite", False),): "ellipses",
    ((1, "", False), (2, "definite", False)): "ellipses",
}
# One variable, or counts, can be drawn from the density alone. These have a way in `draws.mjs`.
_CONSTRUCTED = (
    "Dirichlet",
    "MultivariateGaussian",
    "MultivariateStudentT",
    "NormalWishart",
    "Wishart",
)


def family_model(
    kind: type[Distribution], own: Sequence[Slider] = (), beside: str = "", log_scale: bool = False
) -> Model:
    printed, title = read_density(kind.density), kind.family.title
    view = _view(printed)
    can_draw = view in ("line", "lattice") or kind.__name__ in _CONSTRUCTED
    if not view or (view == "ellipses" and not can_draw):
        raise ValueError(f"no explorer can picture the variables of the {title} family")
    size = 3 if view in ("triangle", "lattice") else 2
    chosen = {_key(slider.symbol): slider for slider in own}
    controls: list[Control] = []
    values: dict[Node, Any] = {}
    for parameter in suggested(printed, size):
        cells = [_slot(len(controls) + n) for n in range(len(parameter.sliders))]
        values[parameter.quantity.node] = JAVASCRIPT.convert(parameter.assemble(cells))
        for slider in parameter.sliders:
            key = _key(slider.symbol)
            controls.append(
                Control(key, chosen.pop(key, slider), parameter.quantity.declared.integer)
            )
    if chosen:
        strays = ", ".join(slider.symbol for slider in chosen.values())
        symbols = ", ".join(control.slider.symbol for control in controls)
        raise ValueError(f"there is no slider for {strays}; there are {symbols}")
    script = _script(kind, size, array_literal(values.values()))
    curves = [Curve("main", title, kind.family.call, script)]
    if (beside or log_scale) and view != "line":
        raise ValueError(f"beside and log_scale are for a family of one variable, not {title}")
    if beside:
        scope = scope_of(f"{kind.density.conditions}\n{kind.density.support}", printed.catalogue)
        curves.append(_curve("beside", beside, scope, values))
    axes = [entry for variable in printed.variables for entry in entries(variable, size)]
    return Model(view, _checked(controls), tuple(curves), tuple(axes), can_draw, log_scale)


def laws_model(view: str, laws: Mapping[str, str], given: str, sliders: Sequence[Slider]) -> Model:
    """The first law is a density of the unknown, which takes the slot after the sliders'."""
    scope = scope_of(given, running_catalogue())
    nodes = [read_side(slider.symbol, scope).tree for slider in sliders]
    unknown = _call(next(iter(laws.values())), scope).variables[0]
    values = {node: JAVASCRIPT.convert([[_slot(n)]]) for n, node in enumerate([*nodes, unknown])}
    controls = []
    for slider, node in zip(sliders, nodes, strict=True):
        if len(names := free_names(node)) != 1 or not names <= scope.variables.keys():
            raise ValueError(f"the slider {slider.symbol} must be one symbol that `given` declares")
        controls.append(Control(_key(slider.symbol), slider, scope.variables[min(names)].integer))
    curves = [_curve(role, call, scope, values) for role, call in laws.items()]
    axes, can_draw = [latex(unknown)], True
    if "joint" in laws:
        joint = _call(laws["joint"], scope)
        free, held = _cells(joint.variables)
        if free != unknown:
            raise ValueError(f"the conditional must be a density of {latex(free)}, the first entry")
        axes.append(sliders[nodes.index(held)].symbol)
        can_draw = _kind(joint).__name__ in _CONSTRUCTED
    return Model(view, _checked(controls), tuple(curves), tuple(axes), can_draw)


def variables_of(call: str, given: str) -> list[str]:
    scope = scope_of(given, running_catalogue())
    return [latex(cell) for cell in _cells(_call(call, scope).variables)]


def _view(printed: Printed) -> str:
    shapes = ((v.axes, v.declared.structure, v.declared.integer) for v in printed.variables)
    view = _VIEWS.get(tuple(shapes), "")
    has_total = any(bound.relation == "=" for bound in printed.support)
    return "" if view == "lattice" and not has_total else view


def _key(symbol: str) -> str:
    return re.sub(r"\W", "", plain_name(symbol))


def _slot(position: int) -> Code:
    return Code(f"s[{position}]")


def _checked(controls: Sequence[Control]) -> tuple[Control, ...]:
    keys = [control.key for control in controls]
    for control in controls:
        slider = control.slider
        if keys.count(control.key) > 1:
            raise ValueError(f"two sliders have the symbol {slider.symbol}")
        if control.is_whole and any(end % 1 for end in (slider.low, slider.high, slider.start)):
            raise ValueError(f"{slider.symbol} is a whole number, so its slider takes only those")
    return tuple(controls)


def _call(call: str, scope: Scope) -> DensityCall:
    node = read_side(call, scope).tree
    if not isinstance(node, DensityCall) or not node.variables:
        raise ValueError(rf"{call} must be one density, such as \mathrm{{Gam}}(x \mid a, b)")
    return node


def _cells(nodes: Sequence[Node]) -> list[Node]:
    grids = (node.rows if isinstance(node, Matrix) else ((node,),) for node in nodes)
    return [cell for grid in grids for row in grid for cell in row]


def _kind(call: DensityCall) -> type[Distribution]:
    is_univariate = len(_cells(call.variables)) == 1
    for kind in (*CLASSES.values(), *own_classes()):
        is_named = kind.family.call.startswith(f"{call.name}(")
        if is_named and read_density(kind.density).is_univariate == is_univariate:
            return kind
    raise ValueError(f"there is no family {call.name} of such a variable")


def _curve(role: str, text: str, scope: Scope, values: Mapping[Node, Any]) -> Curve:
    call = _call(text, scope)
    size = len(_cells(call.variables))
    if size != (2 if role == "joint" else 1):
        wanted = "two variables" if role == "joint" else "one variable"
        raise ValueError(f"{role} must be a density of {wanted}, not {text}")
    # A curve runs along its own variable, but for a likelihood, which is taken at the data.
    point = call.variables if role in ("likelihood", "joint") else ()
    needed = frozenset[str]().union(*map(free_names, (*call.parameters, *point)))
    if missing := needed.difference(*map(free_names, values)):
        raise ValueError(f"{text} needs a slider for {', '.join(sorted(missing))}")
    parameters, at = (
        array_literal(map(Point(values, JAVASCRIPT).value, _cells(nodes)))
        for nodes in (call.parameters, point)
    )
    kind = _kind(call)
    label = kind.family.title if role == "beside" else role
    return Curve(role, label, text, _script(kind, size, parameters, at))


def _script(kind: type[Distribution], size: int, parameters: str, point: str = "[]") -> str:
    return (
        f"{{ name: {json.dumps(kind.__name__)}, parameters: (s) => {parameters}, "
        f"point: (s) => {point}, family: {family_script(kind, size)} }}"
    )
