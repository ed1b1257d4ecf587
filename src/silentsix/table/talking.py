"""People's talk: picture phrases, owning up, and talk that a player or a microphone heard."""

from msgspec.structs import replace

from silentsix.rules import Talk
from silentsix.table import commands as c
from silentsix.table.change import Change
from silentsix.table.events import ReportLapsed, Said, SomebodyTalked
from silentsix.table.refusal import RefusalError, require
from silentsix.table.state import OpenReport, State

DOUBLE_TAP_SECONDS = 1.0
IN_FLIGHT_SECONDS = 5.0
"""How long into a silence a phrase sent before it is still shown."""
ONE_SLIP_SECONDS = 8.0
"""For this long after a penalty, a confession or a report is about the slip that was paid for."""
REPORT_SECONDS = 20.0
REPORTER_REST_SECONDS = 30.0
OUTBURST_SECONDS = 3.0
"""What a microphone hears this soon after other talk is the same outburst."""

_NOBODY = -1


def say(change: Change, command: c.Say) -> None:
    seat, state = command.seat, change.state
    change.require_seat(seat)
    require(not change.setup.paused, "paused")
    unaware = state.is_silent and command.step < state.silent_since_step
    too_late = unaware and not _is_cooling(change, "silence", _NOBODY)
    if too_late or _is_cooling(change, "say", seat):
        return change.ignore()
    _cool(change, "say", seat, DOUBLE_TAP_SECONDS)
    change.announce(Said(seat, command.phrase))
    if state.is_silent and not unaware:
        require(not change.setup.is_practice, "hush")
        charge(change, seat)
    return None


def oops(change: Change, command: c.Oops) -> None:
    seat = command.seat
    change.require_seat(seat)
    _require_silence(change)
    require(not _is_cooling(change, "paid", seat), "already_paid")
    charge(change, seat)


def report(change: Change, command: c.Report) -> None:
    seat, by = command.seat, command.by
    change.require_seat(by)
    require(seat != by and change.seat(seat).player, "not_a_person")
    _require_silence(change)
    require(not _is_cooling(change, "paid", seat), "already_paid")
    known = change.state.reports.get(seat) or OpenReport((), change.now + REPORT_SECONDS)
    if by in known.by:
        return change.ignore()
    require(not _is_cooling(change, "report", by, seat), "too_soon")
    _cool(change, "report", by, REPORTER_REST_SECONDS, seat)
    # Whoever joins a denied report is only a voice: the host has already been asked to rule.
    joined = known if known.denied else replace(known, by=(*known.by, by))
    change.state.reports = {**change.state.reports, seat: joined}
    return None


def deny(change: Change, command: c.Deny) -> None:
    seat = command.seat
    change.require_seat(seat)
    known = _report(change, seat)
    require(known.unanswered or not known.denied, "no_report")
    require(not change.setup.paused, "paused")
    _open(change, seat, replace(known, denied=True, unanswered=False))


def rule(change: Change, command: c.Rule) -> None:
    change.require_host()
    require(_report(change, command.seat).denied, "no_report")
    require(not change.setup.paused, "paused")
    if command.talked:
        charge(change, command.seat)
    else:
        _lapse(change, command.seat)


def heard(change: Change, command: c.Heard) -> None:
    """Nobody tapped to send this, so if it comes too late it is dropped, and not refused."""
    seat, state = command.seat, change.state
    require(change.setup.seats_of(change.sender), "players_only")
    if seat is not None:
        change.require_seat(seat)
    if not state.is_silent or change.setup.paused or command.step < state.silent_since_step:
        change.ignore()
    elif seat is None:
        _overhear(change)
    elif _is_cooling(change, "outburst", seat):
        change.ignore()
    else:
        charge(change, seat)


def excuse(change: Change, command: c.Excuse) -> None:
    """One device's narrator, or its player naming a colour, reaches every phone in the room."""
    known = change.state.cooldowns.get(("excused", _NOBODY, _NOBODY), change.now)
    _cool(change, "excused", _NOBODY, max(command.ms / 1000, known - change.now))
    change.ignore()


