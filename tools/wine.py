"""A Windows Python under Wine, with what building and testing p2pcards need."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from platformdirs import user_cache_path

# Not in the project: Wine links to the root folder, and tools that walk the project would follow that.
HOME = user_cache_path("p2pcards-build") / "windows"
PYTHON = HOME / "python" / "python.exe"
PREFIX, WHEELS, PACKAGES = HOME / "wine", HOME / "wheels", HOME / "packages"
SETTINGS = {
    "WINEPATH": f"Z:{PYTHON.parent / 'Library' / 'bin'}",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",
    "WINEDEBUG": "-all",
}

_VERSION = "3.11"
_WINDOWS = "--platform", "win_amd64", "--python-version", _VERSION, "--only-binary", ":all:"
_ALSO = "pefile", "pywin32-ctypes", "colorama", "cffi", "editables"
"""pip reads requirements as for Linux, and so would leave out those that only Windows has."""


def prepare(project: Path) -> None:
    if missing := [tool for tool in ("wine", "micromamba") if shutil.which(tool) is None]:
        sys.exit(f"Building for Windows needs {' and '.join(missing)}: see docs/building.md.")
    if not (HOME / "ready").exists():
        shutil.rmtree(HOME, ignore_errors=True)
        channel = "--platform", "win-64", "--override-channels", "-c", "conda-forge"
        subprocess.run(
            ["micromamba", "create", "-yq", *channel, "-p", PYTHON.parent, f"python={_VERSION}"], check=True
        )
        # To Windows this would be the same folder as Lib.
        shutil.rmtree(PYTHON.parent / "lib", ignore_errors=True)
        _wine("winecfg", "-v", "win10")
        # Wine writes its registry when it stops.
        subprocess.run(["wineserver", "--wait"], env=os.environ | {"WINEPREFIX": str(PREFIX)}, check=True)
        (HOME / "ready").touch()
    for folder in WHEELS, PACKAGES:
        shutil.rmtree(folder, ignore_errors=True)
    pip, needs = [sys.executable, "-m", "pip", "-qq", "--disable-pip-version-check"], _needs(project)
    subprocess.run([*pip, "download", *_WINDOWS, "--dest", WHEELS, *needs], check=True)
    install = "install", "--no-compile", *_WINDOWS, "--find-links", WHEELS, "--target", PACKAGES
    subprocess.run([*pip, *install, project, *needs], check=True)


def python(*arguments: str, cwd: Path) -> None:
    _wine(str(PYTHON), *arguments, cwd=cwd)


def _needs(project: Path) -> list[str]:
    settings = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))
    extras = settings["project"]["optional-dependencies"]
    testing = [need for need in extras["test"] if not need.startswith("playwright")]
    return [
        *settings["project"]["dependencies"],
        *settings["build-system"]["requires"],
        *extras["build"],
        *testing,
        *_ALSO,
    ]


def _wine(*command: str, cwd: Path | None = None) -> None:
    settings = SETTINGS | {"WINEPREFIX": str(PREFIX), "PYTHONPATH": f"Z:{PACKAGES}"}
    # Windows Python can't start on Wine's view of a terminal or a file, but can on a pipe.
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    ran = subprocess.run(["wine", *command], env=os.environ | settings, cwd=cwd, **pipes)  # type: ignore[call-overload]
    print(ran.stdout.decode(errors="replace"), end="")
    ran.check_returncode()
