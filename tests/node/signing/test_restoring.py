"""Data folders that were restored from a backup, or copied to a second laptop."""

import pytest
import trio
from msgspec.structs import replace

from p2pcards.engine.move_steps import CommitStep
from p2pcards.engine.terms import Terms
from p2pcards.node.seating import roll_call
from tests.support.nodes.gang import Gang
from tests.support.nodes.home import absences, always, at_home, first_choice, outcomes


async def move(player):
    state = await player.has_turn()
    player.match.move(state.turn, state.view.moves[0])
    await trio.sleep(1)


async def one_move_behind(home, ann, bob):
    """Bob's folder is put back as it was before his move, and he starts with no network."""
    await bob.has_turn()
    ann.idle, backup = True, bob.back_up()
    await move(bob)
    await bob.kill()
    bob.restore(backup)
    home.lan.cut(bob.network)
    await bob.resume()
    await trio.sleep(10)
    assert not any(state.view and state.view.prompt for state in bob.states)
    home.lan.mend(bob.network)
    ann.idle = False


@at_home
async def test_a_backup_one_move_old_signs_no_turn_twice_and_sits_in_at_the_next_deal(home):
    ann, bob, cleo = await home.sit_down(3, "spares")
    always("finish", ann, cleo)
    bob.answers = first_choice
    await one_move_behind(home, ann, bob)
    offer = await ann.has_offer()
    assert (offer.seats, ann.state.players[1].sits_out, "wait" in offer.choices) == ((1,), True, False)
    await cleo.has_turn()
    await bob.until(lambda state: state.players[1].absent)
    cleo.idle = False
    report = await home.all_finish()
    assert (report.verdict, [one.stood_in for one in report.dealings]) == ("valid", [(1,), ()])


@at_home
async def test_a_match_of_format_2_signs_nothing_on_a_time_out(home, monkeypatch):
    def old_terms(setup, seats, code, began):
        return Terms(2, replace(setup, patience=0), seats, code)

    monkeypatch.setattr(roll_call, "new_terms", old_terms)
    ann, bob = await home.sit_down(2)
    await one_move_behind(home, ann, bob)
    report = await home.all_finish()
    assert (report.terms.format, report.changes) == (2, ())


@pytest.mark.parametrize("as_copy", [False, True])
@at_home
async def test_a_folder_that_is_up_to_date_keeps_its_hand_unless_it_is_plainly_a_copy(home, as_copy):
    ann, bob = await home.sit_down(2, "spares", hands=1)
    always("finish", ann)
    bob.answers = first_choice
    await bob.has_turn()
    await bob.kill()
    bob.restore(bob.back_up(), as_copy)
    await bob.resume()
    assert (await home.all_finish()).dealings[0].recovered == (1,) * as_copy


@at_home
async def test_a_copy_from_between_hands_costs_only_new_keys(home):
    ann, bob = await home.sit_down(2)
    chain = bob.match.ledger.chain
    bob.on_step = lambda: (
        chain.score.completed and not chain.is_at_gate and chain.key_lineup(1) and bob.crash()
    )
    await bob.stopped()
    bob.on_step = lambda: None
    bob.restore(bob.back_up(), as_copy=True)
    await bob.resume()
    report = await home.all_finish()
    assert (outcomes(report), absences(report)) == (["played"] * 2, ())
    assert not any(state.offer for state in ann.states)


@at_home
async def test_a_backup_from_before_other_restarts_is_still_heard(home):
    _, bob = await home.sit_down(2, hands=1)
    await bob.has_turn()
    backup = bob.back_up()
    for _ in range(2):
        await bob.kill()
        await bob.resume()
        await bob.has_turn()
    await bob.kill()
    bob.restore(backup)
    await bob.resume()
    assert not absences(await home.all_finish())


@at_home
async def test_a_backup_outdoes_the_nonce_of_a_pledge_that_it_knows_nothing_of(home):
    ann, bob, cleo = await home.sit_down(3, hands=1)
    await bob.has_turn()
    await trio.sleep(1)  # Cleo has stored the last round too.
    backup, cleo.drive.room = bob.back_up(), 0
    for _ in range(2):
        await bob.kill()
        await bob.resume()
        await trio.sleep(2)
    await bob.kill()
    bob.restore(backup)
    await bob.resume()
    await trio.sleep(2)
    assert ann.match.ledger.pledged.nonces == ((1, bob.match.ledger.nonce),)
    cleo.drive.room = None
    assert not absences(await home.all_finish())


@at_home
async def test_a_backup_notices_a_commitment_of_its_own_that_comes_with_an_opening(home):
    ann, gang = await Gang.sit_down(home, 1, 2, "medley", auto=False)
    await gang.play_along(lambda: isinstance(gang.chain.step, CommitStep))
    await ann.until(lambda state: state.view and state.view.prompt and state.view.moves[0].verb == "bid")
    backup = ann.back_up()
    await gang.until(lambda: 0 in gang.chain.entries)
    gang.identities[0] = ann.match.ledger.identity  # as if the forgotten run had pledged
    opening = gang.opening(gang.chain.successor((), "finish"))
    await ann.kill()
    ann.restore(backup)
    await ann.resume()
    await trio.sleep(5)
    assert not ann.state.players[0].sits_out
    gang.send(opening)
    await ann.until(lambda state: state.players[0].sits_out)


@at_home
async def test_a_second_laptop_with_the_same_key_is_turned_away_and_disturbs_nobody(home):
    ann, bob = await home.sit_down(2)
    await bob.has_turn()
    twin = home.player()
    twin.folder = type(bob.folder)(bob.folder.path, twin.folder.disk)
    twin.restore(bob.back_up(), as_copy=True)
    await twin.resume()
    assert (await twin.match.ended()).ending.problem.key == "seat-in-use"
    await twin.stand_up()
    bob.idle = False
    assert (await home.all_finish(ann, bob)).changes == ()
    assert not any(state.offer for state in ann.states)


@at_home
async def test_laptops_that_all_restart_need_no_question(home):
    players = await home.sit_down(3, "medley", bots=1)
    await players[1].has_turn()
    for player in players:
        await player.kill(power_cut=True)
    for player in players:
        await player.resume()
    report = await home.all_finish()
    assert (len(report.changes), absences(report)) == (1, ())
    assert not any(state.offer for player in players for state in player.states)


@at_home
async def test_a_restarted_laptop_is_not_blamed_for_waiting_on_one_that_is_gone(home):
    ann, bob, cleo = await home.sit_down(3, "spares", patience=8)
    always("finish", ann, bob)
    await bob.has_turn()
    for player in cleo, bob:
        await player.kill()
    await bob.resume()
    assert [change.absent for change in (await home.all_finish(ann, bob)).changes] == [(2,)]
