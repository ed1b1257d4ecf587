"""The client on a fake clock."""

from collections import Counter

import pytest

from silentsix.bots import expert
from silentsix.host.bot_runner import BotRunner
from silentsix.host.room import Room
from silentsix.rules import GameState, Last, Phase, Rules, Talk, record
from silentsix.table import Dealer
from silentsix.terminal import lineup
from silentsix.terminal.board import board
from silentsix.terminal.buzzers import Buzzers
from silentsix.terminal.client import Client
from silentsix.terminal.piped import ManualClock, draw_lots, play_piped
from silentsix.terminal.typed_commands import obey
from tests.serving import ROOT
from tests.stacking import stacked_deck


def joined(game, bots, seed=1):
    clock, story = ManualClock(), []
    table = lineup.table_at(game, bots, "normal", Dealer(seed))
    runner = BotRunner(clock.run, clock.run, waits=True, seed=seed)
    room = Room(table, lambda *_: None, clock, runner)
    client = Client(room, "utf-8", lambda line: story.append(line.plain))
    client.story, client.clock, client.bots = story, clock, runner
    client.join()
    return client


def wait_until(client, now):
    while client.clock.fire(until=now):
        pass
    client.clock.now = now


class Keys(Buzzers):
    """Moves the table's clock on to each key press."""

    def takes(self, key, now):
        wait_until(self._client, now)
        return super().takes(key, now)


def seated(hands, starter, bots=(None, None), pile="", seed=1, **rules):
    names = ["North", "East", "South"][: len(bots)]
    return joined(
        GameState.start(names, stacked_deck(hands, starter, pile), Rules(**rules)), bots, seed
    )


def type_in(client, *lines, now=0):
    client.clock.now = now
    for line in lines:
        obey(client, line)


def racing(bots=(None, None)):
    """Returns the buzzers too, and the time at which the table gives the prompt."""
    client = seated(["R10", ""], "B10", bots)
    client.uncover()
    type_in(client, "r10")
    return client, Keys(client), client.table.next_deadline()


def test_each_time_is_measured_from_when_the_prompt_was_on_screen():
    client, buzzers, prompt = racing()
    wait_until(client, prompt)
    buzzers.drawn(prompt + 0.2)
    buzzers.takes("L", prompt + 0.5)
    buzzers.takes("x", prompt + 0.55)
    buzzers.takes("a", prompt + 0.6)
    assert "East 0.300 s, North 0.400 s." in client.story
    assert list(client.game.round.moves)[-1] == Last(0)


def test_a_false_start_loses_to_a_slow_call():
    client, buzzers, prompt = racing()
    buzzers.takes("l", prompt - 0.5)
    wait_until(client, prompt)
    buzzers.drawn(prompt)
    buzzers.takes("a", prompt + 5)
    assert "North 5.000 s, East too soon." in client.story


def test_typing_on_into_a_race_is_no_false_start():
    client, buzzers, prompt = racing((None, "gentle"))
    for key in "red 7":
        buzzers.takes(key, prompt - 0.5)
    assert buzzers.race.too_soon == []
    wait_until(client, prompt)
    buzzers.drawn(prompt)
    buzzers.takes(" ", prompt + 0.3)
    assert 0 in buzzers.race.called


@pytest.mark.parametrize(
    ("bots", "told"),
    [
        ((None, "clever"), "North drew ♦ blue 11, ♦ blue 12 and ♥ red 2."),
        ((None, None), "North drew 3 cards."),
    ],
)
def test_a_run_of_draws_is_told_in_one_line(bots, told):
    client = seated(["G2 G3 G4 G5 G7 G8 G10 G11", ""], "R9", bots, pile="B11 B12 R2")
    client.uncover()
    type_in(client, "", "", "")
    assert client.drawing.plain == told
    type_in(client, "")
    assert "you can play" in client.note.plain.lower()
    type_in(client, "1")
    assert client.story[-2:] == [told, "North played ♥ red 2."]


