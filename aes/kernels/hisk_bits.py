"""The number of binary features that each pair of essays shares.

AND with popcount would visit every feature for every pair, but an essay has only a few per cent of them.
So each feature becomes a row of one bit per essay, and an essay adds up the rows of its own features
with carry-save adders: five vector instructions count one feature against 512 essays.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from aes.kernels.hisk_numba import compiled, instructions
from aes.threads import side_by_side

TILE = 512  # essays in one row of the table
BLOCK_WORDS = 512  # words of features in one table, which then stays in the processor's cache
_PLANES = 4  # binary digits of the running sum
_GROUP = 2**_PLANES  # rows added in one step
# After the features, the table has a row of zeros, the planes, and the carries out of them.
_ZEROS = BLOCK_WORDS * 64
_SUM = _ZEROS + 1
_CARRIES = _SUM + _PLANES
_TABLE_ROWS = _CARRIES + _ZEROS // _GROUP


def bit_gram(bits: NDArray[np.uint64]) -> NDArray[np.int32]:
    """(essays, words) -> (essays, essays): how many set bits each pair of rows shares."""
    gram = np.zeros((len(bits), len(bits)), np.int32)
    for word in range(0, bits.shape[1], BLOCK_WORDS):
        block = np.array(bits[:, word : word + BLOCK_WORDS], np.uint64, order="C")
        add_shared_bits(gram, block, 0, side_by_side)
    mirror(gram)
    return gram


def add_shared_bits(
    gram: NDArray[np.integer], bits: NDArray[np.uint64], first_column: int, each: Callable[..., Any] = map
) -> None:
    """Add to gram[i, j] the bits shared by rows i and first_column + j, wherever i is not the later row.

    `bits` has at most BLOCK_WORDS words. The other cells of `gram` are left meaningless.
    """
    starts = np.append(0, np.bitwise_count(bits).sum(axis=1, dtype=np.int64).cumsum())
    features = np.empty(starts[-1], np.uint16)
    _list_set_bits(bits, features)
    # From the right, so that the tile left partly empty is the one with the fewest rows to fill.
    list(each(partial(_add_tile, gram, starts, features, first_column), range(gram.shape[1], 0, -TILE)))


@instructions
def _trailing_zeros(typing_context: Any, word: Any) -> Any:
    return types.int64(word), lambda context, builder, _, values: builder.cttz(values[0], ir.IntType(1)(1))


@compiled
def _list_set_bits(bits: NDArray[np.uint64], features: NDArray[np.uint16]) -> None:
    count = 0
    for essay in range(bits.shape[0]):
        for place in range(bits.shape[1]):
            word = bits[essay, place]
            while word:
                features[np.uint64(count)] = 64 * place + _trailing_zeros(word)
                count += 1
                word &= word - np.uint64(1)


@instructions
def _add_group(typing_context: Any, table: Any, rows: Any, first: Any, carry_row: Any) -> Any:
    """Add table[rows[first : first + _GROUP]] to the planes, and store the carry out in table[carry_row].

    Written as vector instructions because the compiler does not find them in the plain loop.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        index, vector = ir.IntType(64), ir.VectorType(ir.IntType(32), TILE // 32)
        table_data, row_data = (
            context.make_array(signature.args[n])(context, builder, values[n]).data for n in (0, 1)
        )
        vectors = builder.bitcast(table_data, vector.as_pointer())
        layer = []
        for offset in range(_GROUP):
            row = builder.load(builder.gep(row_data, [builder.add(values[2], index(offset))]))
            layer.append(builder.load(builder.gep(vectors, [builder.zext(row, index)]), align=4))
        for plane in range(_PLANES):
            address = builder.gep(vectors, [index(_SUM + plane)])
            total, carries = builder.load(address, align=4), []
            for a, b in zip(layer[::2], layer[1::2], strict=True):
                either = builder.xor(a, b)
                carries.append(builder.or_(builder.and_(a, b), builder.and_(either, total)))
                total = builder.xor(either, total)
            builder.store(total, address, align=4)
            layer = carries
        builder.store(layer[0], builder.gep(vectors, [values[3]]), align=4)

    return types.void(table, rows, types.int64, types.int64), generate


@compiled
def _add_tile(
    gram: NDArray[np.integer],
    starts: NDArray[np.int64],
    features: NDArray[np.uint16],
    first_column: int,
    end: int,
) -> None:
    """Fill the TILE columns of `gram` before `end`. Essay i has features[starts[i] : starts[i + 1]]."""
    width = min(TILE, end)
    tile = end - width
    table = np.empty((_TABLE_ROWS, TILE // 32), np.uint32)
    table[:] = 0
    for column in range(width):
        essay = first_column + tile + column
        for feature in features[starts[essay] : starts[essay + 1]]:
            table[feature, column >> 5] |= 1 << (column & 31)

    rows = np.empty(_ZEROS + _GROUP, np.uint16)
    sums = np.empty(TILE, np.uint32)
    for essay in range(min(gram.shape[0], first_column + end)):
        own = features[starts[essay] : starts[essay + 1]]
        count = len(own)
        for place in range(count):
            rows[place] = own[place]
        sums[:] = 0
        # Each round leaves four binary digits in the planes, and the next round adds up its carries.
        digit = 0
        while count:
            groups = (count + _GROUP - 1) // _GROUP
            rows[count : groups * _GROUP] = _ZEROS
            for group in range(groups):
                _add_group(table, rows, group * _GROUP, _CARRIES + group)
                rows[group] = _CARRIES + group
            for word in range(TILE // 32):
                ones, twos = table[_SUM, word], table[_SUM + 1, word]
                fours, eights = table[_SUM + 2, word], table[_SUM + 3, word]
                for bit in range(32):
                    mask = np.uint32(1 << bit)
                    value = (ones & mask > 0) + 2 * (twos & mask > 0)
                    value += 4 * (fours & mask > 0) + 8 * (eights & mask > 0)
                    sums[32 * word + bit] += value << digit
            table[_SUM:_CARRIES] = 0
            count = groups if count >= _GROUP else 0
            digit += _PLANES
        cells = gram[essay, tile:end]
        for column in range(width):
            cells[column] += sums[column]


def mirror(gram: NDArray[np.integer]) -> None:
    """Copy the upper triangle onto the lower, in strips that stay in the processor's cache."""
    for start in range(0, len(gram), 128):
        strip = slice(start, start + 128)
        gram[strip, strip] = np.triu(gram[strip, strip]) + np.triu(gram[strip, strip], 1).T
        gram[strip, :start] = gram[:start, strip].T
