"""A dense net with ReLU between its layers, and its file, on the standard library alone.

The file is little-endian. It has the number of widths and then each width, from the inputs to the
one output, in 16 bits each. Then come each unit's weights and bias, as 16-bit floats.
"""

import math
import struct
from collections.abc import Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple


class Unit(NamedTuple):
    weights: tuple[float, ...]
    bias: float


Layer = Sequence[Unit]


def dumps(layers: Sequence[Layer]) -> bytes:
    widths = [len(layers[0][0].weights), *map(len, layers)]
    numbers = [number for weights, bias in chain(*layers) for number in (*weights, bias)]
    return struct.pack(f"<{1 + len(widths)}H{len(numbers)}e", len(widths), *widths, *numbers)


def loads(data: bytes) -> list[Layer]:
    """Raises `struct.error` for any other kind of file."""
    (count,) = struct.unpack_from("<H", data)
    shapes = list(pairwise(struct.unpack_from(f"<{count}H", data, 2)))
    size = sum((inputs + 1) * units for inputs, units in shapes)
    numbers = iter(struct.unpack(f"<{2 + 2 * count}x{size}e", data))
    return [
        [Unit(tuple(islice(numbers, inputs)), next(numbers)) for _ in range(units)]
        for inputs, units in shapes
    ]


class Net:
    """Python 3.11 has no dot product, but `math.dist` gives one, seven times as fast as a loop:

    w·x = (|w|² + |x|² - |w - x|²) / 2
    """

    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers = [
            [(weights, bias + math.hypot(*weights) ** 2 / 2) for weights, bias in layer]
            for layer in layers
        ]

    def __call__(self, inputs: Sequence[float]) -> float:
        """The output, as a chance."""
        values = tuple(inputs)
        for layer in self._layers:
            own = math.hypot(*values) ** 2 / 2
            sums = [rest + own - math.dist(weights, values) ** 2 / 2 for weights, rest in layer]
            values = tuple([each if each > 0 else 0.0 for each in sums])
        return (1 + math.tanh(sums[0] / 2)) / 2
