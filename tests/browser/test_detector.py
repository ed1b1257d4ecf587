"""The speech detector, apart from the game."""

import json
import re
import subprocess
import sys
from importlib import metadata

import numpy as np
import onnxruntime
import pytest

from scripts.judge_sounds import judge
from silentsix import speech_model
from tests.browser.sounds import claps, knocks, quiet, speech, wav
from tests.serving import ROOT

CHANCES = """async (frames) => {
  const { Silero, readWeights } = await import("./js/device/speech-detector/silero.js");
  const file = await fetch("models/silero-vad.safetensors");
  const silero = new Silero(readWeights(await file.arrayBuffer()));
  return JSON.parse(frames).map((frame) => silero.chance(new Float32Array(frame)));
}"""


@pytest.fixture(scope="module")
def page(browser, shared_server):
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto(shared_server.url)
        yield page


def test_the_forward_pass_agrees_with_onnx_runtime(page):
    file = wav(quiet(0.3), speech("Is it my turn?"), claps(2), speech("Oui", "fr"), rate=16_000)
    sound = np.frombuffer(file[44:], "<i2").astype("f4") / 32768
    frames = sound[: len(sound) // 512 * 512].reshape(-1, 512)
    onnx = "silero_vad/data/silero_vad_16k_op15.onnx"
    model = onnxruntime.InferenceSession(metadata.distribution("silero-vad").locate_file(onnx))
    state, expected = np.zeros((2, 1, 128), "f4"), []
    for before, frame in zip([0 * frames[0], *frames], frames, strict=False):
        inputs = {"input": [np.r_[before[-64:], frame]], "state": state, "sr": np.array(16_000)}
        chance, state = model.run(None, inputs)
        expected.append(chance.item())
    assert min(expected) < 0.1 < 0.9 < max(expected)
    assert page.evaluate(CHANCES, json.dumps(frames.tolist())) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("words", "voice", "rate"), [("Talkative ten", "en+f4", 44_100), ("Zehn", "de", 48_000)]
)
def test_a_shout_is_timed_from_its_start(page, words, voice, rate):
    verdict = judge(page, wav(quiet(0.71), speech(words, voice)), rate)
    assert verdict["onset_ms"] == pytest.approx(710, abs=50)


def test_the_script_judges_a_folder_and_names_what_it_cannot_read(tmp_path):
    (tmp_path / "niño").mkdir()
    (tmp_path / "niño" / "Hi.WAV").write_bytes(wav(speech("Hello there"), rate=8000, channels=2))
    (tmp_path / "noise.wav").write_bytes(wav(claps(3), knocks(3), rate=96_000))
    (tmp_path / "empty.ogg").touch()
    (tmp_path / "notes.txt").touch()
    command = [sys.executable, "-m", "scripts.judge_sounds", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert json.loads(done.stdout) == {"niño/Hi.WAV": True, "noise.wav": False}
    assert (done.returncode, "'empty.ogg': it is empty" in done.stderr) == (1, True)


def test_everything_names_one_version_of_the_model_and_it_brings_no_pytorch():
    places = ("pyproject.toml", "deploy/Dockerfile", "docs/listening.md")
    for text in ((ROOT / place).read_text(encoding="utf-8") for place in places):
        assert set(re.findall(r"silero-vad==([\d.]+)", text)) == {speech_model.VERSION}
    assert '"torch"' not in (ROOT / "uv.lock").read_text(encoding="utf-8")
    assert "MIT" in speech_model.model_files()[speech_model.LICENCE].read_text()
