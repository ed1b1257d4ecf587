"""The state of `WIDTH` rounds: one vector for each thing that a round has to remember."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from silentsix.kernel.lanes import BySeat, Ints, Lanes, only_compiled
from silentsix.rules import DECK, Rules
from silentsix.rules.round import PLAYERS, hand_size

SEATS = max(PLAYERS)


class Block:
    """Compiled code reads and assigns these in place. The annotations are the memory layout."""

    hands: BySeat
    pile: Lanes
    """The draw pile, less `buried`. It has no order: each draw picks a card at random."""
    buried: Lanes
    """Starter wilds, which lie at a known depth in the draw pile."""
    spent: Lanes
    """The discards under the top card."""
    top: Lanes
    face: Lanes
    """What the top card counts as: see `masks.face_of`."""
    turn: Lanes
    racing: Lanes
    silent: Lanes
    must_pass: Lanes
    """Under `draw_one`, the seat to play has had its card."""
    over: Lanes
    rebuilds: Lanes

    # Draws have a random stream of their own, so a deal's pile is the same whoever plays it.
    pile_stream: Lanes
    choice_stream: Lanes

    plays: Lanes
    draws: Lanes
    races: Lanes
    silent_plays: Lanes
    largest_hand: Lanes

    # The rest is kept up only when some seat plays by a policy.
    styles: Lanes
    """Each seat's policy, `STYLE_BITS` a seat: 0 for random, else 1 + its row in the weights."""
    forced: Lanes
    """The face, as a mask, that the next play must have; or 0."""
    lacked: BySeat
    """What would have saved the seat from its latest draw on a turn."""
    lacks: BySeat
    """What the whole table can be sure that the seat does not hold."""
    kept: Lanes
    """The cards that were in hands when the pile was last rebuilt."""


class Pending:
    """The move that each lane is in the middle of, handed from one stage of `turn` to the next."""

    playable: Lanes
    drawable: Lanes
    missed: Lanes
    """What would have fitted, where the seat to play holds none of it."""
    rebuilt: Lanes
    """The new draw pile, where this move rebuilt it."""
    bits: Lanes
    seat: Lanes
    played: Lanes
    face: Lanes
    drawn: Lanes


def layout_of(fields: type) -> dict[str, range]:
    """Which words of a record each field takes."""
    sizes = [SEATS if kind == BySeat else 1 for kind in fields.__annotations__.values()]
    words = (range(*ends) for ends in pairwise(accumulate(sizes, initial=0)))
    return dict(zip(fields.__annotations__, words, strict=True))


STYLE_BITS = 4
LAYOUT = layout_of(Block)
WORDS = sum(map(len, LAYOUT.values()))
WORDS_WITHOUT_POLICIES = LAYOUT["styles"].start
PENDING_WORDS = len(layout_of(Pending))


class House(NamedTuple):
    """What all rounds of a batch have in common. The three house rules are flags, -1 or 0."""

    players: int
    hand_size: int
    under_buried: int
    """How many cards lie under a starter wild that went back into the pile."""
    draw_one: int
    silence: int
    race: int

    @classmethod
    def of(cls, players: int, rules: Rules) -> "House":
        size = hand_size(players)
        others = len(DECK) - players * size - 1
        flags = (-int(rule) for rule in (rules.draw_one, rules.silence, rules.race))
        return cls(players, size, others - others // 2, *flags)


def block_at(blocks: Ints, index: int) -> Block:
    """A view of `blocks[index]`, from an array shaped (blocks, `WORDS`, `WIDTH`)."""
    only_compiled()


def pending_at(moves: Ints, index: int) -> Pending:
    only_compiled()
