"""The vector environment as Gymnasium sees it."""

from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from silentsix.bots.styles import KERNEL_BOTS, seating_of
from silentsix.envs import episode
from silentsix.envs.actions import ACTIONS, move_of
from silentsix.envs.observation import HIGH, LOW, SIZE, Observation
from silentsix.envs.vector.encoding import Flags, Sights, get_rewards, get_sights, put_actions
from silentsix.kernel.batch import aligned, blank, pack
from silentsix.kernel.block import SEATS, Block, Config, Episode, Pending, Seen, layout_of
from silentsix.kernel.episodes import CALLER, Setup, Tables, advance
from silentsix.kernel.lanes import WIDTH, Floats, Ints, Words
from silentsix.rules import NotationError, Rules, SetupError
from silentsix.rules.errors import quote

with episode.needs_extra("gymnasium"):
    from gymnasium import spaces, vector

SELF = "self"
MOST_GAMES = 1_000_000

Info = dict[str, Any]
Mode = vector.AutoresetMode


class SilentSixVectorEnv(vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """A step is one choice in each game, and all that follows up to the caller's next.

    An illegal action forfeits its game. The kernel always deals anew at once: in the other modes
    of autoreset the new game waits, and the end of the old one is shown in its place.
    """

    metadata = {"autoreset_mode": Mode.SAME_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        opponents: str | Sequence[str],
        rules: Rules | None,
        autoreset_mode: Mode | str = Mode.SAME_STEP,
    ) -> None:
        try:
            self.autoreset_mode = Mode(autoreset_mode)
        except ValueError:
            wanted = "one of gymnasium.vector.AutoresetMode"
            raise SetupError(
                f"autoreset_mode must be {wanted}, not {quote(autoreset_mode)}"
            ) from None
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        if not isinstance(num_envs, SupportsIndex) or not 1 <= num_envs <= MOST_GAMES:
            wanted = f"a whole number from 1 to {MOST_GAMES:,}"
            raise SetupError(f"num_envs must be {wanted}, not {quote(num_envs)}")
        self.num_envs = int(num_envs)
        self.single_observation_space = spaces.Box(LOW, HIGH)
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = vector.utils.batch_space(
            self.single_observation_space, self.num_envs
        )
        self.action_space = vector.utils.batch_space(self.single_action_space, self.num_envs)
        self._setup = _setup(opponents, episode.checked_rules(rules))
        blocks = -(-self.num_envs // WIDTH)
        by_game = [blank(record, blocks) for record in (Block, Episode, Seen, Seen)]
        self._tables = Tables._make([*by_game, blank(Pending, 1), blank(Block, 1)])
        self._games = np.arange(self.num_envs)
        self._waiting = self._games[:0]
        """The games that have ended, and whose next deal has not been shown."""
        self._is_dealt = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """With `options["reset_mask"]`, only those games begin anew."""
        begins = self._checked_mask((options or {}).get("reset_mask"))
        super().reset(seed=seed)
        episodes, fields = self._tables.episodes, layout_of(Episode)
        seeds = self.np_random.integers(2**63, size=(1, len(episodes), WIDTH))
        put_back = self._set_aside(self._games[~begins])
        pack(seeds, episodes, fields["seed"])
        pack(seeds % self._setup.config.players, episodes, fields["home"])
        advance(self._tables, self._setup, True)
        put_back()
        self._is_dealt, self._waiting = True, self._waiting[~begins[self._waiting]]
        observations, info = self._report()
        return observations, _marked(info, begins)

    def step(self, actions: ArrayLike) -> tuple[Observation, Floats, Flags, Flags, Info]:
        if not self._is_dealt:
            raise SetupError("no cards are dealt yet: call reset() first")
        if self._waiting.size and self.autoreset_mode is Mode.DISABLED:
            raise SetupError(f"game {self._waiting[0]} is over: reset it with a reset_mask first")
        tables, count = self._tables, self.num_envs
        is_illegal, has_ended = np.empty(count, np.bool_), np.empty(count, np.bool_)
        chosen = self._checked(actions)
        put_back = self._set_aside(self._waiting) if self._waiting.size else None
        put_actions(chosen, tables.episodes, tables.seen, is_illegal)
        advance(tables, self._setup, False)
        by_seat = np.zeros((count, self._setup.config.players))
        get_rewards(tables.episodes, is_illegal, by_seat, has_ended)
        if put_back:
            put_back()
            for outcome in (is_illegal, has_ended, by_seat):
                outcome[self._waiting] = 0

        ended = has_ended.nonzero()[0]
        last, rewards = self._sights(tables.last_seen, ended), np.zeros(count)
        rewards[ended] = by_seat[ended, last.seats]
        is_same_step = self.autoreset_mode is Mode.SAME_STEP
        self._waiting = ended[:0] if is_same_step else ended
        observations, info = self._report()
        outcomes = {"rewards": by_seat, "illegal_move": is_illegal}
        info = _marked(info | outcomes, self._games >= 0)
        if is_same_step:
            info |= _finals(last, ended, outcomes, has_ended.copy())
        return observations, rewards, has_ended, np.zeros(count, np.bool_), info

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _tables=Tables(*map(aligned, state["_tables"])))

    def _checked(self, actions: ArrayLike) -> Ints:
        numbers = np.asarray(actions)
        if numbers.shape != (self.num_envs,) or numbers.dtype.kind not in "iu":
            wanted = f"a whole number for each of the {self.num_envs} games"
            raise NotationError(
                f"actions must be {wanted}, not {numbers.dtype}{list(numbers.shape)}"
            )
        chosen = numbers.astype(np.int64)
        # Without its sign, a negative number is the largest.
        move_of(int(numbers[chosen.view(np.uint64).argmax()]), 0)
        return chosen

    def _checked_mask(self, mask: ArrayLike | None) -> Flags:
        flags = np.ones(self.num_envs, np.bool_) if mask is None else np.asarray(mask)
        if flags.shape != (self.num_envs,) or flags.dtype != np.bool_:
            wanted = f"true or false for each of the {self.num_envs} games"
            raise SetupError(f"reset_mask must be {wanted}, not {flags.dtype}{list(flags.shape)}")
        if not (self._is_dealt or flags.all()):
            raise SetupError("no cards are dealt yet: call reset() with no reset_mask first")
        return flags

    def _set_aside(self, games: Ints) -> Callable[[], None]:
        """The kernel moves every game. This gives a way to undo what it does next to these."""
        block, lane = np.divmod(games, WIDTH)
        kept = [(each, each[block, :, lane]) for each in self._tables[:4]]

        def put_back() -> None:
            for table, words in kept:
                table[block, :, lane] = words

        return put_back

    def _report(self) -> tuple[Observation, Info]:
        sights = self._sights(self._tables.seen, self._games)
        if self._waiting.size:
            last = self._sights(self._tables.last_seen, self._waiting)
            sights.observations[self._waiting] = last.observations
            sights.seats[self._waiting], sights.ruled_out[self._waiting] = (
                last.seats,
                last.ruled_out,
            )
            sights.masks[self._waiting] = 0
        observations, masks, seats, ruled_out = sights
        return observations, {"action_mask": masks, "seat": seats, "ruled_out": ruled_out}

    def _sights(self, seen: Words, games: Ints) -> Sights:
        """In new arrays, since a caller may keep them."""
        count = len(games)
        sights = Sights(
            observations=np.empty((count, SIZE), np.float32),
            masks=np.empty((count, len(ACTIONS)), np.int8),
            seats=np.empty(count, np.int64),
            ruled_out=np.empty((count, SEATS), np.int64),
        )
        get_sights(seen, games, self._setup, sights)
        return sights


def _marked(info: Info, games: Flags) -> Info:
    """Gymnasium says in `_key` which games have `key`."""
    return info | {"_" + key: games for key in info}


def _finals(last: Sights, ended: Ints, outcomes: Info, has_ended: Flags) -> Info:
    count = len(has_ended)
    observations = np.empty(count, object)
    observations[ended] = np.fromiter(last.observations, object, len(ended))
    seats, ruled_out = np.zeros(count, np.int64), np.zeros((count, SEATS), np.int64)
    seats[ended], ruled_out[ended] = last.seats, last.ruled_out
    masks = np.zeros((count, len(ACTIONS)), np.int8)
    info = {"action_mask": masks, "seat": seats, "ruled_out": ruled_out} | outcomes
    return _marked({"final_obs": observations, "final_info": _marked(info, has_ended)}, has_ended)


def _setup(opponents: str | Sequence[str], rules: Rules) -> Setup:
    names = [opponents] if isinstance(opponents, str) else opponents
    if not isinstance(names, Sequence) or not 1 <= len(names) < SEATS:
        raise SetupError(f"opponents must be a list of 1 to 3 names, not {quote(opponents)}")
    for name in names:
        if name not in (*KERNEL_BOTS, SELF):
            choices = ", ".join(KERNEL_BOTS)
            raise SetupError(f"the kernel cannot play {quote(name)}: use {choices} or {SELF}")
    seats = [SELF, *names]
    styles, policies = seating_of(seats)
    styles = np.where([name == SELF for name in seats], CALLER, styles.ravel())
    return Setup(Config.of(len(seats), rules), rules.target or 0, styles, policies)
