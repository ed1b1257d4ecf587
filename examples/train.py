"""Trains the net of the `trained` bot on the vector environment, on one CPU core.

Copy this file anywhere. It needs Silent Six with its `gymnasium` extra, and PyTorch:

    python train.py
    silentsix arena train.py:Agent clever

The net rates the position that a play leaves, as a chance of winning the round or the match, and
the bot takes the play that rates best. It learns by TD(λ), against itself and against `random`.
`clever` takes no part, so it stays a fair test.
"""

import argparse
import inspect
import time
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
import torch
from numba.extending import intrinsic, overload_method, register_jitable
from numpy.typing import NDArray
from torch import nn

from silentsix import Play, Rules
from silentsix.bots.trained import TrainedBot, features, net, read_layers
from silentsix.bots.trained.features import CARDS, PLACES, Position
from silentsix.envs import ACTIONS, LAYOUT, move_of, vector_env
from silentsix.kernel.masks import SUIT_SIZE, face_of

WEIGHTS = Path("weights.bin")
WIDTHS = (features.SIZE, 192, 48, 1)

TABLES = [
    (768, ["random"], Rules()),
    (896, ["self"], Rules()),
    (64, ["random"], Rules(hand_size=4, race=False)),
    (128, ["self"], Rules(draw_one=True)),
    (64, ["random"], Rules(draw_one=True, hand_size=4)),
    (128, ["self", "self"], Rules()),
    (128, ["random", "random"], Rules()),
    (64, ["self", "random"], Rules(draw_one=True, hand_size=7)),
    (256, ["self", "self", "self"], Rules()),
    (768, ["random", "random", "random"], Rules()),
    (64, ["random", "self", "random"], Rules(hand_size=8, race=False)),
    (64, ["self", "random", "self"], Rules(draw_one=True, hand_size=4)),
    (1024, ["self"], Rules(target=100)),
    (128, ["self"], Rules(target=40, draw_one=True)),
    (128, ["random"], Rules(target=100)),
    (128, ["self", "self"], Rules(target=200)),
    (256, ["self", "random", "self"], Rules(target=100)),
]
"""How many games are played at once, against whom, and under which rules."""

LAPS = 500
STEPS_A_LAP = 32
BATCH = 4096
LAMBDA = 0.7
EXPLORATION = 0.03
"""The noise on each play's log odds."""
ROWS_STEP = 64
"""PyTorch compiles anew for each shape that it meets, so options are padded to a few shapes."""

Array = NDArray[Any]

Agent = partial(TrainedBot, WEIGHTS)
"""The result, as a bot for any table."""


# From observations to the net's inputs. Numba compiles the code that the bot runs as plain Python.


@intrinsic
def count_bits(_typing: object, mask: numba.types.Integer) -> tuple[object, object]:
    return mask(mask), lambda _context, builder, _signature, values: builder.ctpop(*values)


overload_method(numba.types.Integer, "bit_count")(lambda mask: lambda mask: count_bits(mask))
for _, function in inspect.getmembers(features, inspect.isfunction):
    if function.__module__ == features.__name__:
        register_jitable(fastmath=True, error_model="numpy", forceinline=True, _nrt=False)(function)

AT = NamedTuple("Starts", [(name, int) for name in LAYOUT])(*(f.start for f in LAYOUT.values()))
PLAYS = [move for action in range(len(ACTIONS)) if isinstance(move := move_of(action, 0), Play)]
FACES = np.array([face_of(play.card, play.color) for play in PLAYS])
MOST_OPTIONS = 21
"""Eleven cards of a colour, six of a number or its pair, and a wild's four colours."""


@numba.njit
def mask_at(seen: Array, start: int, size: int) -> int:
    mask = 0
    for bit in range(size):
        mask |= (seen[start + bit] > 0) << bit
    return mask


