"""Trains an agent with MaskablePPO on the vector environment, then measures it in the arena.

Copy this file anywhere. It needs Silent Six with its `gymnasium` extra, and sb3-contrib:

    python train_ppo.py

The agent is saved in the working folder, where `train_ppo.py:TrainedBot` finds it. This is the
short way, with an off-the-shelf learner. `train.py` makes a far stronger agent.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from gymnasium.spaces import Box
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

from silentsix import DECK, Move, View
from silentsix.envs import LAYOUT, action_mask, move_of, observe, ruled_out, vector_env

MODEL = Path("silentsix_ppo.zip")
TABLES = 1024

Array = NDArray[Any]

torch.set_num_threads(1)


def inputs(observations: Array, ruled_out: Array) -> Array:
    """In place of `lacked`, the cards that cannot be in the draw pile or in the next hand."""
    cards = ruled_out[:, :2, None] >> np.arange(len(DECK)) & 1
    seen = np.delete(observations, LAYOUT["lacked"], axis=1)
    return np.hstack([seen, cards.reshape(len(seen), -1)], dtype=np.float32)


class TrainedBot:
    """The saved agent, as a bot that can sit at any table."""

    def __init__(self) -> None:
        self._model = MaskablePPO.load(MODEL, device="cpu")

    def choose(self, view: View, rng: Random) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        seen = inputs(observe(view)[None], ruled_out(view)[None])[0]
        action, _ = self._model.predict(seen, action_masks=action_mask(view), deterministic=True)
        return move_of(action, view.seat)


class Tables(VecEnv):
    """Stable-Baselines3 has its own kind of vector environment. This is ours, as one of those."""

    def __init__(self, opponent: str, seed: int) -> None:
        self._env, self._seed = vector_env(TABLES, [opponent]), seed
        space = Box(-np.inf, np.inf, self.reset().shape[1:])
        super().__init__(TABLES, space, self._env.single_action_space)

    def reset(self) -> Array:
        observations, self._info = self._env.reset(seed=self._seed)
        return inputs(observations, self._info["ruled_out"])

    def step_async(self, actions: Array) -> None:
        self._result = self._env.step(actions)

    def step_wait(self) -> tuple[Array, Array, Array, list[dict[str, Any]]]:
        observations, rewards, ended, _, self._info = self._result
        return inputs(observations, self._info["ruled_out"]), rewards, ended, [{}] * TABLES

    def env_method(self, name: str) -> Array:
        """MaskablePPO asks only for `action_masks`."""
        return self._info["action_mask"]

    def get_attr(self, name: str) -> list[None]:
        return [None] * TABLES

    close = set_attr = env_is_wrapped = None


def train(steps: int, opponent: str, seed: int) -> None:
    model = MaskablePPO(
        "MlpPolicy",
        Tables(opponent, seed),
        n_steps=32,
        batch_size=2048,
        n_epochs=2,
        learning_rate=lambda left: 3e-3 * left,
        gamma=1.0,
        gae_lambda=0.7,
        ent_coef=0.005,
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        seed=seed,
        device="cpu",
    )
    model.learn(steps).save(MODEL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=10_000_000, help="decisions to train on")
    parser.add_argument("--rounds", type=int, default=4000, help="rounds against each bot")
    parser.add_argument("--opponent", default="clever", help="the bot to train against")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    print(f"Training for {options.steps:,} steps...", flush=True)
    started = time.perf_counter()
    train(options.steps, options.opponent, options.seed)
    print(f"Saved {MODEL} after {time.perf_counter() - started:.0f} s", flush=True)
    arena = [sys.executable, "-m", "silentsix", "arena", f"{__file__}:TrainedBot"]
    settings = ["--rounds", str(options.rounds), "--seed", str(options.seed), "--jobs", "1"]
    for opponent in ("random", "clever"):
        subprocess.run([*arena, opponent, *settings], check=True)


if __name__ == "__main__":
    main()
