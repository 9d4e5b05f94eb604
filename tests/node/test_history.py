from pathlib import Path

from msgspec.structs import replace

from p2pcards.games import LastIn
from p2pcards.node.match.view.history import HANDS_KEPT, History
from tests.support.screens.terminal_positions import position

LOG = Path(__file__).parents[2] / "protocol/vectors/logs/valid-donkey.p2plog"


async def test_the_latest_hands_are_kept_and_an_earlier_one_is_read_from_the_log():
    history, view = History(LOG), position(LastIn(), 3, "lead")
    for hand in range(HANDS_KEPT + 1):
        history.note(replace(view, hand_number=hand))
    assert await history.events(1) == view.history
    read = await history.events(0)
    assert {event.hand for event in read} == {0} and read[-1].kind == "result"
    assert "show" in [event.kind for event in read]
    assert await History(LOG.with_name("gone")).events(0) == ()
