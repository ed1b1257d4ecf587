import pytest

from silentsix.rules import record
from tests.table.sitting import CODE, GUEST, HOST, THIRD, Sitting, refused, seated

HANDS = ["R5 R9 G2 G5 B9", "R4 R2 Y3 Y4 Y5", "R12 R11 B2 B3 B4"]
NOTHING_FITS = ["G2 G4 G5 B9 Y9", *HANDS[1:]]
PEOPLE = [HOST, GUEST, THIRD]


def test_the_player_on_turn_is_told_their_moves_and_why_each_fits():
    sitting = seated(PEOPLE, ["R5 G7 B11 Y1 Y2", "", ""], starter="R11")
    assert sitting.hand(HOST, 0)["fits"] == {
        "R5": "color",
        "G7": "pair",
        "B11": "number",
        "Y1": "wild",
    }
    assert len(sitting.hand(HOST, 0)["moves"]) == 7
    assert sitting.hand(GUEST, 1)["moves"] == []


@pytest.mark.parametrize(
    ("sender", "move", "code"),
    [
        (HOST, "0 play G2", "does_not_fit"),
        (HOST, "0 draw", "must_play"),
        (HOST, "0 play R4", "not_in_hand"),
        (GUEST, "1 play R4", "not_your_turn"),
        (GUEST, "0 play R5", "not_your_seat"),
        (GUEST, "0 play R7", "not_your_seat"),
        (HOST, "3 draw", "no_such_seat"),
        (HOST, "0 dance", "malformed"),
        (HOST, "0 talk", "not_a_turn"),
        (HOST, "0 last", "not_a_turn"),
    ],
)
def test_a_refused_move_changes_nothing(sender, move, code):
    sitting = seated(PEOPLE, HANDS)
    before = sitting.state
    with refused(code):
        sitting.send(sender, "move", move=move)
    assert sitting.state is before


def test_a_double_tap_draws_one_card():
    sitting = seated(PEOPLE, NOTHING_FITS, pile="G9 G12")
    step = sitting.state.step
    sitting.move("0 draw", step=step)
    with refused("stale"):
        sitting.move("0 draw", step=step)
    assert sitting.sizes()[0] == 6


def test_a_resent_command_acts_once_even_after_a_restart():
    sitting = seated(PEOPLE, ["R6", *HANDS[1:]])
    sitting.move("0 play R6")
    for _ in range(3):
        sitting.send(GUEST, "say", seat=1, phrase="wow", id="once")
        sitting.wait(30)
        sitting.restart()
        sitting.arrive(GUEST)
    assert sitting.sizes()[1] == 6


def test_chat_does_not_make_a_play_stale():
    sitting = seated(PEOPLE, ["R6", *HANDS[1:]])
    sitting.move("0 play R6")
    step = sitting.state.step
    sitting.send(THIRD, "say", seat=2, phrase="wow")
    sitting.move("1 play R4", step=step)
    assert sitting.sizes() == [4, 4, 6]


def test_a_forced_pass_happens_by_itself_after_time_to_see_it():
    sitting = seated(PEOPLE, NOTHING_FITS, pile="G9", draw_one=True)
    sitting.move("0 draw")
    sitting.wait(1)
    assert sitting.hand(HOST, 0)["moves"] == ["0 pass"]
    sitting.wait(2)
    assert sitting.events("passed") == [{"type": "passed", "seat": 0}]


def bots_pause(hand, **settings):
    sitting = seated([HOST, "bot:clever", THIRD], [HANDS[0], hand, HANDS[2]], **settings)
    sitting.move("0 play R5")
    return sitting.state.plan.due - sitting.now


def test_bots_move_at_the_tables_pace():
    slow, normal, quick = (bots_pause(HANDS[1], pace=pace) for pace in ("slow", "normal", "quick"))
    assert 3 > slow > normal > 1 > quick > 0.4


def test_a_bots_pause_does_not_depend_on_its_hand():
    many_choices, one_choice, none = HANDS[1], "R4 Y2 Y3 Y4 Y9", "G4 Y2 Y3 Y4 Y9"
    assert bots_pause(many_choices) == bots_pause(one_choice) == bots_pause(none)


