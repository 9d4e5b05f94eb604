"""The built program's entry, in real processes, with a browser that only notes what it is given."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a shell script")

# The first screen would otherwise look for tables on the real network.
ENTRY = """
from p2pcards.cli import double_click, options
double_click.Shared = lambda: options.Shared(interface="127.0.0.1", port=0)
double_click.start()
"""


@pytest.fixture
def double_click(tmp_path):
    """Starts the program. Its `opened` is where the browser writes each address."""
    opened, browser, started = tmp_path / "opened", tmp_path / "browser", []
    os.mkfifo(opened)
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    settings = {"BROWSER": str(browser), "P2PCARDS_DATA_DIR": str(tmp_path / "data"), "LANGUAGE": "en"}

    def start():
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        environment = os.environ | settings | {"TMPDIR": str(tmp_path)}
        started.append(subprocess.Popen([sys.executable, "-c", ENTRY], env=environment, **quiet))
        shown = subprocess.run(["cat", opened], capture_output=True, text=True, timeout=60)
        return started[-1], shown.stdout.strip()

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_a_second_start_opens_the_first_ones_page_and_a_crash_leaves_nothing_in_the_way(double_click):
    first, page = double_click()
    second, again = double_click()
    assert (second.wait(60), again, first.poll()) == (0, page, None)
    first.kill()
    first.wait()
    third, fresh = double_click()
    assert "token=" in fresh and fresh != page and third.poll() is None


def test_an_error_at_the_start_is_shown_in_the_browser(double_click, tmp_path):
    (tmp_path / "data" / "keys").mkdir(parents=True)
    (tmp_path / "data" / "keys" / "1.json").write_text("{")
    process, page = double_click()
    assert process.wait(60) == 1 and "1.json is damaged" in Path(urlsplit(page).path).read_text("utf-8")
