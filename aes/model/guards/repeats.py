"""Find the words that only say again what the essay has already said."""

import numpy as np

from aes.model.guards.words import Mask, Words

_SHORTEST = 12


def repeated(words: Words) -> Mask:
    starts, hashes = words.phrases
    ordered = np.sort(hashes.astype(np.uint64) << np.uint64(32) | starts.astype(np.uint64))
    place, phrase = (ordered & np.uint64(0xFFFFFFFF)).astype(np.intp), ordered >> np.uint64(32)
    again = np.flatnonzero(phrase[1:] == phrase[:-1])
    later, earlier = place[again + 1], place[again]
    first, last = words.runs(np.sort(later[words.essay[later] == words.essay[earlier]]), gap=1)
    long = last - first >= _SHORTEST
    return words.cover(first[long], last[long])
