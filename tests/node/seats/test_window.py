import pytest
import trio

from p2pcards.games import IDoubtIt
from p2pcards.node.seats.person import Person
from p2pcards.node.tempo import WINDOW
from p2pcards.rules.moves import DECLINE
from tests.support.terminal import position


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
