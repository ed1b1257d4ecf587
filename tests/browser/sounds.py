"""Speech and noises for a microphone, made on the spot."""

import io
import subprocess
import wave

import numpy as np

RATE = 22_050  # eSpeak's own


def speech(text, voice="en"):
    command = ["espeak-ng", "-v", voice, "--stdout", text]
    with wave.open(
        io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout)
    ) as f:
        samples = np.frombuffer(f.readframes(f.getnframes()), "<i2") / 32768
    audible = np.flatnonzero(abs(samples) > 0.01)
    return samples[audible[0] : audible[-1]] / 2


def quiet(seconds):
    return np.random.default_rng(0).normal(0, 0.0005, round(seconds * RATE))


def claps(count):
    clap = np.random.default_rng(1).uniform(-0.8, 0.8, RATE // 3)
    return np.tile(clap * np.exp(-np.arange(len(clap)) / 400), count)


def knocks(count):
    time = np.arange(RATE // 4) / RATE
    return np.tile(0.8 * np.sin(2 * np.pi * 140 * time) * np.exp(-40 * time), count)


def wav(*parts, rate=RATE, channels=1):
    sound = np.concatenate(parts)
    sound = np.interp(np.arange(0, len(sound), RATE / rate), np.arange(len(sound)), sound)
    file = io.BytesIO()
    with wave.open(file, "wb") as f:
        f.setparams((channels, 2, rate, 0, "NONE", ""))
        f.writeframes((sound.repeat(channels) * 32767).astype("<i2").tobytes())
    return file.getvalue()


def microphone_flags(file):
    """Chromium reads the file afresh, and plays it once, each time that the microphone opens."""
    fakes = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")
    return (*fakes, f"--use-file-for-fake-audio-capture={file}%noloop")
