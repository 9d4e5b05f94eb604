import msgspec
import pytest
from msgspec.structs import replace

from p2pcards.games import LastIn
from p2pcards.node.state import Ending
from p2pcards.rules.game import Result
from p2pcards.rules.viewer import Viewer
from p2pcards.ui.presenters.table import present_table
from p2pcards.ui.terminal import summaries
from p2pcards.ui.texts import Texts
from tests.support.screens import setup_of
from tests.support.terminal import position, random_hand
from tests.ui.terminal.test_table import state_of

WON, VOID = Result.won_by(1, 3), Result((0, 0, 0), (), "void")


def last_in(**changes):
    return state_of(LastIn(), position(LastIn(), 3, "lead"), **changes)


@pytest.mark.parametrize(("results", "outcome"), [((WON, VOID), "Ann wins the match."), ((VOID,), "")])
def test_both_screens_name_the_same_winner_of_a_stopped_match(results, outcome):
    state = last_in(ending=Ending("stopped"), results=results, winners=(1,))
    ending = present_table(Texts(), state).ending
    assert (ending.outcome, ending.winners) == (outcome, (1,) if outcome else ())
    assert ("Ann wins" in " ".join(summaries.ending(Texts(), state))) == bool(outcome)


def test_void_hands_are_not_counted():
    state = last_in(setup=setup_of(LastIn(), 5), results=(WON, VOID, WON, WON, WON))
    state = replace(state, view=replace(state.view, hand_number=5))
    assert present_table(Texts(), state).board.hand_name == "Hand 5 / 5"


def test_a_viewer_with_no_seat_is_never_spoken_to():
    view = Viewer(random_hand(LastIn(), 3)[0].hand, None, lambda card: card).view()
    shown = present_table(Texts(), state_of(LastIn(), view, awaited=(0,), events=view.history))
    assert (shown.board.me, shown.prompt, shown.status) == (None, None, "Waiting for Me…")
    assert b"You" not in msgspec.json.encode(shown) and len(shown.board.story) > 10
