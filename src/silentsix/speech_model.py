"""Silero VAD's weights, for the page's speech detector, from its makers' installed package.

The package is never imported, so it is installed without its dependency on PyTorch.
"""

from importlib import metadata
from pathlib import Path

VERSION = "6.3"
"""The page's forward pass and its thresholds are tested with this one."""
WEIGHTS = "models/silero-vad.safetensors"
LICENCE = "models/silero-vad-LICENSE.txt"

_FILES = {
    WEIGHTS: "silero_vad/data/silero_vad_16k.safetensors",
    LICENCE: f"silero_vad-{VERSION}.dist-info/licenses/LICENSE",
}


def model_files() -> dict[str, Path]:
    """The weights and their licence, by their paths beside the page. Empty if not installed."""
    for package in metadata.distributions(name="silero-vad"):
        if package.version == VERSION:
            return {name: Path(str(package.locate_file(file))) for name, file in _FILES.items()}
    return {}
