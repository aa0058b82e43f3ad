"""An intersection kernel as a dot product.

min(a, b) is the number of thresholds t >= 1 that both a and b reach. So a histogram becomes binary features
"key occurs at least t times", and a model needs one weight for each.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from aes.kernels.binary_rows import BinaryRows
from aes.runs import opens_run, run_starts

Indices = NDArray[np.integer]


def _runs(ordered: Indices) -> tuple[Indices, Indices]:
    starts = run_starts(ordered)
    return ordered[starts], np.diff(starts, append=len(ordered))


def _sorted_pairs(major: Indices, minor: Indices) -> tuple[Indices, int]:
    """Pairs packed into single numbers and sorted, and the bits that the minor one takes."""
    shift = int(minor.max(initial=0)).bit_length()
    # Narrow numbers sort twice as fast.
    narrow = int(major.max(initial=0)) + 1 << shift < 2**31
    packed: Indices = major.astype(np.int32) if narrow else major.astype(np.int64)
    packed <<= shift
    packed |= minor
    packed.sort()
    return packed, shift


def common_counts(key: Indices, essay: Indices, fewest_essays: int) -> tuple[Indices, Indices]:
    """From occurrences: the keys that enough essays hold, each with the highest count that enough reach."""
    packed, shift = _sorted_pairs(key, essay)
    pairs, counts = _runs(packed)
    keys, essays = _runs(pairs >> shift)
    common = essays >= fewest_essays
    # Most n-grams come once per essay, so only the repeated ones need ranking.
    ranked, count_shift = _sorted_pairs(pairs[counts > 1] >> shift, counts[counts > 1])
    repeated_keys, repeaters = _runs(ranked >> count_shift)
    often = repeaters >= fewest_essays
    caps = np.ones(common.sum(), dtype=np.int32)
    highest = ranked[np.cumsum(repeaters)[often] - fewest_essays] & (1 << count_shift) - 1
    caps[np.searchsorted(keys[common], repeated_keys[often])] = highest
    return keys[common], caps


@dataclass(frozen=True)
class Thresholds:
    caps: NDArray[np.int32]  # per key, how many thresholds have a feature

    @cached_property
    def offsets(self) -> NDArray[np.int32]:
        """Key k owns the features from offsets[k] up to offsets[k + 1]."""
        return np.concatenate([[0], np.cumsum(self.caps)]).astype(np.int32)

    def features(self, key: Indices, essay: Indices, essays: int) -> BinaryRows:
        """From occurrences, in any order: the t-th of a key in an essay sets that key's t-th feature."""
        packed, shift = _sorted_pairs(essay, key)
        place = np.arange(len(packed), dtype=np.int32)
        earlier = place - np.maximum.accumulate(place * opens_run(packed))
        ordered_key = (packed & (1 << shift) - 1).astype(np.intp)
        kept = np.flatnonzero(earlier < self.caps.take(ordered_key))
        ends = np.searchsorted(
            kept, np.searchsorted(packed >> shift, np.arange(1, essays, dtype=packed.dtype))
        )
        columns = (self.offsets.take(ordered_key) + earlier).take(kept)
        return BinaryRows(np.split(columns, ends), int(self.offsets[-1]))

    def shares(self, key: Indices, weights: NDArray[np.floating]) -> NDArray[np.float64]:
        """What each occurrence in one essay earns: an equal share of its key's features."""
        counts = np.bincount(key)[key]
        running = np.concatenate([[0], np.cumsum(weights, dtype=np.float64)])
        first = self.offsets[key]
        return (running[first + np.minimum(counts, self.caps[key])] - running[first]) / counts
