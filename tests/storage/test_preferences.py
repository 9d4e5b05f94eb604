import json

import pytest

from p2pcards.storage.folder import DataFolder
from p2pcards.storage.preferences import LastSetup, Preferences

SAVED = '{\r\n  "format": 1,\r\n  "name": "Аня",\r\n  "language": "ru"\r\n}\r\n'


def opened(folder, data=None):
    if data is not None:
        (folder / "settings.json").write_bytes(data)
    return DataFolder(folder).preferences


def test_everything_is_remembered(tmp_path):
    setups = {"donkey": LastSetup(5, {"letters": "3"}, None, True)}
    opened(tmp_path).change(name="Аня", language="ru", pace="slow", level="smart")
    opened(tmp_path).change(look={"dark": True}, setups=setups)
    assert opened(tmp_path).current == Preferences("Аня", "ru", "slow", "smart", {"dark": True}, setups)


def test_the_first_releases_file_opens_and_stays_readable_to_it(tmp_path):
    stored = opened(tmp_path, '{"format":1,"name":"Аня"}'.encode())
    assert (stored.current, stored.problem) == (Preferences("Аня"), None)
    stored.change(pace="fast")
    assert json.loads((tmp_path / "settings.json").read_bytes()) == {
        "format": 1,
        "name": "Аня",
        "pace": "fast",
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_a_file_saved_by_notepad(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1251")
    stored = opened(tmp_path, SAVED.encode(encoding))
    assert (stored.current, stored.problem) == (Preferences("Аня", "ru"), None)


@pytest.mark.parametrize(
    ("data", "name", "key"),
    [
        (SAVED[:-8].encode(), "Аня", "settings-damaged"),
        (SAVED.encode("utf-16")[:-15], "Аня", "settings-damaged"),
        (SAVED.replace('"ru"', '"ru",').encode(), "Аня", "settings-damaged"),
        (SAVED.replace(": 1", ": 2").encode(), "Аня", "settings-newer"),
        (SAVED.encode("cp1251"), "", "settings-damaged"),
        (b"\xff{", "", "settings-damaged"),
        (b"[" * 100_000, "", "settings-damaged"),
        (b"[]", "", "settings-damaged"),
    ],
    ids=["cut", "cut-wide", "comma", "newer", "foreign", "junk", "deep", "list"],
)
def test_what_can_be_read_is_and_the_file_is_never_overwritten(tmp_path, monkeypatch, data, name, key):
    monkeypatch.setattr("locale.getencoding", lambda: "utf-8")
    stored = opened(tmp_path, data)
    assert (stored.current.name, stored.problem.key) == (name, key)
    stored.change(pace="slow")
    assert (tmp_path / "settings.json").read_bytes() == data
    assert (opened(tmp_path).current.name, opened(tmp_path).current.pace) == (name, "slow")


def test_a_value_that_makes_no_sense_costs_only_itself_and_is_kept(tmp_path):
    stored = opened(tmp_path, b'{"name": "Ann", "pace": "brisk", "look": 3, "later": [1]}')
    assert stored.current == Preferences("Ann")
    stored.change(language="en")
    kept = json.loads((tmp_path / "settings.json").read_bytes())
    assert (kept["pace"], kept["later"], kept["language"]) == ("brisk", [1], "en")


def test_two_programs_on_one_folder_keep_each_others_changes(tmp_path):
    one, other = opened(tmp_path), opened(tmp_path)
    one.change(name="Ann")
    other.change(language="ru")
    assert opened(tmp_path).current == Preferences("Ann", "ru")
