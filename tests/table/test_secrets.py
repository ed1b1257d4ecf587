"""Exchange cards that a device cannot know: nothing that it is told may change."""

from contextlib import suppress
from random import Random

import pytest

from silentsix.rules import DECK
from silentsix.table import RefusalError
from tests.table.sitting import GUEST, HOST, STRANGER, THIRD, Sitting

WATCHER = "watcher"
SEATS = [HOST, GUEST, THIRD]


def sit_down(deck, seed):
    sitting = Sitting([deck], seed, settings={"turn_seconds": 600, "draw_one": seed % 2 == 1})
    sitting.arrive(WATCHER)
    for device, animal in zip(SEATS, ["fox", "cat", "pig"], strict=True):
        sitting.arrive(device)
        sitting.send(device, "sit", animal=animal)
    sitting.send(HOST, "start")
    sitting.arrive(STRANGER)
    return sitting


def pry(sitting, device):
    """Everything else that a device can get out of the table: a join, a resync and errors."""
    sitting.arrive(device)
    sitting.send(device, "resync")
    errors = []
    for seat in set(range(3)) - set(sitting.state.setup.seats_of(device)):
        for move in ("draw", "pass", *(f"play {card}" for card in DECK[::5])):
            with pytest.raises(RefusalError) as caught:
                sitting.send(device, "move", move=f"{seat} {move}")
            errors.append((caught.value.code, str(caught.value)))
    return errors


def play(sitting, device, moves):
    errors = []
    for move in moves:
        errors += pry(sitting, device)
        if move.endswith("talk"):
            sitting.wait(1)
            sitting.send(SEATS[int(move[0])], "say", seat=int(move[0]), phrase="wow")
        else:
            sitting.move(move)
    return sitting.inbox[device], errors


def opening(deck, seed):
    """Some moves, stopping short of a race, a reshuffle and the showing of hands at the end."""
    sitting, rng, moves = sit_down(deck, seed), Random(seed), []
    while len(moves) < 16 and min(sitting.sizes()) > 1 and not sitting.state.race:
        talks = sitting.round.silent and rng.random() < 0.3
        move = f"{rng.randrange(3)} talk" if talks else rng.choice(sitting.round.legal_moves())
        moves.append(str(move))
        play(sitting, STRANGER, moves[-1:])
    return moves, sitting.round


@pytest.mark.parametrize("device", [HOST, GUEST, WATCHER, STRANGER])
def test_no_message_depends_on_cards_that_its_device_cannot_know(device):
    compared = 0
    for seed in range(6):
        rng = Random(seed)
        deck = rng.sample(DECK, len(DECK))
        moves, after = opening(deck, seed)
        others = [hand for seat, hand in enumerate(after.hands) if SEATS[seat] != device]
        held = [card for hand in others for card in hand]
        truth = play(sit_down(deck, seed), device, moves)
        for _ in range(4):
            mine, theirs = rng.choice(held), rng.choice(after.draw_pile)
            if theirs.is_wild or mine.is_wild:
                continue  # One of them may have been seen going under, as a starter.
            swapped = [{mine: theirs, theirs: mine}.get(card, card) for card in deck]
            # An exchange that makes a past draw illegal was one that everybody could rule out.
            with suppress(RefusalError):
                assert play(sit_down(swapped, seed), device, moves) == truth
                compared += 1
    assert compared >= 5


def test_the_comparison_notices_a_change_to_the_devices_own_hand():
    deck = list(DECK)
    swapped = [deck[-1], *deck[1:-1], deck[0]]
    assert play(sit_down(deck, 0), HOST, []) != play(sit_down(swapped, 0), HOST, [])
