"""Who and what becomes overdue when, with a patience of 60 seconds, and 30 for a laptop that is cut off."""

import pytest

from p2pcards.node.state import Offer
from p2pcards.node.succession.answers import Decision, Manner
from p2pcards.node.succession.patience import Patience
from p2pcards.node.succession.succession import Succession
from tests.support.facts import facts, pledged, wish

WITHOUT_2 = wish("redeal", 2)


class Clock:
    def __init__(self):
        self.now, self._patience = 0, Patience(60, 30, 0)

    def at(self, time, known=None, heard=None, **machine):
        """What is overdue then, after a review in every second from now."""
        known, state = known or facts(owing={2}), Succession(Manner.PERSON, lineup=b"ours", **machine)
        while self.now <= time:
            due = self._patience.review(self.now, heard or {}, known, state, 0)
            self.now += 1
        return due


@pytest.fixture
def clock():
    return Clock()


@pytest.mark.parametrize(
    ("what", "time"), [("last_call", 3), ("offline", 30), ("nearly_late", 40), ("late", 60), ("patience", 61)]
)
def test_each_limit_runs_out_in_its_second(clock, what, time):
    assert not getattr(clock.at(time - 1), what)
    assert getattr(clock.at(time), what)


def test_a_player_who_is_here_is_late_only_if_heard_after_the_limit(clock):
    assert not clock.at(70, heard={2: 59}).late


def test_only_a_laptop_that_reaches_nobody_has_the_shorter_limit():
    assert Clock().at(30, facts(owing={2}, dropped={1, 2})).late
    assert not Clock().at(59, facts(owing={2}, dropped={2})).late


def test_a_player_who_comes_back_gets_the_time_of_a_warning(clock):
    assert clock.at(69, facts(owing={2}, dropped={2})).late
    assert not clock.at(89).late
    assert clock.at(90).late


@pytest.mark.parametrize(
    "change",
    [facts(mark=9), facts(paused_by=1), facts(is_weighing=True)],
    ids=["a new round", "a pause", "another branch"],
)
def test_the_wait_begins_again(clock, change):
    assert clock.at(10).last_call
    assert not clock.at(11, change).last_call


def test_the_wait_begins_again_with_each_pledge(clock):
    assert clock.at(10, facts(own_pledge=pledged(WITHOUT_2))).last_call
    assert not clock.at(11, facts(own_pledge=pledged(wish("end", 2)))).last_call


def test_the_wait_begins_again_after_sleeping_or_being_cut_off(clock):
    assert clock.at(10, facts(dropped={1, 2})).last_call
    assert not clock.at(11).last_call
    clock.now = 100
    assert not clock.at(100).last_call


def test_a_hand_waits_only_at_the_gate_and_longer_for_a_watcher_who_must_first_accept():
    def opens_at(**known):
        clock = Clock()
        return next(time for time in range(60) if clock.at(time, facts(absent={1}, **known)).gate)

    assert opens_at(is_gate_shut=True) == opens_at(returning={1}) == 0
    assert opens_at(is_gate_shut=True, returning={1}) == 5
    assert opens_at(is_gate_shut=True, returning={1}, says={1: {"hesitates": True}}) == 25


def test_a_choice_to_wait_lasts_a_patience_and_for_ever_if_nobody_wishes_to_go_on(clock):
    opposed, waiting = facts(says={1: {"wish": WITHOUT_2}}), Decision("wait", Offer("absent", (2,), ()))
    assert not Clock().at(100).wait
    clock.at(9, opposed)
    assert not clock.at(69, opposed, decision=waiting).wait
    assert clock.at(70, opposed, decision=waiting).wait


def test_the_others_have_two_patiences_to_answer_from_when_the_player_first_wishes(clock):
    known = facts(dropped={2})
    assert not clock.at(69, known).undecided
    assert not clock.at(192, known, wish=WITHOUT_2).undecided
    assert 1 in clock.at(193, known, wish=WITHOUT_2).undecided


def test_a_consent_is_for_one_lineup_and_soon_lapses(clock):
    assert clock.at(0, wish=WITHOUT_2).consents == {WITHOUT_2}
    assert not clock.at(1, facts(lineup=b"next")).consents
    assert clock.at(29).consents == {WITHOUT_2}
    assert not clock.at(30).consents