def test_there_is_no_turn_clock_unless_the_host_sets_one():
    sitting = seated(PEOPLE, HANDS)
    sitting.wait(86_400)
    assert sitting.round.turn == 0
    sitting.configure(turn_seconds=30)
    assert sitting.hand(HOST, 0)["clock_ms"] == 30_000
    sitting.wait(31)
    assert sitting.round.turn == 1
    assert sitting.events("time_ran_out") == [{"type": "time_ran_out", "seat": 0}]


def test_a_pause_stops_people_bots_and_talk():
    sitting = seated([HOST, "bot:random", THIRD], HANDS)
    sitting.move("0 play R5")
    sitting.send(HOST, "pause", paused=True)
    sitting.wait(600)
    assert sitting.round.turn == 1
    with refused("paused"):
        sitting.send(THIRD, "say", seat=2, phrase="wow")
    sitting.send(HOST, "pause", paused=False)
    sitting.wait(3)
    sitting.send(HOST, "pause", paused=True)
    with refused("paused"):
        sitting.move("2 draw")


def test_a_hint_is_worked_out_from_the_askers_view_and_shown_to_them_alone():
    sitting = seated(PEOPLE, HANDS, starter="R10")
    sitting.bots_are_stuck = True
    for _ in range(3):
        sitting.send(HOST, "hint", seat=0)
    (think,) = sitting.thinking
    assert (think.bot, think.view) == ("expert", sitting.state.game.view(0))
    assert sitting.hand(HOST, 0)["hint"] == "thinking"
    sitting.finish_thinking()
    assert sitting.hand(HOST, 0)["hint"] in sitting.hand(HOST, 0)["moves"]
    sitting.move("0 play R5")
    assert sitting.hand(GUEST, 1)["hint"] is None


def test_hints_are_for_the_seat_on_turn_and_the_host_can_switch_them_off():
    sitting = seated(PEOPLE, HANDS)
    with refused("not_your_turn"):
        sitting.send(GUEST, "hint", seat=1)
    with refused("not_your_seat"):
        sitting.send(GUEST, "hint", seat=0)
    sitting.configure(hints=False)
    with refused("hints_off"):
        sitting.send(HOST, "hint", seat=0)


def test_a_match_is_dealt_round_by_round_and_kept_as_a_record():
    sitting = seated([HOST, GUEST, "bot:clever"], target=100)
    while sitting.finish_round() or not sitting.state.game.is_over:
        step = sitting.state.step
        sitting.send(GUEST, "next_round", step=step)
        with refused("stale"):
            sitting.send(HOST, "next_round", step=step)
    game = sitting.state.game
    assert game.round_number > 1
    assert record.loads(sitting.rows.record(CODE, 1)) == game
    assert game.players == ("Fox", "Bear", "Raccoon")


def test_the_lesson_meets_every_special_card_in_about_two_minutes_and_the_learner_wins():
    sitting = Sitting(lesson=True)
    start = sitting.now
    while sitting.state.round_is_on:
        if sitting.hand(HOST, 0)["moves"]:
            sitting.wait(6)  # A child listens, looks and taps.
        sitting.advance()
    mine = [event for event in sitting.events("played") if event["seat"] == 0]
    assert {int(event["card"][1:]) for event in mine} >= {1, 6, 8, 10, 11}
    assert {event["fit"] for event in mine} == {"color", "number", "pair", "wild"}
    assert {event["cause"] for event in sitting.events("drew")} == {"turn", "talk", "race"}
    assert sitting.state.game.winners == (0,)
    assert 90 < sitting.now - start < 150


def test_the_lesson_cannot_be_knocked_off_its_script():
    sitting = Sitting(lesson=True)
    while not sitting.round.silent:
        sitting.advance()
    with refused("hush"):
        sitting.send(HOST, "say", seat=0, phrase="wow")
    with refused("follow_lesson"):
        sitting.send(HOST, "hand_over", seat=0, bot="random")
    while not sitting.state.race:
        sitting.advance()
    race = sitting.state.race
    sitting.wait(race.prompt_at - sitting.now - 0.1)
    sitting.send(HOST, "call", race=race.id, seat=0, reaction_ms=None)
    sitting.finish_round()
    assert sitting.state.game.winners == (0,)
