"""A table as it is stored: a snapshot, rewritten rarely, and one journal entry a deal or move."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from silentsix.rules import GameState, SetupError, Talk, parse_move
from silentsix.rules.cards import parse_cards
from silentsix.rules.events import Event, SilenceBegan
from silentsix.rules.moves import Move
from silentsix.table.setup import Device, Setup
from silentsix.table.state import State

# A client resends only what is unanswered, which is a handful of commands at most.
REMEMBERED_COMMANDS = 32

Standing = tuple[int, tuple[int, ...], tuple[int, ...]]


class Snapshot(Struct, frozen=True):
    setup: Setup
    recent: Mapping[Device, tuple[str, ...]]


class Entry(Struct, frozen=True, omit_defaults=True):
    deck: str | None = None
    move: str | None = None
    reshuffle: str | None = None
    command: tuple[Device, str] | None = None
    """Who asked for it, so that a command resent after a restart is not done twice."""
    standing: Standing | None = None
    """The round, hand sizes and scores afterwards, so that listing a game need not replay it."""


def standing(game: GameState) -> Standing:
    return game.round_number, tuple(map(len, game.round.hands)), game.scores


def note_deal(state: State, game: GameState) -> None:
    state.game = game
    state.entries += 1
    state.step += 1


def note_move(state: State, move: Move, game: GameState, events: Iterable[Event]) -> None:
    state.game = game
    state.entries += 1
    if not isinstance(move, Talk):
        state.step += 1
    if SilenceBegan in map(type, events):
        state.silent_since_step = state.step


def note_command(state: State, device: Device, command_id: str) -> None:
    ids = (*state.recent.get(device, ()), command_id)[-REMEMBERED_COMMANDS:]
    state.recent = {**state.recent, device: ids}


def restore(code: str, snapshot: Snapshot, entries: Iterable[Entry]) -> State:
    """Replay a stored table. Raises `SilentSixError` if the entries do not make a game."""
    state = State(code, snapshot.setup, step=snapshot.setup.steps_before)
    for entry in entries:
        _replay(state, entry)
        if entry.command:
            note_command(state, *entry.command)
    # Either list may hold the newest ids, so both are kept.
    state.recent = {
        device: tuple(dict.fromkeys(snapshot.recent.get(device, ()) + state.recent.get(device, ())))
        for device in state.setup.members
    }
    return state


def _replay(state: State, entry: Entry) -> None:
    game, setup = state.game, state.setup
    if entry.deck is not None:
        deck = parse_cards(entry.deck)
        names = [seat.label for seat in setup.seats]
        rules = setup.settings.rules
        note_deal(state, game.next_round(deck) if game else GameState.start(names, deck, rules))
    elif game is None:
        raise SetupError("a move comes before the deal")
    else:
        move = parse_move(entry.move or "")
        note_move(state, move, *game.apply(move, lambda _: parse_cards(entry.reshuffle or "")))
