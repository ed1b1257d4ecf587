"""The owl's reasons, checked against the whole truth of thousands of positions."""

from collections import Counter
from random import Random

from silentsix.rules import DECK, Draw, GameState, Phase, Play, Rules
from silentsix.table.reasons import why
from tests.table.sitting import GUEST, HOST, seated


def positions():
    rng = Random(1)

    def shuffle(cards):
        return rng.sample(cards, len(cards))

    for number in range(150):
        rules = Rules(draw_one=number % 2 == 0, target=100 if number % 3 == 0 else None)
        game = GameState.start("abcd"[: 2 + number % 5 % 3], shuffle(DECK), rules)
        while game.round.phase is not Phase.OVER and len(game.round.moves) < 150:
            if game.round.phase is Phase.TURN:
                yield game, shuffle
            game, _ = game.apply(rng.choice(game.round.legal_moves()), shuffle)


def is_true(reason, game, move, shuffle):
    before, after = game.round, game.apply(move, shuffle)[0].round
    plays = {each.card for each in before.legal_moves() if isinstance(each, Play)}
    left, following = after.hands[move.seat], (move.seat + 1) % len(before.hands)
    colors = Counter(card.color for card in left if not card.is_wild)
    checks = {
        "none_fits": lambda: isinstance(move, Draw) and not plays,
        "goes_out": lambda: after.winners == (move.seat,),
        "only_one": lambda: plays == {move.card},
        "again": lambda: after.turn == move.seat,
        "skips": lambda: reason.seat == following and after.turn not in (following, move.seat),
        "had_none": lambda: (
            (reason.seat, reason.color) == (following, after.color)
            and all(card.is_wild or card.color != after.color for card in before.hands[following])
        ),
        "keep_wild": lambda: any(card.is_wild for card in left) and not move.card.is_wild,
        "costly": lambda: (
            game.rules.target and all(move.card.points > c.points for c in plays - {move.card})
        ),
        "plenty": lambda: (
            reason.color == after.color and 1 < colors[after.color] == max(colors.values())
        ),
        "have_color": lambda: reason.color == after.color and colors[after.color],
    }

    return checks[reason.kind]()


def test_every_reason_is_true_and_each_kind_is_given():
    kinds = Counter()
    for game, shuffle in positions():
        view = game.view(game.round.turn)
        for move in view.legal_moves:
            reason = why(view, move)
            kinds[reason and reason.kind] += 1
            assert reason is None or is_true(reason, game, move, shuffle), (game, move, reason)
    assert len(kinds) == 11
    assert kinds.total() > 5000
    assert min(kinds.values()) > 20


def test_a_reason_goes_only_to_the_device_that_asked():
    sitting = seated([HOST, GUEST], ["R8 R5", ""])
    sitting.send(HOST, "hint", seat=0)
    sitting.send(GUEST, "resync")
    hint = sitting.hand(HOST, 0)["hint"]
    assert (hint, sitting.seen(HOST)["you"]["why"]) == ("0 play R8", {"kind": "again"})
    assert "why" not in sitting.seen(GUEST)["you"]
