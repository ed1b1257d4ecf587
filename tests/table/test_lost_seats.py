"""Whoever loses a seat is told, can get it back, and gets no further than they should."""

import pytest

from tests.table.sitting import GUEST, HOST, STRANGER, THIRD, seated

BEAR = {"animal": "bear", "name": ""}


def you(sitting, device, field):
    return sitting.seen(device)["you"].get(field, [])


def give(sitting, seat, device):
    sitting.arrive(device)
    sitting.send(HOST, "give_seat", seat=seat, device=device)


@pytest.mark.parametrize("is_away", [False, True])
def test_whoever_loses_a_seat_is_told_until_they_have_it_back(is_away):
    sitting = seated([HOST, GUEST, THIRD])
    if is_away:
        sitting.depart(GUEST)
    give(sitting, 1, THIRD)
    sitting.restart()
    sitting.arrive(GUEST)
    sitting.arrive(HOST)
    assert you(sitting, GUEST, "lost") == [{**BEAR, "seat": 1}]
    assert you(sitting, HOST, "lost") == []
    assert you(sitting, HOST, "visitors")[0]["animal"] == "bear"
    give(sitting, 1, GUEST)
    assert (you(sitting, GUEST, "lost"), you(sitting, GUEST, "left_behind")) == ([], [])


def test_the_news_lasts_for_that_game_or_until_its_device_is_back():
    sitting = seated([HOST, GUEST, THIRD])
    sitting.depart(THIRD)
    for seat in (1, 2):
        give(sitting, seat, HOST)
    sitting.finish_round()
    sitting.send(HOST, "start")
    sitting.arrive(THIRD)
    assert [len(you(sitting, device, "lost")) for device in (GUEST, THIRD)] == [0, 1]


def test_a_seat_that_its_owner_gives_up_is_no_loss():
    sitting = seated([HOST, GUEST, THIRD])
    sitting.send(GUEST, "stand", seat=1)
    sitting.send(HOST, "stand", seat=2)
    assert you(sitting, GUEST, "lost") == []
    assert you(sitting, THIRD, "lost") == [{"animal": "cat", "name": "", "seat": None}]


def test_sitting_down_again_ends_the_news():
    sitting = seated([HOST, GUEST], start=False)
    sitting.send(HOST, "stand", seat=1)
    assert you(sitting, GUEST, "lost") == [{**BEAR, "seat": None}]
    sitting.send(GUEST, "sit", animal="pig")
    assert you(sitting, GUEST, "lost") == []


def test_a_player_removed_by_mistake_comes_back_under_their_name():
    sitting = seated([HOST], start=False)
    sitting.arrive(GUEST)
    sitting.send(GUEST, "sit", animal="bear", name="Ben")
    sitting.send(HOST, "start")
    sitting.send(HOST, "turn_away", device=GUEST)
    assert sitting.seen(GUEST)["lost"] == [{"animal": "bear", "name": "Ben", "seat": None}]
    give(sitting, 1, GUEST)
    assert sitting.seen()["table"]["seats"][1]["name"] == "Ben"


@pytest.mark.parametrize("is_away", [False, True])
def test_a_shared_devices_replacement_is_offered_its_other_seats_and_no_more(is_away):
    sitting = seated([HOST, GUEST, GUEST, THIRD])
    sitting.depart(THIRD)
    if is_away:
        sitting.depart(GUEST)
    give(sitting, 1, STRANGER)
    assert you(sitting, STRANGER, "left_behind") == [2]
    give(sitting, 2, STRANGER)
    assert you(sitting, STRANGER, "left_behind") == []


def test_a_device_that_is_still_in_use_is_not_being_replaced():
    sitting = seated([HOST, HOST, GUEST, GUEST])
    give(sitting, 1, THIRD)
    assert you(sitting, THIRD, "left_behind") == []
    sitting.depart(GUEST)
    give(sitting, 2, STRANGER)
    sitting.arrive(GUEST)
    assert you(sitting, STRANGER, "left_behind") == []


def test_a_second_seat_from_a_bot_does_not_take_the_first_ones_name():
    sitting = seated([HOST, "bot:random", "bot:random"])
    sitting.arrive(GUEST)
    sitting.send(GUEST, "knock", animal="pig", name="Gran")
    for seat in (1, 2):
        give(sitting, seat, GUEST)
    assert [seat["name"] for seat in sitting.seen()["table"]["seats"]] == ["", "Gran", ""]


@pytest.mark.parametrize("open_door", [False, True])
def test_a_player_removed_while_away_stays_out(open_door):
    sitting = seated([HOST, GUEST], open_door=open_door)
    sitting.depart(GUEST)
    sitting.send(HOST, "stand", seat=1)
    sitting.arrive(GUEST)
    seen = sitting.seen(GUEST)
    assert (seen["type"], seen["turned_away"], len(seen["lost"])) == ("outside", True, 1)


def test_whoever_shared_their_device_still_comes_in():
    sitting = seated([HOST, GUEST, GUEST])
    sitting.depart(GUEST)
    sitting.send(HOST, "stand", seat=1)
    sitting.arrive(GUEST)
    assert you(sitting, GUEST, "seats") == [2]


@pytest.mark.parametrize(("has_begun", "seen"), [(False, "update"), (True, "outside")])
def test_one_removed_from_the_lobby_while_away_is_a_newcomer(has_begun, seen):
    sitting = seated([HOST, GUEST, THIRD], start=False)
    sitting.depart(GUEST)
    sitting.send(HOST, "stand", seat=1)
    if has_begun:
        sitting.send(HOST, "start")
    sitting.arrive(GUEST)
    assert sitting.seen(GUEST)["type"] == seen
    sitting.send(HOST, "admit", device=GUEST)
    sitting.arrive(GUEST)
    assert sitting.seen(GUEST)["type"] == "update"
