"""Stepping away and leaving for good, on the page."""

from msgspec.structs import replace
from playwright.sync_api import expect

from p2pcards.games import LastIn
from tests.support.screens.stage import among_people
from tests.support.screens.terminal_positions import position
from tests.ui.web.test_looks import check_access


def open_leaving(stage, **changes):
    state = among_people(LastIn(), position(LastIn(), 3, "lead"), **changes)
    players = tuple(replace(player, key=player.name.encode()) for player in state.players)
    stage.present(replace(state, players=players), sitting=4)
    stage.button("Leave").click()


def test_leaving_for_good_takes_a_second_deliberate_click(stage):
    open_leaving(stage, can_leave_for_good=True)
    check_access(stage.page)
    stage.button("Leave for good").click()
    stage.button("Yes, leave for good").dispatch_event("click", {"detail": 2})
    assert stage.sent("resign") == []
    stage.button("Yes, leave for good").click()
    assert (stage.sent("resign"), stage.sent("leave")) == ([{"do": "resign", "sitting": 4}], [])


def test_a_match_of_an_older_format_can_only_be_stepped_away_from(stage):
    open_leaving(stage)
    expect(stage.page.get_by_role("dialog")).to_contain_text("Your seat is kept")
    assert stage.button("Leave for good").count() == 0
    stage.button("Step away").click()
    assert (stage.sent("resign"), stage.sent("leave")) == ([], [{"do": "leave"}])
