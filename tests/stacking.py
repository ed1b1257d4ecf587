"""Stacks a deck so that a test can say who is dealt what."""

from silentsix.rules import DECK, Card


def stacked_deck(hands: list[str], starter: str, pile: str = "", size=None) -> tuple[Card, ...]:
    """The deck that deals `hands` with seat 0 starting, turns up `starter`, then draws `pile`.

    Short hands, and then the rest of the pile, are filled from the unused cards in `DECK` order
    (red 2 upwards) with the wilds last. A filler may fit: give a whole hand where that matters.
    """
    size = size or (8 if len(hands) == 2 else 5)
    held = [[Card(word) for word in hand.split()] for hand in hands]
    rest = [Card(starter), *(Card(word) for word in pile.split())]
    named = [*(card for hand in held for card in hand), *rest]
    if twice := sorted({card for card in named if named.count(card) > 1}):
        raise ValueError(f"named twice: {twice}")
    if any(len(hand) > size for hand in held):
        raise ValueError(f"{len(hands)} players are dealt {size} cards each")
    unused = iter(sorted((card for card in DECK if card not in named), key=lambda c: c.is_wild))
    for hand in held:
        hand.extend(next(unused) for _ in range(size - len(hand)))
    return (*(hand[i] for i in range(size) for hand in held), *rest, *unused)
