"""Set a guard's limit from the training essays, a few of which may be tricks."""

import numpy as np

from aes.model.guards.words import Numbers

_OUTLIERS = 20  # essays that never sway a limit
_WIDEST_TAIL = 0.25
_EVEN_WEIGHT = 30  # essays that count as much as the cautious limit


def upper_limit(values: Numbers, rate: float, cautious: float) -> float:
    """The value that this share of honest essays would exceed.

    In a large set it is a quantile. A class is too small for that, so its tail is taken to fall off
    exponentially beyond a quantile that the odd trick cannot move, and the result leans on `cautious`.
    """
    tail = float(np.clip(_OUTLIERS / len(values), rate, _WIDEST_TAIL))
    middle, edge = np.quantile(values, [0.5, 1 - tail])
    estimate = edge + (edge - middle) * np.log(tail / rate) / np.log(0.5 / tail)
    return float(np.average([estimate, cautious], weights=[len(values), _EVEN_WEIGHT]))
