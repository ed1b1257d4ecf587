"""Moves whole values into and out of a field's words. NumPy is slow at such short strides."""

from silentsix.kernel.block import Field
from silentsix.kernel.compiling import compiled
from silentsix.kernel.lanes import WIDTH, Ints, Words


@compiled
def pack(values: Ints, blocks: Words, field: Field) -> None:
    """`values` is shaped (seats, blocks, `WIDTH`). A single block of them stands for all."""
    mask = (1 << field.bits) - 1
    for block in range(len(blocks)):
        source = min(block, values.shape[1] - 1)
        for seat in range(len(values)):
            for part in range(field.parts):
                word, shift = field.start + seat * field.parts + part, part * field.bits
                for lane in range(WIDTH):
                    blocks[block, word, lane] = values[seat, source, lane] >> shift & mask


@compiled
def unpack(values: Ints, blocks: Words, field: Field) -> None:
    """The reverse, into `values` that begin as 0. Not for a `Stream`, whose words have signs."""
    for block in range(len(blocks)):
        for seat in range(len(values)):
            for part in range(field.parts):
                word, shift = field.start + seat * field.parts + part, part * field.bits
                for lane in range(WIDTH):
                    values[seat, block, lane] |= blocks[block, word, lane] << shift