def test_somebody_who_never_presses_is_last():
    client, buzzers, prompt = racing((None, "gentle"))
    wait_until(client, prompt)
    buzzers.drawn(prompt)
    wait_until(client, buzzers.deadline())
    buzzers.wake(buzzers.deadline())
    assert list(client.game.round.moves)[-1] == Last(0)


def test_hammering_on_after_a_race_types_nothing():
    client, buzzers, prompt = racing()
    wait_until(client, prompt)
    buzzers.drawn(prompt)
    for key in "al":
        buzzers.takes(key, prompt + 3)
    assert client.game.round.phase is Phase.TURN
    taken = [buzzers.takes(key, prompt + at) for key, at in [("a", 3.2), ("r", 3.2), ("a", 5)]]
    assert taken == [True, False, False]


def test_a_lot_is_even_however_quick_the_bots_are():
    losers = Counter()
    for seed in range(300):
        client = seated(["R10", "", ""], "B10", (None, "gentle", "clever"), seed=seed)
        type_in(client, "r10")
        draw_lots(client)
        losers[list(client.game.round.moves)[-1].seat] += 1
    assert all(75 < losers[seat] < 125 for seat in range(3))


@pytest.mark.parametrize("typo", ["sya hello", "hello", "say", "sayhello", "r13", "b2", "99", "d"])
def test_a_typo_in_silence_costs_nothing(typo):
    client = seated(["R6 B2", "R3"], "R12")
    type_in(client, "", "r6", "", "r3", "")
    before = client.game
    type_in(client, typo)
    assert client.game is before
    assert before.round.silent
    assert client.note


def test_talk_costs_a_card_only_in_silence():
    client = seated(["R6", ""], "R12", (None, "clever"))
    type_in(client, "say [red]hi\x1b[2J", "r6")
    assert len(client.game.round.hands[0]) == 7
    type_in(client, "SAY oh no", now=2)
    assert len(client.game.round.hands[0]) == 8
    assert 'North: "[red]hi\\x1b[2J"' in client.story


def test_somebody_owns_up_by_name_and_their_card_stays_secret():
    client = seated(["R6", ""], "R12", pile="B11")
    type_in(client, "", "r6", "", "oops nobody")
    assert "North or East" in client.note.plain
    type_in(client, "oops north")
    assert list(client.game.round.moves)[-1] == Talk(0)
    assert "blue 11" not in f"{client.story} {client.note}"


def test_behind_the_cover_nothing_tells_of_a_hand():
    def told(north, east):
        client = seated([f"R7 {north}", east], "R12")
        type_in(client, "", "r7")
        replies = [type_in(client, line) or client.note for line in ("r5", "1", "hint", "say hi")]
        return client.story, list(board(client, 60)), replies

    assert told("R5 G1", "B2 B3") == told("B2 B3", "R5 G1")


def test_a_hint_is_the_experts_move(monkeypatch):
    monkeypatch.setattr(expert, "prepare", lambda: None)
    monkeypatch.setattr(expert.ExpertBot, "choose", lambda _, view, rng: view.legal_moves[-1])
    client = seated(["R7 G1", ""], "R12", (None, "clever"))
    type_in(client, "hint")
    wait_until(client, 0)
    assert client.hint.plain == "The expert would choose: Wild 1 as ♦ blue"
    type_in(client, "r7")
    assert client.hint is None


def test_the_game_goes_on_without_the_expert(monkeypatch):
    def broken():
        raise expert.KernelUnavailableError("Numba could not be loaded: no LLVM")

    monkeypatch.setattr(expert, "prepare", broken)
    client = seated(["", ""], "R12", (None, "expert"))
    client.room.leave(client)
    play_piped(client, client.clock, client.bots, iter(["hint", *["1"] * 500]), 60, echo=False)
    assert client.game.is_over
    assert [line for line in client.story if "LLVM" in line] == [
        "The trained bot stands in for the expert. Numba could not be loaded: no LLVM",
    ]


def test_every_recorded_case_is_restored_exactly():
    cases = [case for case in (ROOT / "tests/cases").glob("*.json") if "refused" not in case.name]
    assert cases
    for case in cases:
        game = record.loads(case.read_bytes())
        assert joined(game, [None] * len(game.players)).game == game
