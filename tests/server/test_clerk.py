import asyncio
import sqlite3
from contextlib import ExitStack, closing

import pytest

from silentsix.limits import Limits
from silentsix.server.database import FILE_NAME, open_database
from silentsix.server.rooms import JUST_LEFT, Rooms
from silentsix.server.store import Store
from silentsix.table.commands import Move, NewTable, Person
from tests.server.client import Listener
from tests.serving import StackedDealer
from tests.stacking import stacked_deck

DECK = stacked_deck(["R5 R9", "R4"], "R3")
TWO_PEOPLE = NewTable((Person("fox"), Person("cat")), start=True)
FIRST, SECOND = Move(id="a", move="0 play R5", step=2), Move(id="b", move="1 play R4", step=3)


@pytest.fixture
def database(tmp_path):
    with open_database(tmp_path) as connection:
        yield connection


@pytest.fixture
def rooms(database):
    return Rooms(Store(database), Limits(), lambda: StackedDealer([DECK]))


def post_together(rooms, commands, listeners):
    """Each code's commands, all in one turn of the event loop."""

    async def post():
        with ExitStack() as stack:
            for (code, each), listener in zip(commands.items(), listeners, strict=True):
                room = stack.enter_context(rooms.visit(code, listener))
                for command in each:
                    rooms.clerk.post(room, listener, command)
            for _ in range(3):
                await asyncio.sleep(0)

    asyncio.run(post())


def stored_step(rooms, code):
    return rooms.store.load(code, StackedDealer(), Limits()).state.step


def test_nobody_hears_of_a_move_until_the_shared_commit(rooms, tmp_path):
    codes, saved_when_told = [rooms.create("device", TWO_PEOPLE) for _ in range(3)], []

    class Checker(Listener):
        def send(self, message):
            with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
                (moves,) = other.execute("SELECT count(*) FROM journal WHERE position").fetchone()
            if b'"played"' in message:
                saved_when_told.append(moves)

    post_together(rooms, {code: [FIRST] for code in codes}, [Checker() for _ in codes])
    assert saved_when_told == [3, 3, 3]


def test_one_rooms_commands_are_told_in_order_each_with_its_own_state(rooms):
    listener = Listener()
    post_together(rooms, {rooms.create("device", TWO_PEOPLE): [FIRST, FIRST, SECOND]}, [listener])
    told = [(update["ack"], update["table"]["step"]) for update in listener.heard]
    assert told == [(None, 2), ("a", 3), ("a", 3), ("b", 4)]


def test_a_save_that_fails_for_one_table_is_refused_there_alone(rooms, database):
    codes = [rooms.create("device", TWO_PEOPLE) for _ in range(3)]
    database.execute(
        f"CREATE TRIGGER bad BEFORE INSERT ON journal WHEN new.code = '{codes[1]}'"
        " BEGIN SELECT raise(ABORT, 'bad sector'); END"
    )
    listeners = [Listener() for _ in codes]
    post_together(rooms, {code: [FIRST] for code in codes}, listeners)
    answers = [[m.get("code") or m["events"][0]["card"] for m in e.heard[1:]] for e in listeners]
    assert answers == [["R5"], ["cannot_save"], ["R5"]]
    assert [stored_step(rooms, code) for code in codes] == [3, 2, 3]


def test_a_move_sent_just_before_hanging_up_is_made(rooms):
    code = rooms.create("device", TWO_PEOPLE)

    async def move_and_leave():
        with rooms.visit(code, listener := Listener()) as room:
            rooms.clerk.post(room, listener, FIRST)
        assert stored_step(rooms, code) == 3

    asyncio.run(move_and_leave())


def test_an_idle_table_leaves_memory_and_comes_back_as_it_was(rooms):
    codes = [rooms.create("device", TWO_PEOPLE) for _ in range(JUST_LEFT + 1)]

    async def come_and_go():
        with rooms.visit(codes[0], before := Listener()) as first:
            first.request(before, FIRST)
        with rooms.visit(codes[0], Listener()) as soon:
            assert soon is first
        for code in codes[1:]:
            with rooms.visit(code, Listener()):
                pass
        with rooms.visit(codes[0], after := Listener()) as later:
            assert later is not first
        assert after.heard[-1]["table"] == before.heard[-1]["table"]

    asyncio.run(come_and_go())
