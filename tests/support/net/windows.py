"""A laptop of the sealed LAN that runs Windows programs, under Wine."""

import shutil

import pytest

from tests.support.net.lan import ROOT
from tools import wine


@pytest.fixture
def windows(lan):
    if not (shutil.which("wine") and wine.PACKAGES.exists()):
        pytest.skip("needs Wine, and `python3 run.py build --windows` first")
    laptop = WindowsLaptop(lan.laptop())
    try:
        laptop.boot()
        yield laptop
    finally:
        laptop.shut_down()


class WindowsLaptop:
    """Wine's server makes every socket. So each laptop has its own, which runs in the laptop's namespace."""

    def __init__(self, laptop):
        self.home, self._laptop = laptop.home, laptop
        prefix, hooks = self.home / "wine", self.home / "hooks"
        shutil.copytree(wine.PREFIX, prefix, symlinks=True, ignore=shutil.ignore_patterns("windows"))
        (prefix / "drive_c" / "windows").symlink_to(wine.PREFIX / "drive_c" / "windows")
        hooks.mkdir()
        mend = (ROOT / "tools" / "wine_trio.py").read_text()
        (hooks / "sitecustomize.py").write_text(f"{mend}\nmend_trio_under_wine()\n")
        self.hooks = f"Z:{hooks}"
        self._settings = wine.SETTINGS | {"WINEPREFIX": prefix, "PYTHONUNBUFFERED": 1, "PYTHONPATH": ""}

    def boot(self):
        # Wine's own services outlive the program that starts them, and would hold its output open.
        booting = self._start("sh", "-c", "exec >/dev/null 2>&1 </dev/null; wineserver -p && wineboot")
        assert booting.wait(120) == 0

    def start(self, *command, **settings):
        return self._start("wine", *command, **settings)

    def python(self, *arguments):
        """With the project and its libraries."""
        return self.start(wine.PYTHON, *arguments, PYTHONPATH=f"Z:{ROOT};Z:{wine.PACKAGES};{self.hooks}")

    def shut_down(self):
        self._start("wineserver", "--kill").wait()

    def _start(self, *command, **settings):
        assignments = (f"{name}={value}" for name, value in (self._settings | settings).items())
        return self._laptop.start("env", *assignments, *command)
