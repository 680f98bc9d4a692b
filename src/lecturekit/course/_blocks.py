"""Evaluates a printed result that names the blocks of a partitioned matrix."""

from typing import Any

from lecturekit.authoring.derivations import Derivation
from lecturekit.authoring.evaluating import evaluate

_SHAPES = r"""
\mathbf{x}_a, \boldsymbol{\mu}_a \in \mathbb{R}^{D_a}
\mathbf{x}_b, \boldsymbol{\mu}_b \in \mathbb{R}^{D_b}
\boldsymbol{\Sigma}_{aa}, \boldsymbol{\Lambda}_{aa} \in \mathbb{S}_{++}^{D_a}
\boldsymbol{\Sigma}_{bb}, \boldsymbol{\Lambda}_{bb} \in \mathbb{S}_{++}^{D_b}
\boldsymbol{\Sigma}_{ab}, \boldsymbol{\Lambda}_{ab} \in \mathbb{R}^{D_a \times D_b}
\boldsymbol{\Sigma}_{ba}, \boldsymbol{\Lambda}_{ba} \in \mathbb{R}^{D_b \times D_a}
"""


def at_blocks(result: Derivation, **values: Any) -> Any:
    """Like `result.at`, but each block is given by itself, as in `Sigmaab=...`."""
    assert result.ends is not None
    return evaluate(result.ends[1], _SHAPES, values)