@numba.njit
def position_of(seen: Array, ruled_out: Array) -> Position:
    def count(at: int) -> int:
        return round(seen[at] * 10)

    def points(at: int) -> int:
        return round(seen[at] * 100)

    sizes, scores = AT.hand_sizes, AT.scores
    return Position(
        players=mask_at(seen, AT.seated, PLACES).bit_count(),
        hand=mask_at(seen, AT.hand, CARDS),
        discards=mask_at(seen, AT.discards, CARDS),
        top_rank=mask_at(seen, AT.top_number, SUIT_SIZE),
        sizes=(count(AT.draw_pile_size), count(sizes + 1), count(sizes + 2), count(sizes + 3)),
        ruled_out=(ruled_out[0], ruled_out[1], ruled_out[2], ruled_out[3]),
        rebuilds=count(AT.rebuilds),
        draw_one=seen[AT.rules] > 0,
        race=seen[AT.rules + 2] > 0,
        target=points(AT.target),
        scores=(points(scores), points(scores + 1), points(scores + 2), points(scores + 3)),
    )


@numba.njit(fastmath=True, error_model="numpy")
def list_options(seen: Array, masks: Array, ruled_out: Array, inputs: Array) -> tuple[Array, Array]:
    """Fills a row of `inputs` an option. Returns their actions, and where each game's rows end."""
    actions, ends = np.empty(len(inputs), np.int64), np.empty(len(masks), np.int64)
    odds, row = np.empty(PLACES * CARDS, np.float32), 0
    for game in range(len(masks)):
        position, listed = position_of(seen[game], ruled_out[game]), 0
        odds[:] = 0
        features.locate(position, odds)
        for action, face in enumerate(FACES):
            # Wilds are all alike, so each colour is listed once.
            if masks[game, action] and not listed >> face & 1:
                listed |= 1 << face
                inputs[row], actions[row] = 0, action
                features.describe(position, odds, face, inputs[row])
                row += 1
        ends[game] = row
    return actions[:row], ends


# The net.


class Model(nn.Module):
    def __init__(self, widths: tuple[int, ...] = WIDTHS) -> None:
        super().__init__()
        self.layers = nn.ModuleList(map(nn.Linear, widths, widths[1:]))
        self.bfloat16 = False

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        """Log odds. Options differ by little, so the last layer always has full precision."""
        *hidden, last = self.layers
        with torch.autocast("cpu", enabled=self.bfloat16):
            for layer in hidden:
                values = layer(values).relu_()
        return last(values.float()).squeeze(1)

    def save(self, path: Path) -> None:
        units = (map(net.Unit, layer.weight.tolist(), layer.bias.tolist()) for layer in self.layers)
        path.write_bytes(net.dumps(list(map(list, units))))

    @classmethod
    def load(cls, path: Path) -> "Model":
        stored = read_layers(path)
        model = cls((features.SIZE, *map(len, stored)))
        for layer, units in zip(model.layers, stored, strict=True):
            layer.weight.data, layer.bias.data = map(torch.tensor, zip(*units, strict=True))
        return model


# Playing.


@numba.njit
def best_rows(ratings: Array, ends: Array) -> Array:
    rows, start = np.empty_like(ends), 0
    for game, end in enumerate(ends):
        rows[game], start = start + ratings[start:end].argmax(), end
    return rows


@numba.njit
def targets_of(seats: Array, taken: Array, best: Array, ended: Array, shares: Array) -> Array:
    """λ-returns by step and game, less what exploring cost. NaN until a seat chooses again."""
    targets = np.empty_like(taken)
    for game in range(taken.shape[1]):
        ahead = np.full(shares.shape[2], np.nan)
        for step in range(len(taken) - 1, -1, -1):
            if ended[step, game]:
                ahead[:] = shares[step, game]
            seat = seats[step, game]
            target = targets[step, game] = ahead[seat]
            surprise = 0 if np.isnan(target) else target - taken[step, game]
            ahead[seat] = best[step, game] + LAMBDA * surprise
    return targets


