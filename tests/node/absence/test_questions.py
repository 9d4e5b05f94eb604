"""What a player is asked, with which advice, and what answers for them."""

from p2pcards.engine.phase import Phase
from p2pcards.node.match.absence.answers import Decision, Manner, answer, choice_of
from p2pcards.node.match.absence.question import questions
from p2pcards.node.match.signing.recall import Recall
from p2pcards.node.match.state import Offer
from tests.support.absence.facts import branch, facts, only, overdue, pledged, wish

ABSENT = Offer("absent", (2,), ("finish", "go-on", "wait", "end"))


def asked(known, *missing, accepted=0, **due):
    """Each question in a line: its kind, and then its choices."""
    offers = questions(known, overdue(**due), frozenset(missing), accepted)
    return [f"{offer.kind}: {' '.join(offer.choices)}" for offer in offers]


def about(kind, other):
    return Offer(kind, other.side, ("sit-in", "stay"), branch=other)


def answered(offer, known=None, decision=None, manner=Manner.PERSON, **due):
    return answer(known or facts(), overdue(**due), offer, decision, manner)


def test_nothing_is_asked_with_nobody_missing_or_nothing_to_go_on_with():
    assert asked(facts()) == []
    assert asked(facts(phase=Phase.SEALING), 2) == []
    assert asked(facts(own_pledge=pledged(wish("finish"))), 2) == ["absent: finish go-on wait end"]


def test_a_match_that_has_not_begun_can_only_be_waited_for_or_ended():
    unopened = {"phase": Phase.OPENING, "own_pledge": pledged(None), "allows": only()}
    assert asked(facts(**unopened), 2) == ["absent: wait end"]
    assert asked(facts(**unopened, dropped={1, 2}), 1, 2, offline=True) == ["offline: wait end"]
    assert asked(facts(**unopened, recall=Recall.LACKS_HANDS), 2) == ["absent: go-on wait end"]


def test_only_what_can_be_signed_is_offered_and_finishing_comes_first_unless_it_shows_a_hand():
    assert asked(facts(allows=only("redeal")), 2) == ["absent: go-on wait"]
    assert asked(facts(phase=Phase.PREPARING), 2) == ["absent: go-on wait end"]
    assert asked(facts(would_know_all=lambda absent: True), 2) == ["absent: go-on finish wait end"]


def test_a_laptop_that_may_be_cut_off_goes_on_alone_only_after_a_long_wait():
    assert asked(facts(dropped={1, 2}), 1, 2) == ["offline: wait end"]
    assert asked(facts(dropped={1, 2}), 1, 2, offline=True) == ["offline: wait finish go-on end"]
    assert asked(facts(left={1, 2}), 1, 2) == ["absent: finish go-on wait end"]
    assert asked(facts(dropped={2}), 2) == ["absent: finish go-on wait end"]


def test_a_watcher_is_deserted_only_if_it_can_sign_nothing():
    assert asked(facts(absent={0}, allows=only()), 1, 2) == ["deserted: wait"]
    assert asked(facts(absent={0}, allows=only("end")), 1, 2) == ["absent: wait end"]
    assert asked(facts(absent={0}, allows=only("redeal")), 1, 2) == ["absent: go-on wait"]
    assert asked(facts(allows=only()), 1, 2) == ["absent: wait"]


def test_a_watcher_is_asked_once_to_accept_hands_dealt_alone_while_a_seat_can_be_had():
    assert asked(facts(absent={0}, hands_alone=1)) == ["accept: sit-in stay"]
    assert asked(facts(absent={0}, hands_alone=1), accepted=1) == []
    assert asked(facts(absent={0}, hands_alone=1, phase=Phase.SEALING)) == []
    assert asked(facts(hands_alone=1)) == []


def test_a_branch_that_is_unfair_or_was_signed_by_the_unseated_is_not_offered():
    assert asked(facts(branches=(branch(2, is_fair=False),)), 2) == ["parted: finish go-on end"]
    assert asked(facts(absent={2}, branches=(branch(2),))) == []
    nobody_else = facts(absent={0, 2}, branches=(branch(2, followers=(1, 2)),))
    assert asked(nobody_else) == ["left-behind: sit-in stay"]


def test_after_a_split_only_the_smaller_side_is_asked_and_only_to_a_match_in_play():
    def split(*side, players=4, **changes):
        return asked(facts(players, branches=(branch(*side, **{"against": b"a"} | changes),)))

    assert split(1, 2, 3) == split(2, 3, against=b"c") == ["split: sit-in stay"]
    assert split(3) == split(2, 3) == split(1, 2, 3, is_stopped=True) == []


def test_whoever_is_left_behind_is_advised_to_join_a_side_as_large_but_an_early_end_needs_more():
    def advice(*side, players=4, phase=Phase.PREPARING, **changes):
        return asked(facts(players, phase=phase, branches=(branch(*side, **changes),)), *side)[0]

    assert advice(2, 3) == "left-behind: sit-in go-on end"
    assert advice(3) == "left-behind: go-on sit-in end"
    assert advice(3, phase=Phase.SEALING) == "left-behind: sit-in end"
    assert advice(2, 3, is_over=True) == "ended: sit-in go-on"
    assert advice(2, 3, is_over=True, is_stopped=True) == "ended: go-on sit-in"
    assert advice(1, players=2, is_over=True, is_stopped=True) == "ended: sit-in go-on"


