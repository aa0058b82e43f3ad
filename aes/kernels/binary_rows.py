"""A sparse 0/1 matrix with a row per essay, in NumPy alone so that scoring starts quickly."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class BinaryRows:
    rows: list[NDArray[np.int32]]  # per essay, the columns that hold a one
    width: int

    @classmethod
    def stack(cls, parts: list["BinaryRows"]) -> "BinaryRows":
        return cls([row for part in parts for row in part.rows], parts[0].width)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, essays: NDArray[np.intp]) -> "BinaryRows":
        return BinaryRows([self.rows[essay] for essay in essays], self.width)

    def __matmul__(self, weights: NDArray[np.floating]) -> NDArray[np.float64]:
        """(essays, features) times (features, targets)."""
        ones = np.ones(max(map(len, self.rows)), dtype=weights.dtype)
        return np.array([ones[: len(row)] @ weights.take(row, axis=0) for row in self.rows], np.float64)

    def weighted_sum(self, per_essay: NDArray[np.float64]) -> NDArray[np.float64]:
        """The transpose, (features, essays), times (essays, targets)."""
        from scipy.sparse import csc_array

        total = np.zeros((self.width, per_essay.shape[1]))
        for start in range(0, len(self), 256):
            rows = self.rows[start : start + 256]
            bounds = np.cumsum([0, *map(len, rows)], dtype=np.int32)
            block = csc_array((np.ones(bounds[-1]), np.concatenate(rows), bounds), (self.width, len(rows)))
            total += block @ per_essay[start : start + 256]
        return total

    def bits(self) -> NDArray[np.uint64]:
        """The matrix packed 64 columns to a word."""
        packed = np.empty((len(self), (self.width + 63) // 64 * 8), dtype=np.uint8)
        for target, row in zip(packed, self.rows, strict=True):
            dense = np.zeros(packed.shape[1] * 8, dtype=bool)
            dense[row] = True
            target[:] = np.packbits(dense)
        return packed.view(np.uint64)
