"""Following a match without signing in it, and several people at one laptop."""

from pathlib import Path

import trio

from p2pcards.catalog import find_game
from p2pcards.engine.codec import decode_one_of, encode
from p2pcards.engine.spectator import Spectator
from p2pcards.engine.start import start_chain
from p2pcards.node.match.sync.exchange import Exchange, Reader
from p2pcards.node.match.sync.messages import MeshMessage
from p2pcards.node.match.sync.replica import Replica
from p2pcards.storage.log import Log
from tests.support.nodes.home import at_home, outcomes, setup_of


class Wire:
    """Stands in for `Peers`, and keeps what is sent."""

    def __init__(self):
        self.sent = []

    def send(self, key, message):
        self.sent.append(decode_one_of(encode(message), MeshMessage))

    def broadcast(self, message, but=()):
        pass


@at_home
async def test_a_replica_with_no_seat_catches_up_through_a_change_of_lineup(home):
    ann, bob = await home.sit_down(2)
    ann.answers = lambda offer: "go-on"
    await bob.has_turn(hand=1)
    bob.interrupt()
    report = await home.all_finish(ann)

    tv, path = home.player(), Path("tv.p2plog")
    await tv.start()
    chain = start_chain(report.terms, find_game)
    replica = Replica(chain, Log(path, tv.folder.disk.create(path), chain.format), tv._offload)
    replica.log.start_writing()
    asks, answers, views, spectator = Wire(), Wire(), [], Spectator()

    class Onlooker(Reader):
        def notice(self):
            spectator.look(chain)
            views.append(spectator.view)

    theirs, ours = Exchange(ann.match.ledger.replica, answers, Reader()), Exchange(replica, asks, Onlooker())
    ours.ask(b"ann")
    while asks.sent:
        theirs.answer(b"tv", asks.sent.pop())
        backlog = answers.sent.pop()
        await ours.take_backlog(b"ann", backlog)
    assert tv.folder.disk.read(path) == ann.log()
    assert {(view.seat, view.hand) for view in views if view} == {(None, ())}


@at_home
async def test_two_people_play_at_one_laptop_and_each_sees_only_their_own_cards(home):
    ann = home.player()
    await ann.start()
    await ann.enter(ann.laptop.play(setup_of("discards"), 3))
    chair, played = ann.match.chair(1), []
    while not (state := await chair.state.until(lambda s: s.ending or (s.view and s.view.prompt))).ending:
        assert (state.me, state.view.seat, ann.state.view.prompt) == (1, 1, None)
        assert set(state.view.hand).isdisjoint(ann.state.view.hand)
        await trio.sleep(5)
        assert chair.state.latest.awaited == (1,), "no bot plays in her place"
        assert chair.move(state.turn, state.view.moves[0])
        played.append(state.view.moves[0])
        await chair.state.until(lambda later, turn=state.turn: later.turn != turn or not later.view.prompt)
    assert (len(played), outcomes(await home.all_finish())) == (4, ["played", "played"])
