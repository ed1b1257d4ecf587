"""Cards, faces and seats, a vector at a time."""

from silentsix.kernel.compiling import inlined
from silentsix.kernel.lanes import BySeat, Lanes, count, where
from silentsix.kernel.masks import ALL, FIRST_SUIT, PAIRS, SUIT_SIZE, WILDS


@inlined
def suit_start(face: Lanes) -> Lanes:
    """The first face of this colour, which is its wild."""
    upper = where(face >= 2 * SUIT_SIZE, 2 * SUIT_SIZE, 0)
    return where(face - upper >= SUIT_SIZE, upper + SUIT_SIZE, upper)


@inlined
def matches(face: Lanes) -> tuple[Lanes, Lanes]:
    """The cards of this colour, and the cards of this number or its pair."""
    start = suit_start(face)
    rank = WILDS << (face - start)
    return FIRST_SUIT << start, where(rank & PAIRS, PAIRS, rank)


@inlined
def fits_on(face: Lanes) -> Lanes:
    suit, rank = matches(face)
    return suit | rank | WILDS


@inlined
def of_seat(values: BySeat, seat: Lanes) -> Lanes:
    odd = seat & 1
    return where(seat & 2, where(odd, values[3], values[2]), where(odd, values[1], values[0]))


@inlined
def with_seat(values: BySeat, seat: Lanes, value: Lanes) -> BySeat:
    """`values`, with `seat`'s replaced. A seat of -1 replaces none."""
    return (
        where(seat == 0, value, values[0]),
        where(seat == 1, value, values[1]),
        where(seat == 2, value, values[2]),
        where(seat == 3, value, values[3]),
    )


@inlined
def wrapped(seat: Lanes, players: int) -> Lanes:
    return where(seat >= players, seat - players, seat)


@inlined
def lowest(mask: Lanes) -> Lanes:
    """The position of the lowest card, and some card's if there is none."""
    return count(~mask & (mask - 1) & (ALL >> 1))


@inlined
def _halve(mask: Lanes, skip: Lanes, at: Lanes, half: int) -> tuple[Lanes, Lanes]:
    below = count((mask >> at) & ((1 << half) - 1))
    is_above = skip >= below
    return where(is_above, skip - below, skip), where(is_above, at + half, at)


@inlined
def nth_bit(mask: Lanes, skip: Lanes) -> Lanes:
    """The position of the set bit that has `skip` others below it, by binary search."""
    skip, at = _halve(mask, skip, mask & 0, 32)
    skip, at = _halve(mask, skip, at, 16)
    skip, at = _halve(mask, skip, at, 8)
    skip, at = _halve(mask, skip, at, 4)
    skip, at = _halve(mask, skip, at, 2)
    return _halve(mask, skip, at, 1)[1]
