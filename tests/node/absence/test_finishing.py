"""The hand outlives its player."""

import pytest
import trio

from p2pcards.engine.move_steps import CommitStep
from p2pcards.engine.phase import Phase
from p2pcards.rules.requests import Race
from tests.support.nodes.home import always, at_home, first_choice, lose, outcomes

pytestmark = pytest.mark.thorough


@at_home
async def test_the_first_choice_finishes_the_hand_and_the_stayers_keep_their_cards(home):
    ann, bob, cleo = await home.sit_down(3, "spares")
    await lose(cleo)
    hands = [(await player.until(lambda state: state.offer)).view.hand for player in (ann, bob)]
    ann.answers = bob.answers = first_choice
    report = await home.all_finish(ann, bob)
    for player, hand in zip((ann, bob), hands, strict=True):
        assert {state.view.hand for state in player.states if state.stage == "recovering"} == {hand}
    assert outcomes(report) == ["played", "played"]
    assert [(one.dealt_by, one.recovered) for one in report.dealings] == [((0, 1, 2), ()), ((0, 1), (2,))]


@pytest.mark.parametrize(
    ("game", "choices"),
    [("discards", ("go-on", "finish", "wait", "end")), ("unbending", ("go-on", "wait", "end"))],
    ids=["two stayers and no stock", "a game that has not opted in"],
)
@at_home
async def test_dealing_again_comes_first(home, game, choices):
    ann, _, cleo = await home.sit_down(3, game)
    await cleo.has_turn()
    await cleo.stand_up()
    assert (await ann.has_offer()).choices == choices


@at_home
async def test_auto_deals_again_with_a_person_who_chooses_that(home):
    ann, bob, cleo = await home.sit_down([home.player(auto=True), home.player(), home.player()], "spares")
    always("go-on", bob)
    await lose(cleo)
    assert outcomes(await home.all_finish(ann, bob)) == ["played", "void", "played"]


@pytest.mark.parametrize("mishap", ["a second departure", "a power cut"])
@at_home
async def test_a_fault_in_the_middle_of_a_recovery(home, mishap):
    ann, bob, cleo, dima = await home.sit_down(4, "spares", patience=8)
    always("finish", ann, bob, cleo)
    await lose(dima)
    chain = ann.match.ledger.chain
    ann.on_step = lambda: chain.phase is Phase.RECOVERING and chain.round == 4 and ann.crash(power_cut=True)
    await ann.stopped()
    ann.on_step = lambda: None
    if mishap == "a power cut":
        await ann.resume()
    report = await home.all_finish(*[ann] * (mishap == "a power cut"), bob, cleo)
    assert outcomes(report) == ["played", "played"]
    assert report.dealings[1].recovered == ((3,) if mishap == "a power cut" else (0, 3))


@at_home
async def test_a_time_that_was_given_stands_when_the_round_is_repeated(home):
    ann, bob, cleo = await home.sit_down(3, "medley", hands=1, patience=8)
    always("finish", ann, bob)
    chain = cleo.match.ledger.chain

    def vanish_in_the_race():
        if chain.hand and isinstance(chain.hand.request, Race) and isinstance(chain.step, CommitStep):
            cleo.crash(power_cut=True)

    cleo.on_step = vanish_in_the_race
    await home.all_finish(ann, bob)
    for player in ann, bob:
        races = {s.turn for s in player.states if s.view and s.view.prompt and s.view.prompt.kind == "race"}
        assert len(races) == 1


@pytest.mark.parametrize("choice", ["finish", "go-on"])
@at_home
async def test_whoever_sees_her_cards_and_leaves_is_not_seated_until_that_hand_is_complete(home, choice):
    ann, bob, cleo = await home.sit_down(3, "spares", patience=8)
    always(choice, ann, bob)
    await cleo.has_turn()
    cleo.answers, cleo.idle = lambda offer: "sit-in", False
    cleo.thinks = lambda: 0.1
    await cleo.stand_up()
    await ann.until(lambda state: state.players[2].absent)
    await cleo.resume()
    report = await home.all_finish()
    played = [
        one for one, result in zip(report.dealings, report.results, strict=True) if result.outcome != "void"
    ]
    assert [one.stood_in for one in played] == [(2,), ()]
    await trio.sleep(1)
    assert any(state.players[2].watching for state in ann.states)
