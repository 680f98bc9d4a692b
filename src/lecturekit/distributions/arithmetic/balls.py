"""FLINT's balls, at the precision of `flint.ctx`, for the points where doubles cancel."""

from operator import methodcaller

import flint
import numpy as np

from lecturekit.distributions.arithmetic import ELEMENTARY, Arithmetic, entrywise, matrixwise


def _weighted_log(weight: flint.arb, base: flint.arb) -> flint.arb:
    return weight if weight.is_zero() else weight * abs(base).log()


BALLS = Arithmetic(
    convert=entrywise(flint.arb),
    constant=lambda name: {"e": flint.arb.const_e, "pi": flint.arb.pi}[name](),
    functions={
        **{name: entrywise(methodcaller(name)) for name in (*ELEMENTARY, "erf", "gamma")},
        "abs": np.abs,
        "log_gamma": entrywise(methodcaller("lgamma")),
        "weighted_log": entrywise(_weighted_log),
        "weighted_log1p": entrywise(lambda weight, excess: _weighted_log(weight, 1 + excess)),
        "log_det": matrixwise(lambda rows: [[flint.arb_mat(rows).det().log()]]),
    },
    inverse=matrixwise(lambda rows: flint.arb_mat(rows).inv(nonstop=True).tolist()),
)
