"""All of a device's games as one file. Loading one only ever adds to what is there."""

import secrets
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from silentsix.browser.store import HERE, Store, first_deal
from silentsix.host.interfaces import ListedGame, Player, Summary, summarize
from silentsix.host.storage import Storage, is_unfinished
from silentsix.rules import RecordError, SilentSixError, record
from silentsix.rules.json_text import parse_json
from silentsix.table import Effects, RefusalError, journal
from silentsix.table.journal import Entry, Snapshot
from silentsix.table.setup import ANIMALS, MASCOTS, OPPONENTS

FORMAT = "silentsix-games/1"
MOST_BYTES = 50_000_000

Time = Annotated[float, Meta(gt=0, le=1e11)]
Outcome = Literal["added", "known", "damaged"]
_DAMAGE = (msgspec.MsgspecError, SilentSixError, UnicodeError, OverflowError, RecursionError)


class Finished(Struct):
    time: Time
    players: list[Player]
    record: Any


class Unfinished(Struct):
    time: Time
    snapshot: Snapshot
    journal: list[Entry]


async def save(store: Store) -> bytes:
    await store.fetch_records()
    finished = [Finished(g.time, g.summary.players, each) for g, each in _stored_records(store)]
    unfinished = []
    for table in [*filter(is_unfinished, store.tables())]:
        await store.fetch_journal(table.listed.code)
        with suppress(RefusalError):
            entries = Storage(store).journal(table.listed.code)
            unfinished.append(Unfinished(table.listed.time, table.snapshot, entries))
    everything = {"format": FORMAT, "finished": finished, "unfinished": unfinished}
    return msgspec.json.format(msgspec.json.encode(everything), indent=0)


async def load(store: Store, data: bytes, in_use: Container[str]) -> Counter[Outcome]:
    """Returns how many games met each end."""
    finished, unfinished = _read(data)
    outcomes = Counter[Outcome]()
    await store.fetch_records()
    records = {_canonical(record_) for _, record_ in _stored_records(store)}
    for item in finished:
        try:
            outcomes[_add_finished(store, msgspec.convert(item, Finished), records)] += 1
        except _DAMAGE:
            outcomes["damaged"] += 1
    for item in unfinished:
        try:
            table = msgspec.convert(item, Unfinished)
            outcomes[await _add_unfinished(store, table, records, in_use)] += 1
        except _DAMAGE:
            outcomes["damaged"] += 1
    return outcomes


def _stored_records(store: Store) -> Iterator[tuple[ListedGame, object]]:
    for game in reversed(Storage(store, HERE).finished_games(HERE)):
        with suppress(msgspec.DecodeError, RefusalError):
            yield game, msgspec.json.decode(store.record(game.code, game.number) or "")


def _canonical(record_: object) -> bytes:
    return msgspec.json.encode(record_, order="sorted")


def _read(data: bytes) -> tuple[list[object], list[object]]:
    if len(data) > MOST_BYTES:
        raise _refusal("too_large", f"it is larger than {MOST_BYTES // 1_000_000} MB")
    try:
        found = parse_json(data, MOST_BYTES)
    except RecordError as error:
        raise _refusal("not_json" if data.strip() else "empty", str(error)) from None
    match found:
        case {"format": name, "finished": [*finished], "unfinished": [*rest]} if name == FORMAT:
            return finished, rest
        case {"format": str(name)} if name != FORMAT and name.startswith("silentsix-games/"):
            raise _refusal("newer", "it is from a newer Silent Six")
        case {"rounds": _}:
            raise _refusal("one_game", "it is the record of one game")
    raise _refusal("not_a_record", f'it lacks "format": "{FORMAT}", "finished" or "unfinished"')


def _refusal(kind: str, why: str) -> RefusalError:
    return RefusalError("bad_record", why, {"kind": kind, "round": None, "move": None})


def _add_finished(store: Store, item: Finished, records: set[bytes]) -> Outcome:
    if (text := _canonical(item.record)) in records:
        return "known"
    game = record.loads(text)
    _check(game.is_over and len(item.players) == len(game.players), item.players)
    # Another release may have written the same game in other words.
    if (text := _canonical(msgspec.json.decode(record.dumps(game)))) in records:
        return "known"
    summary = Summary(item.players, game.rules.target, game.winners)
    with store.transaction():
        store.write_game(_new_code(), 1, summary, record.dumps(game), item.time)
    records.add(text)
    return "added"


async def _add_unfinished(
    store: Store, item: Unfinished, records: set[bytes], in_use: Container[str]
) -> Outcome:
    """A game that is here already gives way only to one that carries on from it."""
    state, setup = journal.restore("", item.snapshot, item.journal), item.snapshot.setup
    if state.game is None or state.game.is_over or setup.lesson or HERE not in setup.members:
        raise SilentSixError("that is no game to finish")
    is_played = all(seat.bot in OPPONENTS or (seat.owner and not seat.bot) for seat in setup.seats)
    _check(is_played, summarize(setup).players)
    deal = first_deal(state.game)
    if any(deal.encode() in text for text in records):
        return "known"
    codes = (table.listed.code for table in store.tables())
    code = next((code for code in codes if store.deal(code) == deal), None)
    if code:
        await store.fetch_journal(code)
        here = Storage(store).journal(code)
        if code in in_use or len(here) >= len(item.journal) or here != item.journal[: len(here)]:
            return "known"
    state.code = code or _new_code()
    with store.transaction():
        store.write(state, Effects(item.snapshot, entries=item.journal), item.time)
    return "added"


def _check(is_whole: bool, players: list[Player]) -> None:
    if not is_whole or any(p.animal not in (*ANIMALS, *MASCOTS.values()) for p in players):
        raise SilentSixError("that is no game of ours")


def _new_code() -> str:
    """Longer than any that a host makes, so no later table takes its place."""
    return secrets.token_hex(6).upper()
