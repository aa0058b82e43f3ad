"""A learned model in its dual form: one coefficient per training essay."""

from dataclasses import dataclass, field

import numpy as np

from aes.kernels.binary_rows import BinaryRows
from aes.kernels.smooth import Matrix
from aes.model.calibration import Calibration, Estimates
from aes.model.design import Design, Rows


@dataclass(frozen=True)
class Fit:
    """Targets are the overall mark, then each trait. Outputs are in marks."""

    rows: Rows  # the training essays within the design
    kernel_weights: dict[str, float]
    alpha: Matrix  # (rows, targets)
    intercept: Matrix  # (targets,)
    calibrations: list[Calibration]
    # Primal weights that come from elsewhere, such as a prior: (features, targets) for a kernel's block.
    offsets: dict[str, Matrix] = field(default_factory=dict)

    def outputs(self, design: Design, rows: Rows) -> Matrix:
        learned = design.fused_gram(self.kernel_weights, rows, self.rows) @ self.alpha + self.intercept
        return sum(
            (design.blocks[kernel][rows] @ weights for kernel, weights in self.offsets.items()), learned
        )

    def predict(self, design: Design, rows: Rows) -> Estimates:
        return Estimates.of(self.outputs(design, np.asarray(rows)), self.calibrations)

    def primal_weights(self, design: Design) -> dict[str, Matrix]:
        """A feature's weight is the sum of the coefficients of the training essays that have it."""
        weights = {}
        for kernel, whole in design.blocks.items():
            block = whole[self.rows]
            alpha = self.alpha * self.kernel_weights.get(kernel, 0) / design.sizes[kernel]
            summed = block.weighted_sum(alpha) if isinstance(block, BinaryRows) else block.T @ alpha
            weights[kernel] = summed + self.offsets.get(kernel, 0)
        return weights
