"""Trains an agent with MaskablePPO on one CPU core, then measures it in `silentsix arena`.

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
from typing import Any, SupportsFloat

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from silentsix import Move, View
from silentsix.envs import action_mask, move_of, observe

MODEL = Path("silentsix_ppo.zip")
TABLES = 32

torch.set_num_threads(1)


class TrainedBot:
    """The saved agent, as a bot that can sit at any table."""

    def __init__(self) -> None:
        self._model = MaskablePPO.load(MODEL, device="cpu")

    def choose(self, view: View, rng: Random) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        mask = action_mask(view)
        action, _ = self._model.predict(observe(view), action_masks=mask, deterministic=True)
        return move_of(action, view.seat)


class MakeForcedMoves(gymnasium.Wrapper):
    """Most moves are the only legal one, and teach nothing."""

    def step(self, action: int) -> tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]:
        while True:
            observation, reward, terminated, truncated, info = self.env.step(action)
            if info["action_mask"].sum() != 1:
                return observation, reward, terminated, truncated, info
            action = info["action_mask"].argmax()


def make_table() -> gymnasium.Env:
    env = gymnasium.make("silentsix.envs.gymnasium:SilentSix-v0", opponents=["random"])
    return MakeForcedMoves(env)


def train(steps: int, seed: int) -> None:
    model = MaskablePPO(
        "MlpPolicy",
        DummyVecEnv([make_table] * TABLES),
        n_steps=256,
        batch_size=512,
        n_epochs=3,
        learning_rate=lambda left: 1.5e-3 * left,
        gamma=1.0,
        gae_lambda=0.8,
        policy_kwargs={"net_arch": [64, 64], "activation_fn": torch.nn.ReLU},
        seed=seed,
        device="cpu",
    )
    model.learn(steps).save(MODEL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=500_000, help="decisions to train on")
    parser.add_argument("--rounds", type=int, default=4000, help="rounds against each bot")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    print(f"Training for {options.steps:,} steps...", flush=True)
    started = time.perf_counter()
    train(options.steps, options.seed)
    print(f"Saved {MODEL} after {time.perf_counter() - started:.0f} s", flush=True)
    arena = [sys.executable, "-m", "silentsix", "arena", f"{__file__}:TrainedBot"]
    settings = ["--rounds", str(options.rounds), "--seed", str(options.seed), "--jobs", "1"]
    for opponent in ("random", "clever"):
        subprocess.run([*arena, opponent, *settings], check=True)


if __name__ == "__main__":
    main()
