"""Builds the program that needs no Python, as one archive in dist/: `python3 run.py build`."""

import argparse
import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from tools import wine

ROOT = Path(__file__).resolve().parents[1]
_SYSTEMS = {"win32": "windows", "darwin": "macos"}
_LEFT_OUT = (
    "_pytest",
    "hypothesis",
    "IPython",
    "mypy",
    "numpy",
    "playwright",
    "pytest",
    "setuptools",
    "tkinter",
)
"""Libraries import these if they are there."""


def build() -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "program")
        options = [
            *("--name", "p2pcards", "--onefile", "--log-level", "WARN", "--paths", ROOT),
            *("--distpath", program, "--workpath", scratch, "--specpath", scratch),
            *(
                "--collect-data",
                "p2pcards",
                "--collect-submodules",
                "p2pcards",
                "--copy-metadata",
                "p2pcards",
            ),
            *("--collect-submodules", "zeroconf", "--hidden-import", "_cffi_backend"),
            *(f"--exclude-module={name}" for name in _LEFT_OUT),
            # Only a Windows program carries its own icon.
            *(("--icon", ROOT / "tools" / "icon.ico") if sys.platform == "win32" else ()),
        ]
        subprocess.run(
            [sys.executable, "-m", "PyInstaller", *map(str, options), ROOT / "tools" / "entry.py"], check=True
        )
        system = _SYSTEMS.get(sys.platform, sys.platform)
        name = f"p2pcards-{version('p2pcards')}-{system}-{platform.machine().lower()}"
        # A zip would lose the permission to run it.
        kind = "zip" if sys.platform == "win32" else "gztar"
        (ROOT / "dist").mkdir(exist_ok=True)
        (file,) = program.iterdir()
        return Path(shutil.make_archive(str(ROOT / "dist" / name), kind, program, file.name))


def main() -> None:
    parser = argparse.ArgumentParser("python3 run.py build", description="Builds one archive in dist/.")
    parser.add_argument("--windows", action="store_true", help="build for Windows, on Linux under Wine")
    try:
        if parser.parse_args().windows and sys.platform != "win32":
            wine.prepare(ROOT)
            wine.python("-m", "tools.build", cwd=ROOT)
        else:
            archive = build()
            print(f"dist/{archive.name}: {archive.stat().st_size / 10**6:.0f} MB")
    except subprocess.CalledProcessError:
        sys.exit("The build failed; the lines above say why.")


if __name__ == "__main__":
    main()