def _overhear(change: Change) -> None:
    if _is_cooling(change, "excused", _NOBODY):
        return change.ignore()
    is_known = _is_cooling(change, "outburst", _NOBODY) or change.state.reports
    _cool(change, "outburst", _NOBODY, OUTBURST_SECONDS)
    if is_known:
        return change.ignore()
    _forget_slips(change)
    return change.announce(SomebodyTalked())


def _forget_slips(change: Change) -> None:
    """What comes now is about new talk, so anybody may own up to it or be asked."""
    cooldowns = change.state.cooldowns.items()
    change.state.cooldowns = {k: time for k, time in cooldowns if k[0] not in ("paid", "report")}


def charge(change: Change, seat: int) -> None:
    require(len(change.game.round.moves) < change.limits.round_moves, "too_many_moves")
    change.move(Talk(seat))
    _cool(change, "paid", seat, ONE_SLIP_SECONDS)
    for talker in (seat, _NOBODY):
        _cool(change, "outburst", talker, OUTBURST_SECONDS)
    # Whoever heard right may report the next slip too.
    for reporter in range(len(change.setup.seats)):
        _cool(change, "report", reporter, 0, seat)
    _close(change, seat)


def reconcile(change: Change, before: State) -> None:
    state = change.state
    if state.is_silent and not before.is_silent:
        _forget_slips(change)
        _cool(change, "silence", _NOBODY, IN_FLIGHT_SECONDS)
    for seat, known in state.reports.items():
        if not state.is_silent or _is_word_against_word(state, seat, known):
            _lapse(change, seat)
        elif (state.setup.paused, state.setup.host) != (before.setup.paused, before.setup.host):
            _open(change, seat, known)


def deadline(state: State) -> float | None:
    times = [known.due for known in state.reports.values() if known.due is not None]
    return min(times) if times else None


def wake(change: Change) -> None:
    for seat, known in change.state.reports.items():
        if known.due is None or known.due > change.now:
            continue
        if known.denied:
            _lapse(change, seat)
        else:
            _open(change, seat, replace(known, denied=True, unanswered=True))


def _require_silence(change: Change) -> None:
    require(not change.setup.paused, "paused")
    require(change.state.is_silent, "not_silent")
    require(not change.setup.is_practice, "hush")


def _report(change: Change, seat: int) -> OpenReport:
    known = change.state.reports.get(seat)
    if known is None:
        raise RefusalError("no_report")
    return known


def _is_word_against_word(state: State, seat: int, known: OpenReport) -> bool:
    """A denial stands where the host, who would rule on it, is one of the two."""
    hosts = state.setup.seats_of(state.setup.host)
    return known.denied and not known.unanswered and not {seat, *known.by}.isdisjoint(hosts)


def _open(change: Change, seat: int, known: OpenReport) -> None:
    """Start its clock. A pause holds it, and a host cannot wait out a report of their own talk."""
    is_own = known.unanswered and change.seat(seat).owner == change.setup.host
    due = None if is_own or change.setup.paused else change.now + REPORT_SECONDS
    change.state.reports = {**change.state.reports, seat: replace(known, due=due)}


def _lapse(change: Change, seat: int) -> None:
    change.announce(ReportLapsed(seat))
    _close(change, seat)


def _close(change: Change, seat: int) -> None:
    change.state.reports = {s: known for s, known in change.state.reports.items() if s != seat}


def _cool(change: Change, what: str, seat: int, seconds: float, target: int = _NOBODY) -> None:
    change.state.cooldowns = {**change.state.cooldowns, (what, seat, target): change.now + seconds}


def _is_cooling(change: Change, what: str, seat: int, target: int = _NOBODY) -> bool:
    return change.now < change.state.cooldowns.get((what, seat, target), change.now)
