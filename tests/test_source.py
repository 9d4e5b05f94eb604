"""The digest of an added game's code."""

import importlib
import sys

import pytest

from p2pcards import source
from p2pcards.catalog import code_of
from p2pcards.games import BUILT_IN

GAME = """from p2pcards import Game


class Snap(Game):
    def play(self, table):
        yield "é"
"""
MODULE = {"snap.py": GAME}
PACKAGE = {
    "snap/__init__.py": "from snap.rules import Snap\n",
    "snap/rules.py": GAME,
    "snap/sub/deck.py": "N = 1\n",
}


@pytest.fixture
def digest(tmp_path_factory, monkeypatch):
    def installed(files):
        folder = tmp_path_factory.mktemp("site")
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
        monkeypatch.syspath_prepend(folder)
        try:
            return code_of(importlib.import_module("snap").Snap())
        finally:
            source._digest_of_home.cache_clear()
            for name in [name for name in sys.modules if name.partition(".")[0] == "snap"]:
                del sys.modules[name]

    return installed


def test_a_built_in_game_has_none():
    assert {code_of(game) for game in BUILT_IN} == {b""}


@pytest.mark.parametrize(
    ("files", "frozen"),
    [(MODULE, "d789312d6b3f9022"), (PACKAGE, "e406472de7a30285")],
    ids=["module", "package"],
)
def test_it_is_the_same_on_every_system_and_python(digest, files, frozen):
    assert digest(files).hex()[:16] == frozen
    for dress in (lambda text: "\ufeff" + text.replace("\n", "\r\n")), str.rstrip:
        assert digest({name: dress(text) for name, text in files.items()}) == digest(files)


def test_any_python_file_of_the_package_changes_it_and_no_other_file_does(digest):
    assert digest(PACKAGE | {"snap/sub/deck.py": "N = 2\n"}) != digest(PACKAGE)
    assert digest(PACKAGE | {"snap/en.toml": "", "snap/._rules.py": "junk"}) == digest(PACKAGE)
    assert digest({"snap.py": GAME.replace("é", "e")}) != digest(MODULE)
