"""Random numbers. Each round carries its own streams, whose state is a counter and a key."""

import hashlib

from silentsix.kernel.block import Stream
from silentsix.kernel.cards import nth_card, running_counts
from silentsix.kernel.compiling import inlined
from silentsix.kernel.lanes import Lanes, Sets, high_product

_MULTIPLIER = 0xD2B7
_DOUBLE_ROUNDS = 3
_SIGN = -0x8000


def key_of(*parts: object) -> int:
    """A 64-bit key from a seed of any size and whatever else should set a stream apart."""
    return int.from_bytes(
        hashlib.blake2b(repr(parts).encode(), digest_size=8).digest(), signed=True
    )


@inlined
def noise(stream: Stream) -> tuple[Lanes, Lanes]:
    """32 random bits: the stream's first half enciphered under its second, by Philox's rounds."""
    left, right, first_key, second_key = stream
    for _ in range(_DOUBLE_ROUNDS):
        left, right = high_product(left, _MULTIPLIER) ^ (right ^ first_key), left * _MULTIPLIER
        left, right = high_product(left, _MULTIPLIER) ^ (right ^ second_key), left * _MULTIPLIER
    return left, right


@inlined
def advanced(stream: Stream, steps: Lanes | int) -> Stream:
    """It comes round after 65,536 steps, far more than the longest round takes."""
    return stream[0] + steps, stream[1], stream[2], stream[3]


@inlined
def scrambled(stream: Stream) -> Stream:
    """Makes streams that began as consecutive numbers unrelated, and keeps them distinct."""
    for _ in range(4):
        left, right = noise(stream)
        stream = stream[2], stream[3], left, right
    return stream


@inlined
def any_card(cards: Sets, high_bits: Lanes, low_bits: Lanes) -> Sets:
    """One of `cards`, chosen evenly: 32 bits times their number, less the lower 32 of that."""
    counts = running_counts(cards)
    total = counts[3]
    middle = high_bits * total
    carries = ((middle + high_product(low_bits, total)) ^ _SIGN) < (middle ^ _SIGN)
    return nth_card(cards, counts, high_product(high_bits, total) - carries)
