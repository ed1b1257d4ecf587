"""Who is at a table, as updates tell it. It changes far less often than the cards do."""

from msgspec import Raw
from msgspec.json import encode

from silentsix.table import updates as u
from silentsix.table.setup import Device, handle_of
from silentsix.table.state import State


class Company:
    def __init__(self, state: State) -> None:
        setup = state.setup
        self._made_from = (setup, state.present, state.guests)
        self.seats = Raw(encode(_seat_views(state)))
        self.settings = Raw(encode(setup.settings))
        self.seats_of = {device: setup.seats_of(device) for device in setup.members}
        """For every device that may see the table."""
        others = sorted(state.present - {setup.host})
        self.visitors = Raw(encode([_visitor(state, device) for device in others]))

    def is_true_of(self, state: State) -> bool:
        setup, present, guests = self._made_from
        return setup is state.setup and present is state.present and guests is state.guests


def _seat_views(state: State) -> list[u.SeatView]:
    return [
        u.SeatView(
            animal=seat.animal,
            name=seat.name,
            bot=seat.bot,
            person=seat.owner is not None,
            present=seat.owner is None or seat.owner in state.present,
            host=seat.owner == state.setup.host,
            head_start_ms=seat.head_start_ms,
        )
        for seat in state.setup.seats
    ]


def _visitor(state: State, device: Device) -> u.Visitor:
    setup, guest = state.setup, state.guests.get(device)
    visitor = u.Visitor(handle_of(device), "in", setup.seats_of(device), None, "")
    if device not in setup.members:
        visitor.status = "turned_away" if device in setup.turned_away else "waiting"
    if guest:
        visitor.animal, visitor.name = guest.animal, guest.name
    return visitor
