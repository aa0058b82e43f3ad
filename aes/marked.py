"""Essays with human marks: what training and evaluation take."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aes.errors import UserError
from aes.scale import Scale


@dataclass(frozen=True)
class Trait:
    marks: NDArray[np.float64]  # NaN where an essay has none
    scale: Scale


@dataclass(frozen=True)
class MarkedEssays:
    ids: list[str]
    texts: list[str]
    marks: NDArray[np.float64]
    scale: Scale
    traits: dict[str, Trait] = field(default_factory=dict)
    raters: NDArray[np.float64] | None = None  # (essays, 2), on the raters' own scale

    def __post_init__(self) -> None:
        object.__setattr__(self, "marks", np.asarray(self.marks, dtype=np.float64))
        if not len(self.ids) == len(self.texts) == len(self.marks):
            counts = f"{len(self.ids)} ids, {len(self.texts)} texts and {len(self.marks)} marks"
            raise UserError(f"Each essay needs one id, text and mark, but there are {counts}.")

    def __len__(self) -> int:
        return len(self.texts)

    def targets(self) -> NDArray[np.float64]:
        """(essays, targets): the overall mark, then each trait."""
        return np.column_stack([self.marks, *(trait.marks for trait in self.traits.values())]).astype(
            np.float64
        )

    def scales(self) -> list[Scale]:
        return [self.scale, *(trait.scale for trait in self.traits.values())]

    def take(self, rows: ArrayLike) -> "MarkedEssays":
        """The essays at these positions, or where this mask is true."""
        chosen = np.arange(len(self))[np.asarray(rows)]
        return replace(
            self,
            ids=[self.ids[row] for row in chosen],
            texts=[self.texts[row] for row in chosen],
            marks=self.marks[chosen],
            traits={name: Trait(trait.marks[chosen], trait.scale) for name, trait in self.traits.items()},
            raters=None if self.raters is None else self.raters[chosen],
        )
