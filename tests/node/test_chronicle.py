from pathlib import Path

from msgspec.structs import replace

from p2pcards.games import LastIn
from p2pcards.node.chronicle import HANDS_KEPT, Chronicle
from tests.support.terminal import position

LOG = Path(__file__).parents[2] / "protocol/vectors/logs/valid-donkey.p2plog"


async def test_the_latest_hands_are_kept_and_an_earlier_one_is_read_from_the_log():
    chronicle, view = Chronicle(LOG), position(LastIn(), 3, "lead")
    for hand in range(HANDS_KEPT + 1):
        chronicle.note(replace(view, hand_number=hand))
    assert await chronicle.events(1) == view.history
    read = await chronicle.events(0)
    assert {event.hand for event in read} == {0} and read[-1].kind == "result"
    assert "show" in [event.kind for event in read]
    assert await Chronicle(LOG.with_name("gone")).events(0) == ()
