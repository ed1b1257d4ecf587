"""A key for each person in a race, timed from when the prompt reached the screen."""

from collections.abc import Iterator

from rich.text import Text

from silentsix.table import commands as c
from silentsix.table.updates import RaceView
from silentsix.table.views import race_view
from silentsix.terminal.client import Client

# Far apart, so that hands do not collide.
SHARED_KEYS = "alcm"
ECHO_SECONDS = 1.0
"""People hammer on after the race is decided, and that is not typing."""
TYPING_SECONDS = 1.0
"""An early press this soon after some other key is typing, and no false start."""


class Buzzers:
    def __init__(self, client: Client) -> None:
        self._client = client
        keys = " " if len(client.people) == 1 else SHARED_KEYS
        self._seats = dict(zip(keys, client.people, strict=False))
        self._shown: tuple[int | None, float] | None = None
        self._raced_at = -ECHO_SECONDS
        self._typed_at = -TYPING_SECONDS

    @property
    def race(self) -> RaceView | None:
        return race_view(self._client.table.state)

    def lines(self) -> Iterator[Text]:
        race = self.race
        assert race is not None
        for key, seat in self._seats.items():
            done = (
                "called!" if seat in race.called else "too soon!" if seat in race.too_soon else ""
            )
            wanted = f"press {key.upper().strip() or 'Space'} when you see NOW"
            yield Text.assemble(self._client.paint.name(seat), f": {done or wanted}")
        is_time = race.stage == "prompt"
        yield Text(" >>> NOW! Talkative 10! <<< ", "bold reverse") if is_time else Text("Wait...")

    def drawn(self, now: float) -> None:
        """The screen has just been brought up to date."""
        if race := self.race:
            self._raced_at = now
            if race.stage == "prompt" and self._shown_at(race) is None:
                self._shown = (race.id, now)

    def takes(self, key: str, now: float) -> bool:
        """Whether the key press belongs to a race."""
        race, seat = self.race, self._seats.get(key.lower())
        if seat is None:
            self._typed_at = now
            return race is not None
        if race is None:
            return now < self._raced_at + ECHO_SECONDS
        shown_at = self._shown_at(race)
        if shown_at is not None and shown_at <= now:
            self._call(race, seat, round((now - shown_at) * 1000))
        elif now >= self._typed_at + TYPING_SECONDS:
            self._call(race, seat, None)
        self._raced_at = now
        return True

    def deadline(self) -> float | None:
        """When those who have not pressed are out of time."""
        race = self.race
        if race is None or (shown_at := self._shown_at(race)) is None:
            return None
        return shown_at + race.limit_ms / 1000

    def wake(self, now: float) -> None:
        race, deadline = self.race, self.deadline()
        if race and deadline is not None and deadline <= now:
            for seat in self._seats.values():
                self._call(race, seat, race.limit_ms)

    def _shown_at(self, race: RaceView) -> float | None:
        return self._shown[1] if self._shown and self._shown[0] == race.id else None

    def _call(self, race: RaceView, seat: int, reaction_ms: int | None) -> None:
        self._client.send(c.Call, race=race.id, seat=seat, reaction_ms=reaction_ms)