class Table:
    def __init__(self, games: int, opponents: list[str], rules: Rules, seed: int) -> None:
        self.env, self.players = vector_env(games, opponents, rules), len(opponents) + 1
        self.seen, self.info = self.env.reset(seed=seed)
        self.rng = np.random.default_rng(seed)
        self.inputs = np.zeros((games * MOST_OPTIONS, features.SIZE), np.float32)
        self.wins = self.games = 0

    @torch.no_grad()
    def play(self, model: Model, made: Array) -> Array:
        """Puts each play's inputs in `made`, and returns what the net should have said of them."""
        steps = []
        for step in range(len(made)):
            seats, masks, ruled_out = (self.info[k] for k in ("seat", "action_mask", "ruled_out"))
            actions, ends = list_options(self.seen, masks, ruled_out, self.inputs)
            rows = len(actions) + -len(actions) % ROWS_STEP
            log_odds = model(torch.from_numpy(self.inputs[:rows]))
            ratings, chances = log_odds.numpy(), log_odds.sigmoid().numpy()
            noise = EXPLORATION * self.rng.standard_normal(len(ratings), np.float32)
            taken, best = best_rows(ratings + noise, ends), best_rows(ratings, ends)
            self.seen, _, ended, _, self.info = self.env.step(actions[taken])
            shares = (self.info["rewards"] * (self.players - 1) + 1) / self.players
            self.wins += shares[ended, seats[ended]].sum()
            self.games += ended.sum()
            self.inputs.take(taken, 0, made[step], "clip")
            steps.append((seats, chances[taken], chances[best], ended, shares))
        return targets_of(*map(np.array, zip(*steps, strict=True)))


# Learning.


def train(model: Model, laps: int, seed: int) -> None:
    tables = [Table(*table, seed * len(TABLES) + i) for i, table in enumerate(TABLES)]
    *hidden, last = model.layers
    optimizers = (
        torch.optim.Muon([layer.weight for layer in hidden], 5e-3, weight_decay=0.01),
        torch.optim.AdamW([last.weight, *(layer.bias for layer in model.layers)], 2e-3, fused=True),
    )
    schedules = [torch.optim.lr_scheduler.LinearLR(each, 1, 0, laps) for each in optimizers]
    sizes = [table.env.num_envs for table in tables]
    made = torch.empty(STEPS_A_LAP, sum(sizes), features.SIZE)
    for lap in range(1, laps + 1):
        parts = zip(tables, made.split(sizes, 1), strict=True)
        by_table = [table.play(model, part.numpy()) for table, part in parts]
        inputs, targets = made.flatten(0, 1), torch.from_numpy(np.hstack(by_table).ravel())
        known = targets.isfinite().nonzero().squeeze(1)
        shuffled = known[torch.randperm(len(known))]
        for rows in shuffled[len(known) % BATCH :].split(BATCH):
            log_odds = model(inputs.index_select(0, rows))
            model.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(log_odds, targets[rows]).backward()
            for optimizer in optimizers:
                optimizer.step()
        for schedule in schedules:
            schedule.step()
        if lap % 25 == 0 or lap == laps:
            model.save(WEIGHTS)
            first, minutes = tables[0], time.process_time() / 60
            won = f"{first.wins / first.games:.1%} won at the first table"
            print(f"Lap {lap} of {laps}, {minutes:.1f} processor minutes: {won}", flush=True)
            first.wins = first.games = 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--laps", type=int, default=LAPS, help="each is about 150,000 choices")
    parser.add_argument("--start", type=Path, help="go on from this weights file")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bfloat16", action="store_true", help="quicker, if the CPU has it")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    model = Model.load(options.start) if options.start else Model()
    model.bfloat16 = options.bfloat16
    train(model, options.laps, options.seed)
    print(f"Saved {WEIGHTS}")


if __name__ == "__main__":
    main()
