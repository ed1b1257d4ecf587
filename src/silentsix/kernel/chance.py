"""Random numbers: SplitMix64, whose state is a counter, so each round carries its own stream."""

import hashlib

from silentsix.kernel.cards import nth_bit
from silentsix.kernel.compiling import inlined
from silentsix.kernel.lanes import Lanes, count

# SplitMix64's constants, as signed numbers.
STRIDE = 0x9E3779B97F4A7C15 - 2**64
_FIRST_MIX = 0xBF58476D1CE4E5B9 - 2**64
_SECOND_MIX = 0x94D049BB133111EB - 2**64


def key_of(*parts: object) -> int:
    """A 64-bit key from a seed of any size and whatever else should set a stream apart."""
    return int.from_bytes(
        hashlib.blake2b(repr(parts).encode(), digest_size=8).digest(), signed=True
    )


@inlined
def noise(stream: Lanes) -> Lanes:
    """64 random bits. Add `STRIDE` to the stream for the next."""
    bits = (stream ^ (stream >> 30)) * _FIRST_MIX
    bits = (bits ^ (bits >> 27)) * _SECOND_MIX
    return bits ^ (bits >> 31)


@inlined
def any_bit(mask: Lanes, bits: Lanes) -> Lanes:
    """The position of a set bit, chosen evenly. It uses the upper half of `bits`."""
    return nth_bit(mask, ((bits >> 32) * count(mask)) >> 32)


@inlined
def any_below(limit: int, bits: Lanes) -> Lanes:
    """A number under `limit`, chosen evenly. It uses the lower half of `bits`."""
    return ((bits & 0xFFFFFFFF) * limit) >> 32
