"""The examples run from any folder, against the installed wheel and with no clone in sight."""

import shutil
import sys
from importlib.util import find_spec

import pytest

from silentsix.bots.trained import WEIGHTS
from tests.packaging.test_installing import dist, install, run, source  # noqa: F401
from tests.serving import ROOT

# PyTorch and what builds on it are no dependencies, so these stand in for them.
MOCK = "import sys, unittest.mock; sys.modules[__name__] = unittest.mock.MagicMock()"
STAND_INS = {
    "torch.py": MOCK,
    "stable_baselines3/common/vec_env.py": "class VecEnv:\n    def __init__(self, *spaces): pass",
    "sb3_contrib.py": """
class MaskablePPO:
    def __init__(self, policy=None, env=None, **settings): self.env = env
    def learn(self, steps):
        before = self.env.reset()
        self.env.step_async(self.env.env_method("action_masks").argmax(axis=1))
        assert self.env.step_wait()[0].shape == before.shape
        return self
    def save(self, path): path.touch()
    def load(path, device): path.read_bytes(); return MaskablePPO()
    def predict(self, observation, action_masks, **_): return action_masks.argmax(), None
""",
}

LIST_OPTIONS = """
import numpy as np, train
from silentsix.envs import action_mask, observe
from silentsix import Game, Rules
from silentsix.bots.trained import features, position_of

game, checked = Game(3, seed=3, rules=Rules(target=30)), 0
while not game.is_over:
    if game.turn is None:
        game.next_round()
    if len((view := game.view()).legal_moves) > 1:
        position, odds = position_of(view), [0.0] * 4 * 48
        features.locate(position, odds)
        given = observe(view), action_mask(view), np.array(position.ruled_out)
        rows = np.empty((train.MOST_OPTIONS, features.SIZE), np.float32)
        actions, _ = train.list_options(*(each[None] for each in given), rows)
        for action, row in zip(actions, rows):
            features.describe(position, odds, int(train.FACES[action]), own := [0.0] * len(row))
            np.testing.assert_allclose(row, own, atol=1e-4)
            checked += 1
    game.push(game.choose("clever"))
print(checked)
"""


def test_every_example_runs(dist, install, tmp_path):  # noqa: F811
    python = install(f"{next(dist.glob('*.whl'))}[gymnasium]").with_name("python")
    copies = shutil.copytree(ROOT / "examples", tmp_path / "my copies")
    assert {each.name for each in copies.glob("*.py")} == {"train.py", "train_ppo.py"}
    for name, code in STAND_INS.items():
        (copies / name).parent.mkdir(parents=True, exist_ok=True)
        (copies / name).write_text(code)

    said = run(python, copies / "train_ppo.py", "--rounds", "2", cwd=tmp_path)
    assert "random" in said
    assert "clever" in said

    assert "--laps" in run(python, copies / "train.py", "--help", cwd=tmp_path)
    assert int(run(python, "-c", LIST_OPTIONS, cwd=copies)) > 10
    shutil.copy(WEIGHTS, tmp_path)
    arena = "arena", "my copies/train.py:Agent", "random", "--rounds", "2", "--jobs", "1"
    assert "Agent" in run(python, "-m", "silentsix", *arena, cwd=tmp_path)


@pytest.mark.skipif(not find_spec("torch"), reason="PyTorch is not installed")
def test_a_short_training_gives_a_bot_for_the_arena(tmp_path):
    shutil.copy(ROOT / "examples" / "train.py", tmp_path)
    run(sys.executable, "train.py", "--laps", "1", "--start", WEIGHTS, cwd=tmp_path)
    assert (tmp_path / "weights.bin").read_bytes() != WEIGHTS.read_bytes()
    arena = "arena", "train.py:Agent", "random", "--rounds", "20", "--jobs", "1"
    assert "Agent" in run(sys.executable, "-m", "silentsix", *arena, cwd=tmp_path)
