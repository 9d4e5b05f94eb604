"""A game in two versions: new matches get the latest, and the logs of both stay readable."""

import io
from importlib.metadata import EntryPoint

import pytest
from msgspec import structs

from p2pcards import catalog
from p2pcards.games import Durak
from p2pcards.storage.verify import verify_log
from tests.support.games.small_games import small_game
from tests.support.logs.table import Table, log_of


def _one_race(table):
    yield from table.race([0, 1])


def _two_races(table):
    yield from _one_race(table)
    yield from _one_race(table)


OLD, NEW = small_game(_one_race, version=1), small_game(_two_races, version=2)
Old, New = type(OLD), type(NEW)


def install(monkeypatch, **classes):
    points = {name: EntryPoint(name, f"{__name__}:{to}", "p2pcards.games") for name, to in classes.items()}
    monkeypatch.setattr(catalog, "entry_points", lambda group: points.values())
    monkeypatch.setattr(catalog, "_added", catalog._added.__wrapped__)


def verdict_on(game, format=1):
    table = Table(game, 2, format=format)
    table.play()
    return verify_log(io.BytesIO(table.log()))


@pytest.mark.parametrize("is_built_in", [True, False])
def test_a_game_in_two_versions(monkeypatch, is_built_in):
    if is_built_in:
        monkeypatch.setattr(catalog, "BUILT_IN", (NEW, OLD))
    else:
        install(monkeypatch, **{"small": "New", "small.1": "Old"})
    assert type(catalog.find_game("small")) is New
    assert [type(game) for game in catalog.all_games()[0] if game.name == "small"] == [New]
    assert catalog.find_game("small", 3) is catalog.find_game("small.1") is None
    for game in OLD, NEW:
        report = verdict_on(game)
        assert (report.verdict, type(report.game)) == ("valid", type(game))
    reason = verdict_on(small_game(_one_race, version=3)).reason
    assert (reason.key, reason.values["ours"]) == ("log-other-rules", 2)


def test_an_earlier_version_must_be_the_one_that_its_entry_point_names(monkeypatch):
    install(monkeypatch, **{"small": "New", "small.0": "Old"})
    assert verdict_on(small_game(_one_race, version=0)).reason.key == "game-fault"


HomeMadeDurak = type(small_game(_one_race, name="durak"))


@pytest.mark.parametrize("format", [1, 2])
def test_an_added_game_keeps_its_name_and_its_logs_when_a_namesake_is_built_in(monkeypatch, format):
    assert verdict_on(HomeMadeDurak(), format).reason.key == "log-namesake"
    install(monkeypatch, durak="HomeMadeDurak")
    assert type(catalog.find_game("durak")) is HomeMadeDurak
    assert [type(game) for game in catalog.all_games()[0] if game.name == "durak"] == [HomeMadeDurak]
    assert verdict_on(HomeMadeDurak(), format).verdict == "valid"
    assert type(verify_log(io.BytesIO(Table(Durak(), 2, format=2).log())).game) is Durak


def test_an_added_game_is_never_taken_for_one_that_a_log_says_is_built_in(monkeypatch):
    install(monkeypatch, small="New")
    table = Table(NEW, 2, format=2)
    log = log_of([table.first_round(structs.replace(table.terms, code=b""))], table.chain.format)
    assert verify_log(io.BytesIO(log)).reason.key == "log-namesake"
