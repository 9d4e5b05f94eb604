"""Windows, as far as Wine can stand in for it."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from functools import partial

import pytest

from tests.support.evening import (
    A_MATCH,
    UNATTENDED,
    finish,
    log_of,
    one_verdict,
    outcomes,
    sit,
    wait_for_log,
)
from tests.support.lan import ROOT
from tools import wine

pytestmark = pytest.mark.platforms

RUN_THERE = (
    "tests/storage/test_disk.py",
    "tests/storage/test_folder.py",
    "tests/storage/test_journal.py",
    "tests/crypto/test_vectors.py",
    "tests/cli",
    "tests/net/link",
    "tests/node/seats/test_resume.py",
)
"""Those that touch files, sockets, the console or libsodium, and need no namespace or browser."""


@pytest.fixture(scope="module")
def home():
    if not (shutil.which("wine") and shutil.which("micromamba")):
        pytest.skip("needs wine and micromamba")
    home = wine.prepare(ROOT, "pytest", "pytest-trio", "hypothesis")
    # Wine lacks the ioctl by which trio looks for layered providers. Every build prepares its packages anew.
    source = home / "packages/trio/_core/_io_windows.py"
    source.write_text(
        source.read_text().replace("WSAIoctls.SIO_BSP_HANDLE_SELECT", "WSAIoctls.SIO_BASE_HANDLE")
    )
    return home


@pytest.fixture
def windows(home, lan):
    """A laptop whose `wine` starts a Windows program."""
    # Wine's server makes the sockets. One that runs outside the namespace would speak to the real network.
    server = partial(subprocess.run, env=os.environ | wine.settings(home), timeout=60)
    server(["wineserver", "--wait"], check=True)
    laptop = lan.laptop()

    def start(*command, folder=".", **more):
        settings = wine.settings(home) | {"PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"} | more
        return laptop.start(
            "env", "-C", folder, *(f"{name}={value}" for name, value in settings.items()), "wine", *command
        )

    laptop.wine, laptop.python = start, partial(start, home / "python/python.exe")
    yield laptop
    server(["wineserver", "--kill"])


def test_run_py_in_a_folder_with_spaces_and_cyrillic(windows, tmp_path):
    folder, wheels = tmp_path / "Толик и Ко" / "p2p cards", tmp_path / "wheels"
    shutil.copytree(ROOT / "p2pcards", folder / "p2pcards", ignore=shutil.ignore_patterns("__pycache__"))
    for name in "run.py", "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, folder)
    download = [sys.executable, "-m", "pip", "download", "-qq", *wine.FOR_WINDOWS, "--dest", wheels]
    subprocess.run([*download, ROOT, "colorama", "cffi", "hatchling", "editables"], check=True)
    offline = {
        "PIP_CONFIG_FILE": "nul",
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": f"Z:{wheels}",
        "PIP_CONSTRAINT": "",
    }
    listed = windows.python("run.py", "games", folder=folder, PYTHONPATH="", PYTHONUTF8="0", **offline)
    finish(listed)
    assert "go-fish" in listed.output


def test_the_tests_that_can_run_there(windows):
    ran = windows.python("-m", "pytest", "-q", "-p", "no:cacheprovider", *RUN_THERE, folder=ROOT)
    assert ran.wait(3 * A_MATCH) == 0, ran.output


def test_windows_finds_linux_by_mdns_and_resumes_after_a_kill(windows, lan):
    linux = lan.laptop()
    host = sit(linux, "host", "last-in", "--seats", 3, "--bots", 1, "--hands", 2, "--patience", 200)
    seated = "--data-dir", "data", *UNATTENDED
    guest = windows.python("-m", "p2pcards", "join", "--wait", 100, "--log", "match.p2plog", *seated)
    wait_for_log(windows, 50_000)
    guest.kill()
    finish(windows.python("-m", "p2pcards", "resume", *seated), host)
    report = one_verdict(linux, [linux, windows])
    assert (outcomes(report), report["changes"]) == (["played"] * 2, [])


def test_the_windows_build_plays_a_match(windows):
    built = windows.python("-m", "tools.build", folder=ROOT)
    assert built.wait(3 * A_MATCH) == 0, built.output
    archive = ROOT / built.lines[-1].partition(":")[0]
    assert archive.stat().st_size < 60_000_000
    with zipfile.ZipFile(archive) as packed:
        packed.extractall(windows.home)
    archive.unlink()  # It holds the trio that was changed for Wine, so nobody should be given it.
    program = partial(windows.wine, "p2pcards.exe", "--data-dir", "data", PYTHONPATH="", WINEPATH="")
    finish(program("play", "last-in", *UNATTENDED, "--log", log_of(windows).name))
    finish(checked := program("verify", "--json", log_of(windows).name))
    assert json.loads(checked.lines[-1])["verdict"] == "valid"
