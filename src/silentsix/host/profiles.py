"""Each device's players. They are kept beside its tables, and never grow old with them."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from silentsix.host.interfaces import Store
from silentsix.host.profile import Choices, Id, Profile
from silentsix.limits import Limits
from silentsix.table import Effects, RefusalError
from silentsix.table.refusal import require
from silentsix.table.setup import Device, Setup, clean_name


class Profiles:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, device: Device) -> list[Profile]:
        return self.read(device)[0]

    def read(self, device: Device) -> tuple[list[Profile], int]:
        """With how many are damaged, which are left as they are."""
        profiles, rows = [], self._store.profiles(device)
        for text in rows.values():
            try:
                profiles.append(msgspec.json.decode(text, type=Profile))
            except (msgspec.DecodeError, UnicodeError, TypeError):
                continue
        return sorted(profiles, key=lambda each: each.number), len(rows) - len(profiles)

    def edit(self, device: Device, id_: str, changes: dict[str, Any], limits: Limits) -> None:
        """Only what is named changes, so that two tabs do not undo each other. With `new`, adds."""
        profiles, is_new = self.of(device), changes.pop("new", False)
        known = next((each for each in profiles if each.id == id_), None)
        if known is None:
            require(is_new and id_ not in self._store.profiles(device), "no_such_player")
            require(len(profiles) < limits.players, "too_many_players")
        elif is_new:
            return
        try:
            before = msgspec.to_builtins(known.choices) if known else {}
            settings = {**before.get("settings", {}), **changes.get("settings", {})}
            choices = msgspec.convert({**before, **changes, "settings": settings}, Choices)
            profile = known or Profile(msgspec.convert(id_, Id), _next_number(profiles), choices)
        except (msgspec.ValidationError, TypeError) as error:
            raise RefusalError("malformed", f"that is no player: {str(error)[:200]}") from None
        require(len(choices.name) <= limits.name_length, "name_too_long")
        choices = replace(choices, name=clean_name(choices.name))
        with self._store.transaction():
            self._write(device, replace(profile, choices=choices))

    def remove(self, device: Device, id_: str) -> None:
        require(id_ in self._store.profiles(device), "no_such_player")
        with self._store.transaction():
            self._store.write_profile(device, id_, None)

    def award(self, setup: Setup, effects: Effects) -> None:
        """Inside the transaction of the move that earned it."""
        for award in effects.awards:
            seat = setup.seats[award.seat]
            assert seat.owner is not None
            for profile in self.of(seat.owner):
                if profile.is_called(seat.profile) and (now := profile.after(award)) != profile:
                    self._write(seat.owner, now)
                    fresh = now.stickers[len(profile.stickers) :]
                    effects.earned += [(award.seat, name) for name in fresh]

    def merge(self, device: Device, found: Iterable[object], limits: Limits) -> Counter[str]:
        """A file's players. One is known by its id, or else by its animal and name."""
        outcomes, theirs = Counter[str](), []
        for item in found:
            try:
                profile = msgspec.convert(item, Profile)
                name = clean_name(profile.choices.name[: limits.name_length])
                theirs.append(replace(profile, choices=replace(profile.choices, name=name)))
            except (msgspec.ValidationError, UnicodeError):
                outcomes["damaged"] += 1
        here = self.of(device)
        # Two foxes with no name in one file are two children.
        spare = {each.id for each in here if not any(_is_same(each, other) for other in theirs)}
        for other in theirs:
            same = [each for each in here if _is_same(each, other)]
            same += [each for each in here if each.id in spare and _looks(each) == _looks(other)]
            if same:
                outcomes.update([] if _is_same(same[0], other) else ["same_looks"])
                spare.discard(same[0].id)
                here[here.index(same[0])] = profile = same[0].merged(other)
            elif len(here) < limits.players:
                here.append(profile := replace(other, number=_next_number(here)))
                outcomes["players"] += 1
            else:
                outcomes["no_room"] += 1
                continue
            with self._store.transaction():
                self._write(device, profile)
        return outcomes

    def _write(self, device: Device, profile: Profile) -> None:
        self._store.write_profile(device, profile.id, msgspec.json.encode(profile).decode())


def _next_number(profiles: list[Profile]) -> int:
    return max((each.number for each in profiles), default=0) + 1


def _is_same(one: Profile, other: Profile) -> bool:
    return any(map(one.is_called, (other.id, *other.aliases)))


def _looks(profile: Profile) -> tuple[str, str]:
    return profile.choices.animal, profile.choices.name.casefold()
