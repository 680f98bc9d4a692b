"""A link as plain text, which is all that the mutator and the oracle are told."""

from dataclasses import dataclass

from mutation.declared import Blocks


@dataclass(frozen=True)
class Statement:
    """`varying` lists what a constant is constant in, and `solutions` are those of a solve."""

    left: str
    right: str
    given: Blocks = ()
    is_proportion: bool = False
    varying: str = ""
    solutions: tuple[str, ...] = ()

    def __str__(self) -> str:
        relation = r"\propto" if self.is_proportion else "="
        return " ".join(f"{self.left} {relation} {self.right}".split())