def test_a_decision_stands_for_the_same_question_about_no_more_players():
    def stands(choice, before, now):
        return answered(now, decision=Decision(choice, before)) == choice

    offline, behind = Offer("offline", (1, 2), ABSENT.choices), Offer("left-behind", (2,), ABSENT.choices)
    assert stands("go-on", offline, ABSENT) and stands("go-on", behind, behind)
    assert stands("wait", ABSENT, ABSENT)
    assert not stands("wait", offline, ABSENT)
    assert not stands("go-on", ABSENT, offline)
    assert not stands("go-on", ABSENT, behind) and not stands("go-on", behind, ABSENT)
    assert not stands("go-on", ABSENT, Offer("absent", (2,), ("wait",)))


def test_only_a_decision_to_wait_runs_out():
    assert answered(ABSENT, decision=Decision("wait", ABSENT), wait=True) is None
    assert answered(ABSENT, decision=Decision("end", ABSENT), wait=True) == "end"


def test_the_others_choices_are_read_from_their_statuses():
    known = facts(5, dropped={4}, says={1: {"wish": wish("redeal", 4)}, 2: {"waits": True}})
    assert [choice_of(known, player) for player in (1, 2, 3, 4)] == ["go-on", "wait", None, None]


def test_an_end_is_taken_unasked_only_from_all_the_others_and_with_nothing_in_doubt():
    assert answered(about("ended", branch(1, 2))) == "sit-in"
    assert answered(about("left-behind", branch(1, 2))) is None
    assert answered(about("ended", branch(1)), facts(2)) is None
    assert answered(about("ended", branch(1, 2)), facts(4)) is None
    assert answered(about("ended", branch(1, 2, is_alone=True))) is None
    assert answered(about("ended", branch(1, 2, is_stopped=True, hands_lost=1))) is None


def test_auto_sits_in_when_advised_unless_that_accepts_something_doubtful():
    def auto(offer):
        return answered(offer, manner=Manner.AUTO)

    for harmless in {}, {"is_over": True}, {"takes_hand": True}:
        assert auto(about("left-behind", branch(1, 2, **harmless))) == "sit-in"
    for doubtful in {"is_alone": True}, {"is_over": True, "takes_hand": True}:
        assert auto(about("left-behind", branch(1, 2, **doubtful))) == "stay"
    assert auto(Offer("accept", (1,), ("sit-in", "stay"))) == "stay"
    assert auto(Offer("left-behind", (2,), ("go-on", "sit-in"), branch=branch(2))) == "go-on"


def test_auto_finishes_the_hand_and_a_resting_player_only_goes_along():
    def choices(**said):
        return [answered(ABSENT, facts(says={1: said}), manner=manner) for manner in Manner]

    assert list(Manner) == [Manner.PERSON, Manner.RESTING, Manner.AUTO]
    assert choices() == choices(wish=wish("end", 2)) == [None, None, "finish"]
    assert choices(wish=wish("redeal", 2)) == [None, "finish", "go-on"]


def test_no_new_deal_is_taken_unasked_from_the_missing_player_or_where_a_leaver_forfeits():
    again = {"wish": wish("redeal", 2)}
    assert answered(ABSENT, facts(says={1: again}, forfeits=True), manner=Manner.AUTO) == "finish"
    assert [answered(ABSENT, facts(says={2: again}), manner=one) for one in Manner] == [None, None, "finish"]


def test_waiting_comes_first_where_going_on_would_cost_a_player_who_may_come_back():
    def first(**known):
        return asked(facts(**{"stakes": {2: (2,)}} | known), 2)[0].split()[1]

    assert first() == first(dropped={2}) == first(left={2}, forfeits=True) == "wait"
    assert first(left={2}) == first(dropped={2}, stakes={}) == "finish"


def test_nobody_waits_for_a_player_who_left_for_good_or_has_no_key():
    for known in facts(leavers={2}, stakes={2: (2,)}, forfeits=True), facts(keyless={2}):
        assert asked(known, 2) == ["absent: finish go-on end"]


def test_a_question_says_who_would_lose_a_hand_and_why_to_deal_again():
    def offer(**known):
        return next(questions(facts(**known), overdue(), frozenset({2}), 0))

    assert offer(stakes={1: (1,), 2: (2, 4)}).costs == (2, 4)
    assert offer(was_recovered=True).why_redeal == "second-recovery"
    assert offer(was_recovered=True).choices[:2] == ("go-on", "finish")
    assert offer(was_recovered=True, forfeits=True).why_redeal == ""
    assert offer(would_know_all=lambda absent: True).why_redeal == "two-left"
    for known in (
        {},
        {"was_recovered": True, "unstaked": {2}},
        {"was_recovered": True, "allows": only("redeal")},
    ):
        assert offer(**known).why_redeal == ""


def test_an_end_that_takes_a_hand_is_never_taken_unasked():
    assert answered(about("ended", branch(1, 2, takes_hand=True))) is None


def test_auto_sees_how_a_hand_that_was_taken_from_it_ends_before_it_sits_in():
    def auto(known=None, **changes):
        other = branch(1, 2, **{"takes_hand": True, "is_in_taken_hand": True} | changes)
        return answered(about("left-behind", other), known, manner=Manner.AUTO)

    assert auto() is None
    assert auto(is_in_taken_hand=False) == auto(against=b"a") == "sit-in"
    assert auto(facts(dropped={1, 2})) == auto(is_alone=True) == "stay"


def test_a_player_who_says_nothing_takes_the_advice_once_another_has_long_wished_to_go_on():
    going_on = facts(says={1: {"wish": wish("redeal", 2)}})
    assert answered(ABSENT, going_on, answer=True) == "finish"
    assert answered(ABSENT, going_on) is None
    assert answered(ABSENT, facts(says={1: {"wish": wish("end", 2)}}), answer=True) is None
    behind = Offer("left-behind", (2,), ABSENT.choices, branch=branch(2))
    assert answered(behind, going_on, answer=True) is None
