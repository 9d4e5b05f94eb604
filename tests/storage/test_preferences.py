import json
import re
import sys

import pytest

from p2pcards.storage.folder import DataFolder
from p2pcards.storage.preferences import LastSetup, Preferences
from p2pcards.ui.presenters.preferences import settings_problems
from p2pcards.ui.texts import Texts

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


def test_the_first_releases_file_opens_and_keeps_its_format(tmp_path):
    stored = opened(tmp_path, '{"format":1,"name":"Аня"}'.encode())
    assert (stored.current, stored.problems) == (Preferences("Аня"), [])
    stored.change(pace="fast")
    assert json.loads((tmp_path / "settings.json").read_bytes()) == {
        "format": 1,
        "name": "Аня",
        "pace": "fast",
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_in_any_unicode_encoding(tmp_path, encoding):
    stored = opened(tmp_path, SAVED.encode(encoding))
    assert (stored.current, stored.problems) == (Preferences("Аня", "ru"), [])


@pytest.mark.parametrize(
    ("data", "name", "told"),
    [
        (SAVED[:-8].encode(), "", "line 4"),
        (SAVED.encode("utf-16")[:-15], "", "Save it as UTF-8"),
        (SAVED.replace('"ru"', '"ru",').encode(), "", "line [45]"),
        (SAVED.replace(": 1", ": 2").encode(), "Аня", "a newer p2pcards"),
        (SAVED.encode("cp1251"), "", "Save it as UTF-8"),
        (b"[" * 100_000, "", "can't be read"),
        (b"[]", "", "Expected `object`, got `array`"),
    ],
    ids=["cut", "cut-wide", "comma", "newer", "code-page", "deep", "list"],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause_and_left_alone(tmp_path, data, name, told):
    stored = opened(tmp_path, data)
    (problem,) = stored.problems
    assert stored.current.name == name and re.search(f"settings.json.*{told}", Texts().problem(problem))
    stored.change(pace="slow")
    assert (tmp_path / "settings.json").read_bytes() == data
    assert (opened(tmp_path).current.name, opened(tmp_path).current.pace) == (name, "slow")


def test_what_was_stored_beside_a_damaged_file_is_read_or_named(tmp_path):
    (since := tmp_path / "settings-since.json").write_text('{"format": 1, "name": "Ann", "pace": "fast"}')
    assert opened(tmp_path, b"{").current == Preferences("Ann", pace="fast")
    since.write_text("{")
    stored = opened(tmp_path)
    stored.change(name="Bob")
    assert [problem.values["path"] for problem in stored.problems] == [tmp_path / "settings.json", since]
    assert since.read_text() == "{"


@pytest.mark.skipif(sys.platform == "win32", reason="symbolic links need a privilege there")
def test_a_symbolic_link_stays_one(tmp_path):
    (kept := tmp_path / "dotfiles.json").write_text('{"name": "Ann"}')
    (tmp_path / "settings.json").symlink_to(kept.name)
    opened(tmp_path).change(pace="fast")
    assert (tmp_path / "settings.json").is_symlink()
    assert json.loads(kept.read_bytes()) == {"format": 1, "name": "Ann", "pace": "fast"}


@pytest.mark.parametrize("language", ["RU", "ru-RU", " ru ", "ru_RU.UTF-8"])
def test_a_value_is_understood_in_any_case(tmp_path, language):
    edited = {"Name": "Ann", "language": language, "pace": "Fast", "level": "SMART", "look": {"dark": "True"}}
    stored = opened(tmp_path, json.dumps(edited | {"format": "1"}).encode())
    assert stored.current == Preferences("Ann", "ru", "fast", "smart", {"dark": True})
    assert settings_problems(stored) == []


def test_a_value_that_makes_no_sense_is_named_costs_only_itself_and_is_kept(tmp_path):
    stored = opened(tmp_path, b'{"name": "Ann", "language": "tlh", "pace": "brisk", "look": 3, "later": [1]}')
    assert stored.current == Preferences("Ann", "tlh")
    named = {problem.values["setting"]: problem.values["value"] for problem in settings_problems(stored)}
    assert named == {"pace": "brisk", "look": "3", "language": "tlh"}
    stored.change(language="en")
    kept = json.loads((tmp_path / "settings.json").read_bytes())
    assert (kept["pace"], kept["later"], kept["language"]) == ("brisk", [1], "en")


def test_two_programs_on_one_folder_keep_each_others_changes(tmp_path):
    one, other = opened(tmp_path), opened(tmp_path)
    one.change(name="Ann")
    other.change(language="ru")
    assert opened(tmp_path).current == Preferences("Ann", "ru")
