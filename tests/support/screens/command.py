"""Runs the `p2pcards` command in this process, or in one of its own."""

import json
import os
import subprocess
import sys
from typing import NamedTuple

import pytest

from p2pcards.cli.main import main

LOOPBACK = ("--interface", "127.0.0.1")
"""Keeps a command off the network."""


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def p2pcards(capsys, monkeypatch, tmp_path):
    """A function that runs a command in English, in an empty folder, with no browser."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("P2PCARDS_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr("p2pcards.cli.session.has_browser", lambda: False)

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(list(map(str, arguments)))
        return Ran(exit.value.code, *capsys.readouterr())

    return run


def spawn(folder, *arguments, env=None, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    settings = {"LANGUAGE": "en", "PYTHONIOENCODING": "utf-8", "P2PCARDS_DATA_DIR": str(folder / "data")}
    return subprocess.Popen(
        [sys.executable, "-m", "p2pcards", *map(str, arguments)],
        env=os.environ | settings | (env or {}),
        **{"encoding": "utf-8"} | pipes | options,
    )
