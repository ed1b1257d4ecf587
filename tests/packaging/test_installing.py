"""Installs the working tree as a user would, each way into a clean environment of its own."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

import silentsix
from tests.browser.conftest import browser, edition, visit  # noqa: F401
from tests.browser.driving import play_until, settings, start_solo
from tests.serving import ROOT

# `uv run` says where it is, even when it is not on PATH.
UV = os.environ.get("UV", "uv")
CLEAN = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "VIRTUAL_ENV") and not name.startswith("GIT_")
}


def run(*command, cwd, typed=None):
    done = subprocess.run(
        command, cwd=cwd, env=CLEAN, input=typed, capture_output=True, text=True, errors="replace"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the working tree without what git ignores."""
    copy = tmp_path_factory.mktemp("source")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    return copy


@pytest.fixture(scope="module")
def dist(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(UV, "build", "--sdist", "--wheel", "--out-dir", folder, cwd=source)
    return folder


@pytest.fixture
def install(tmp_path):
    """Returns the installed command."""

    def install_from(requirement):
        run(UV, "venv", "--python", sys.executable, "env", cwd=tmp_path)
        run(UV, "pip", "install", "--python", "env", requirement, cwd=tmp_path)
        return tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "silentsix"

    return install_from


def assert_it_plays(command, folder):
    assert run(command, "--version", cwd=folder) == f"silentsix {silentsix.__version__}\n"
    run(command, "play", "--seed", "1", "--save", "game.json", cwd=folder, typed="1\n" * 1000)
    assert silentsix.Game.load(folder / "game.json").is_over
    assert list(folder.glob("env/**/silentsix/web/index.html"))


def test_the_wheel_holds_the_package_and_nothing_else(source, dist):
    (wheel,) = dist.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    package = source / "src"
    assert held == {f.relative_to(package).as_posix() for f in package.rglob("*") if f.is_file()}
    assert "silentsix/py.typed" in held


def test_a_round_is_played_in_the_browser_against_the_wheel(dist, install, visit, tmp_path):  # noqa: F811
    command = install(*dist.glob("*.whl"))
    serve = [command, "serve", "--host", "127.0.0.1", "--port", "0", "--data", "data"]
    with subprocess.Popen(
        [*serve, "--no-browser"], cwd=tmp_path, env=CLEAN, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            page = visit(url, prefs=settings(pace="quick", race=False, hand_size=3, draw_one=True))
            start_solo(page)
            play_until([page], ".result", seconds=300)
            page.close()
        finally:
            server.kill()


def test_the_sdist_installs(dist, install, tmp_path):
    assert_it_plays(install(*dist.glob("*.tar.gz")), tmp_path)


def test_a_git_url_installs(source, install, tmp_path):
    repository = shutil.copytree(source, tmp_path / "repository")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in ["init", "add --all", "commit --no-gpg-sign --no-verify --message test"]:
        run(*git, *arguments.split(), cwd=repository)
    assert_it_plays(install(f"git+{repository.as_uri()}"), tmp_path)
