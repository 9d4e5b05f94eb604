"""What players could gain from branches, without ever telling a lie that the log can prove."""

import trio

from p2pcards.engine.move_steps import MoveStep
from p2pcards.node.match.sync.messages import News
from tests.support.nodes.gang import Gang
from tests.support.nodes.home import always, at_home, lose, outcomes

A_WHILE = 2
"""Seconds on the mock clock: long enough for a laptop to check a short branch."""


def play_apart(gang, until):
    """On a branch where the gang signs for every seat."""
    while not until():
        gang.offer(gang.honest(gang.chain.awaited[0]))


async def to_last_move(gang):
    await gang.to_turn(MoveStep, 2)
    gang.offer(gang.honest(2))
    await gang.to_turn(MoveStep, 2)


def go_on_without(gang, *absent):
    gang.offer(gang.opening(gang.chain.successor(absent, "redeal")))
    for crook in gang.members.values():
        crook.presence.update(lineup=gang.chain.lineup)


@at_home
async def test_losers_cannot_have_a_branch_founded_by_one_who_steps_down_at_once(home):
    ann, gang = await Gang.sit_down(home, 1, 3, hands=3, auto=False)
    earlier = gang.opening(gang.chain.successor((0, 2, 3), "redeal"))
    await gang.play_along(lambda: gang.chain.score.completed)
    await gang.go_back_to(earlier)
    await trio.sleep(A_WHILE)
    go_on_without(gang, 0, 1)
    await trio.sleep(A_WHILE)
    assert (ann.state.offer.kind, outcomes(ann.state)) == ("parted", ["played"])


@at_home
async def test_a_result_that_replaces_a_completed_hand_is_not_taken_unasked(home):
    ann, gang = await Gang.sit_down(home, 1, 2, hands=2, auto=False)
    await to_last_move(gang)
    earlier = gang.opening(gang.chain.successor((0,), "redeal"))
    gang.offer(gang.honest(2))
    seen = (await ann.until(lambda state: state.results)).results
    await gang.go_back_to(earlier)
    await trio.sleep(A_WHILE)
    play_apart(gang, lambda: gang.chain.is_sealed)
    await trio.sleep(A_WHILE)
    assert (ann.state.results, ann.state.ending) == (seen, None)
    assert (ann.state.offer.kind, ann.state.offer.branch.hands_lost) == ("ended", 1)
    ann.match.decide("sit-in")
    assert (await ann.until(lambda state: state.ending)).fingerprint == gang.chain.head


@at_home
async def test_a_laptop_moves_to_the_branch_that_was_offered_and_not_to_another_from_the_same_fork(home):
    ann, gang = await Gang.sit_down(home, 1, 2, hands=3, auto=False)
    ann.idle = True
    fork = gang.opening(gang.chain.successor((0,), "redeal"))
    await gang.go_back_to(fork)
    await ann.has_offer("left-behind")
    gang.offer(gang.opening(gang.chain.successor((0, 1), "redeal")))
    await ann.until(lambda state: state.offer.branch.is_alone)
    gang.members[1].peers.send(gang.terms.seats[0].key, News(fork))
    await ann.until(lambda state: not state.offer.branch.is_alone)
    ann.match.decide("sit-in")
    state = await ann.until(lambda state: state.players[0].absent)
    assert not state.players[1].absent


@at_home
async def test_a_watcher_who_would_step_in_first_accepts_what_was_dealt_alone(home):
    ann, bob = await home.sit_down(2, hands=4, patience=8)
    always("go-on", ann)
    await lose(bob, hand=0)
    await ann.has_turn(hand=1)
    await bob.resume()
    await bob.has_offer("left-behind")
    bob.match.decide("sit-in")
    ann.idle = False
    await bob.has_offer("accept")
    await ann.stand_up()
    await bob.until(lambda state: state.players[0].presence == "left")
    await trio.sleep(A_WHILE)
    assert bob.state.offer.kind == "accept"
    bob.match.decide("sit-in")
    assert "go-on" in (await bob.has_offer("absent")).choices


@at_home
async def test_joining_a_branch_accepts_no_hand_that_was_dealt_alone_before_it_forked(home):
    ann, gang = await Gang.sit_down(home, 1, 3, hands=3, auto=False)
    await gang.go_back_to(gang.opening(gang.chain.successor((0, 2, 3), "redeal")))
    await ann.has_offer("left-behind")
    ann.match.decide("sit-in")
    await ann.until(lambda state: state.players[0].absent)
    play_apart(gang, lambda: gang.chain.score.completed)
    go_on_without(gang, 0)
    await ann.until(lambda state: not state.players[3].absent)
    assert ann.state.offer.kind == "accept"
    gang.offer(gang.opening(gang.chain.successor((0, 3), "redeal")))
    for seat in 1, 2:
        gang.members[seat].presence.update(lineup=gang.chain.lineup)
    assert not (await ann.has_offer("left-behind")).branch.is_alone
    ann.match.decide("sit-in")
    await ann.until(lambda state: state.players[3].absent)
    await trio.sleep(A_WHILE)
    assert ann.state.offer and ann.state.offer.kind == "accept"


@at_home
async def test_a_hand_that_the_leavers_finished_otherwise_before_they_forked_counts_as_lost(home):
    ann, gang = await Gang.sit_down(home, 1, 2, hands=3, auto=False)
    ann.answers = lambda offer: "finish" if offer.kind == "absent" else None
    await to_last_move(gang)
    withheld = gang.honest(2)
    theirs = gang.twin([*gang.records, withheld])
    await ann.has_turn(hand=1)
    gang.records = theirs.records
    await gang.go_back_to(theirs.opening(theirs.chain.successor((0,), "redeal")))
    await trio.sleep(A_WHILE)
    gang.send(withheld)
    assert (await ann.has_offer("split")).branch.hands_lost == 1
