"""A Windows Python under Wine, with p2pcards and PyInstaller in it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

_PYTHON = "3.11"
_ALSO = ("pyinstaller", "pefile", "pywin32-ctypes", "colorama", "cffi")
"""pip reads requirements as for Linux, and so would leave out those that only Windows has."""


def prepare(project: Path) -> Path:
    """Returns the folder that `python` takes."""
    if missing := [tool for tool in ("wine", "micromamba") if shutil.which(tool) is None]:
        sys.exit(f"Building for Windows needs {' and '.join(missing)}: see docs/building.md.")
    # Not in the project: Wine links to the root folder, and tools that walk the project would follow that.
    home = user_cache_path("p2pcards-build") / "windows"
    folder, packages = home / "python", home / "packages"
    if not (home / "ready").exists():
        shutil.rmtree(home, ignore_errors=True)
        create = [
            "micromamba",
            "create",
            "-yq",
            "--platform",
            "win-64",
            "--override-channels",
            "-c",
            "conda-forge",
        ]
        subprocess.run([*create, "-p", folder, f"python={_PYTHON}"], check=True)
        # To Windows this would be the same folder as Lib.
        shutil.rmtree(folder / "lib", ignore_errors=True)
        _wine(home, "winecfg", "-v", "win10")
        (home / "ready").touch()
    shutil.rmtree(packages, ignore_errors=True)
    pip = [sys.executable, "-m", "pip", "install", "-qq", "--disable-pip-version-check", "--no-compile"]
    windows = ["--platform", "win_amd64", "--python-version", _PYTHON, "--only-binary", ":all:"]
    subprocess.run([*pip, *windows, "--target", packages, project, *_ALSO], check=True)
    return home


def python(home: Path, *arguments: str, cwd: Path) -> None:
    _wine(home, str(home / "python" / "python.exe"), *arguments, cwd=cwd)


def _wine(home: Path, *command: str, cwd: Path | None = None) -> None:
    settings = {
        "WINEPREFIX": str(home / "wine"),
        "WINEPATH": f"Z:{home / 'python' / 'Library' / 'bin'}",
        "PYTHONPATH": f"Z:{home / 'packages'}",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "WINEDEBUG": "-all",
    }
    # Windows Python can't start on Wine's view of a terminal or a file, but can on a pipe.
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    ran = subprocess.run(["wine", *command], env=os.environ | settings, cwd=cwd, **pipes)  # type: ignore[call-overload]
    print(ran.stdout.decode(errors="replace"), end="")
    ran.check_returncode()
