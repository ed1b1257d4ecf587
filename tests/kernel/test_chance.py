"""Replays show that the kernel's moves are legal. These show that its chance is even."""

import numpy as np
import pytest

from silentsix.kernel.batch import Batch
from silentsix.kernel.masks import ALL, mask_of
from silentsix.rules import DECK, Card, Rules
from silentsix.rules.cards import parse_cards

ROUNDS = 96_000


def assert_shares(values, expected):
    shares = np.bincount(values, minlength=len(expected)) / len(values)
    # Within 4.5 standard errors, so that a share of 0 must be exact.
    assert (abs(shares - expected) <= 4.5 * np.sqrt(np.divide(expected, len(values)))).all()


@pytest.fixture
def batch():
    dealt = Batch(ROUNDS, 3, Rules())
    dealt.deal(np.arange(ROUNDS), pile_key=5, choice_key=-5 << 50)
    return dealt


def test_every_card_is_as_likely_in_every_hand(batch):
    for hands in batch["hands"]:
        cards = (hands[:, None] >> np.arange(len(DECK)) & 1).nonzero()[1]
        assert_shares(cards, np.full(len(DECK), 1 / len(DECK)))


def test_random_picks_evenly_among_cards_that_fit_and_then_among_colours(batch):
    batch["hands"] = mask_of(parse_cards("R2 B5 G1 B1 Y9"))
    batch["face"] = mask_of([Card("R5")])
    batch.step()
    expected = np.zeros(len(DECK))
    expected[[card.index for card in parse_cards("R2 B5")]] = 1 / 4
    expected[[card.index for card in DECK if card.is_wild]] = 2 / 4 / 4
    assert_shares(np.bitwise_count(batch["face"] - 1), expected)


def test_every_seat_is_as_likely_to_lose_a_race(batch):
    batch["racing"] = -1
    batch.step()
    assert_shares(np.bitwise_count(batch["hands"]).argmax(axis=0), np.full(3, 1 / 3))


def test_a_deal_keeps_its_draw_pile_whatever_is_played():
    def piles(number, choice_key):
        batch = Batch(1, 4, Rules())
        batch.deal(np.array([number]), 3, choice_key)
        seen = {}
        while not (batch["over"][0] or batch["rebuilds"][0]):
            seen[batch["pile"][0]] = None
            batch.step()
        return list(seen)

    compared = 0
    for number in range(5):
        shorter, longer = sorted((piles(number, 1), piles(number, 2)), key=len)
        assert longer[: len(shorter)] == shorter
        compared += len(shorter)
    assert compared > 25


def test_a_draw_says_nothing_of_the_next_or_of_the_neighbouring_deal(batch):
    def draw():
        batch["hands"], batch["pile"], batch["buried"], batch["racing"] = 0, ALL, 0, -1
        batch.step()
        return np.bitwise_count((ALL ^ batch["pile"]) - 1).astype(int)

    first, second = draw(), draw()
    even = np.full(len(DECK) ** 2, len(DECK) ** -2.0)
    assert_shares(first * len(DECK) + second, even)
    assert_shares(first[:-1] * len(DECK) + first[1:], even)
