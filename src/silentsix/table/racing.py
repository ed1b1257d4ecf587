"""A fair Talkative 10.

Everyone gets a warning, and after a random wait, the prompt. Each device times its own player
from the moment that it showed the prompt, so lag does not count; the table believes that time
within `MAX_LAG_MS` of what it saw itself. A device reports even a player who never taps, so
hearing nothing means a lost connection, and the race is run again.
"""

from msgspec.structs import replace

from silentsix.rules import Last, Phase
from silentsix.table import commands as c
from silentsix.table.change import Change
from silentsix.table.events import RaceDecided, RaceTime
from silentsix.table.setup import Device
from silentsix.table.state import Race, State

WARNING_SECONDS = (1.8, 3.0)
FALSE_START_SECONDS = 1.0
"""A tap this close to the prompt is a false start. An earlier one is only excitement."""
QUICKEST_HUMAN_MS = 100
MAX_LAG_MS = 1000
LIMIT_MS = 6000
GIVE_UP_SECONDS = (LIMIT_MS + MAX_LAG_MS) / 1000 + 1

BOT_REACTION_MS = {
    "gentle": (2400, 4200),
    "random": (900, 2000),
    "clever": (650, 1400),
    "expert": (450, 1000),
}
_OUTCOMES = ("called", "too_soon", "no_call")


def missing_seats(state: State) -> list[int]:
    seats, ready = enumerate(state.setup.seats), state.present - state.unheard
    return [number for number, seat in seats if seat.player and seat.player not in ready]


def reconcile(change: Change) -> None:
    """Call off a race that is no longer fair, and start one as soon as everybody is there."""
    state = change.state
    if state.game is None or state.game.round.phase is not Phase.RACE or not state.is_running:
        state.race = None
        return
    racers = tuple(seat.player for seat in state.setup.seats)
    missing, race = missing_seats(state), state.race
    if race and (race.racers != racers or any(seat not in race.times for seat in missing)):
        state.race = None
    if state.race is None and not missing:
        state.race = _new_race(change, racers)


def rejoined(change: Change, device: Device) -> None:
    """A new connection in mid-race may have missed the prompt."""
    heard_from(change, device)
    race = change.state.race
    if race and race.prompted and device in _waited_for(race):
        change.state.race = None


def heard_from(change: Change, device: Device) -> None:
    if device in change.state.unheard:
        change.state.unheard -= {device}
        change.effects.tell_everyone = True


def call(change: Change, command: c.Call) -> None:
    change.require_seat(command.seat)
    race = change.state.race
    is_over = race is None or race.id != command.race or command.seat in race.times
    if race is None or is_over or change.now < race.prompt_at - FALSE_START_SECONDS:
        return change.ignore()
    time = _time(change, race, command)
    if change.setup.is_practice:
        return _lesson_call(change, race, time)
    return _finish(change, race, time)


def deadline(state: State) -> float | None:
    race = state.race
    if race is None:
        return None
    if not race.prompted:
        return race.prompt_at
    calls = [ms / 1000 for seat, ms in race.bot_ms.items() if seat not in race.times]
    return race.prompt_at + min(calls, default=GIVE_UP_SECONDS)


def wake(change: Change) -> None:
    race = change.state.race
    assert race is not None
    if not race.prompted:
        change.state.race = replace(race, prompted=True, prompt_at=change.now)
    elif bots := [(ms, seat) for seat, ms in race.bot_ms.items() if seat not in race.times]:
        ms, seat = min(bots)
        _finish(change, race, RaceTime(seat, "called", ms, change.seat(seat).head_start_ms))
    else:
        change.state.unheard |= _waited_for(race)
        change.state.race = None


def _waited_for(race: Race) -> set[Device]:
    return {racer for seat, racer in enumerate(race.racers) if racer and seat not in race.times}


def _new_race(change: Change, racers: tuple[Device | None, ...]) -> Race:
    rng = change.dealer.rng
    bot_ms = {
        number: rng.randint(*BOT_REACTION_MS[seat.manners])
        for number, seat in enumerate(change.setup.seats)
        if seat.bot and not change.setup.is_practice
    }
    prompt_at = change.now + rng.uniform(*WARNING_SECONDS)
    return Race(rng.getrandbits(31), prompt_at, racers, bot_ms)


def _time(change: Change, race: Race, command: c.Call) -> RaceTime:
    claimed = command.reaction_ms
    if claimed is None or not race.prompted or claimed < QUICKEST_HUMAN_MS:
        return RaceTime(command.seat, "too_soon")
    seen = round((change.now - race.prompt_at) * 1000)
    ms = min(max(claimed, seen - MAX_LAG_MS), seen)
    if ms < QUICKEST_HUMAN_MS:
        return RaceTime(command.seat, "too_soon")
    if max(ms, claimed) >= LIMIT_MS:
        return RaceTime(command.seat, "no_call")
    return RaceTime(command.seat, "called", ms, change.seat(command.seat).head_start_ms)


def _finish(change: Change, race: Race, *times: RaceTime) -> None:
    race = replace(race, times={**race.times, **{time.seat: time for time in times}})
    change.state.race = race
    if len(race.times) < len(race.racers):
        return
    drawn_by_lot = change.dealer.rng.sample(list(race.times.values()), len(race.times))
    ranking = tuple(sorted(drawn_by_lot, key=_rank))
    change.announce(RaceDecided(ranking, by_lot=_rank(ranking[-1]) == _rank(ranking[-2])))
    change.move(Last(ranking[-1].seat))


def _rank(time: RaceTime) -> tuple[int, int]:
    return _OUTCOMES.index(time.outcome), (time.ms or 0) - time.head_start_ms


def _lesson_call(change: Change, race: Race, time: RaceTime) -> None:
    """The coach lets the learner win, and the learner has as many tries as they need."""
    if time.ms is None:
        change.state.race = None
    else:
        _finish(change, race, time, RaceTime(1, "called", time.ms + 500))
