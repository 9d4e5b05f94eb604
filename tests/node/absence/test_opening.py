"""A player goes missing before the terms are signed by all."""

from tests.support.nodes.home import at_home, setup_of


async def without_cleo(home):
    """Cleo's laptop is cut off between the lobby and its first signature."""
    players = *_, cleo = [home.player(patience=8) for _ in range(3)]
    tickets = await home.meet(players, setup_of("discards", 1))
    home.lan.cut(cleo.network)
    for player, ticket in zip(players, tickets, strict=True):
        await player.enter(player.laptop.sit(ticket))
    return players


@at_home
async def test_both_sides_are_told_and_the_match_begins_when_the_network_is_back(home):
    ann, _, cleo = await without_cleo(home)
    offers = await ann.has_offer("absent"), await cleo.has_offer("offline")
    assert [(offer.seats, offer.choices) for offer in offers] == [
        ((2,), ("wait", "end")),
        ((0, 1), ("wait", "end")),
    ]
    home.lan.mend(cleo.network)
    assert (await home.all_finish()).changes == ()


@at_home
async def test_one_player_can_give_it_up_and_whoever_comes_back_is_told(home):
    ann, bob, cleo = await without_cleo(home)
    await ann.has_offer()
    ann.match.decide("end")
    for player in ann, bob:
        problem = (await player.until(lambda state: state.ending)).ending.problem
        assert (problem.key, problem.values) == ("never-started", {"names": "Cleo"})
    home.lan.mend(cleo.network)
    state = await cleo.until(lambda state: {player.presence for player in state.players[:2]} == {"left"})
    assert state.ending or "end" in state.offer.choices


@at_home
async def test_a_laptop_that_lost_its_log_in_the_first_hand_is_asked_when_nobody_sends_it(home):
    ann, bob = await home.sit_down(2, patience=8)
    await ann.has_turn()
    for player in bob, ann:
        await player.kill()
    del ann.drive.files[ann.state.log]
    await ann.resume()
    await ann.has_offer("offline")
    ann.match.decide("end")
    assert (await ann.until(lambda state: state.ending)).ending.problem.key == "resume-log-behind"
