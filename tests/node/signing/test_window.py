import pytest
import trio

from p2pcards import Game, Move, Result, catalog
from p2pcards.engine.move_steps import WindowStep
from p2pcards.games import IDoubtIt
from p2pcards.node.match.signing.person import Person
from p2pcards.node.match.tempo import WINDOW
from p2pcards.rules.moves import DECLINE
from tests.support.nodes.gang import Gang
from tests.support.nodes.home import at_home
from tests.support.screens.terminal_positions import position


def asked(name):
    person, view = Person(), position(IDoubtIt(), 3, name)
    person.ask(view.prompt, view, False, None)
    return person, view


async def test_a_window_is_declined_when_its_time_is_up_and_no_sooner(autojump_clock):
    person, _ = asked("call")
    assert person.deadline == pytest.approx(trio.current_time() + WINDOW)
    await trio.sleep(WINDOW - 0.1)
    person.tick()
    assert person.answers == []
    await trio.sleep(0.1001)
    person.tick()
    assert (person.answers, person.prompt, person.deadline) == ([DECLINE], None, None)


async def test_a_window_is_declined_once_another_seat_has_acted_but_no_other_prompt_is():
    (waiting, _), (claiming, _) = asked("call"), asked("claim")
    for person in waiting, claiming:
        person.tick(is_preempted=True)
    assert (waiting.answers, claiming.answers) == ([DECLINE], [])


async def test_a_person_may_put_down_any_of_their_own_cards_within_the_limit():
    person, view = asked("claim")
    assert not person.move(person.turn, view.moves[0].with_cards(view.hand[:5]))
    assert not person.move(person.turn, view.moves[0].with_cards([min(view.unseen)]))
    assert person.move(person.turn, view.moves[0].with_cards(view.hand[-2:]))
    assert set(person.answers[0].cards) == set(view.hand[-2:])


class Dare(Game):
    name = "dare"
    seats = (2, 3)
    hands = 1

    def play(self, table):
        called = yield from table.window({0: [Move("call")]})
        return Result.won_by(0 if called else 1, table.seats)


@pytest.fixture
def dare(monkeypatch):
    monkeypatch.setattr(catalog, "BUILT_IN", (*catalog.BUILT_IN, Dare()))
    return Dare.name


@at_home
async def test_a_pause_does_not_use_up_the_time_of_a_window(home, dare):
    ann, bob = await home.sit_down(2, dare)
    await ann.has_turn()
    bob.match.decide("pause")
    await ann.until(lambda state: not state.view.prompt)
    await trio.sleep(WINDOW + 1)
    bob.match.decide("unpause")
    await ann.until(lambda state: state.paused_by is None)
    await trio.sleep(WINDOW - 1)
    assert ann.match.move(ann.state.turn, Move("call"))
    assert (await home.all_finish()).winners == (0,)


@at_home
async def test_nor_does_the_offer_of_a_branch_that_is_then_withdrawn(home, dare):
    ann, gang = await Gang.sit_down(home, 1, 2, dare, auto=False)
    ann.idle = True
    await gang.play_along(lambda: isinstance(gang.chain.step, WindowStep))
    await ann.has_turn()
    lineup = gang.chain.lineup
    await gang.go_back_to(gang.opening(gang.chain.successor((0,), "redeal")))
    await ann.has_offer("left-behind")
    await trio.sleep(WINDOW + 1)
    for crook in gang.members.values():
        crook.presence.update(lineup=lineup)
    await ann.until(lambda state: not state.offer)
    await trio.sleep(1)
    assert ann.match.move(ann.state.turn, Move("call"))
