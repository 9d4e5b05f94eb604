"""Colluders send a laptop whatever they can sign or replay, at random, while it plays and restarts."""

import io
from contextlib import suppress

import pytest
import trio

from p2pcards.engine.records import NOTHING, Evidence, Opening, Signed, Unfit
from p2pcards.node.match.signing.recall import Recall
from p2pcards.node.match.sync.messages import Backlog, Want, Wish
from p2pcards.storage.verify import verify_log
from tests.support.nodes.gang import Gang
from tests.support.nodes.home import LONGEST_WAIT, Home

pytestmark = pytest.mark.thorough


SEATINGS = [
    Wish(absent, plan)
    for absent in [(), (0,), (1,), (2,), (0, 1), (1, 2)]
    for plan in ("finish", "finish", "redeal", "end")
]


class Mischief:
    def __init__(self, home, ann, gang):
        self.random, self.ann, self.gang = home.random, ann, gang
        self.stale = []

    async def step(self):
        deeds = [self.play] * 5 + [
            self.wish,
            self.pledge,
            self.agree,
            self.replay,
            self.ask,
            self.wait,
            self.restart,
        ]
        await self.random.choice(deeds)()
        await trio.sleep(0.1)

    async def play(self):
        for _ in range(3):
            for seat in self.gang.owed()[:1]:
                self.gang.offer(self.gang.honest(seat))
            await trio.sleep(0.1)

    async def wish(self):
        chain, seating = self.gang.chain, self.random.choice(SEATINGS)
        for crook in self.gang.members.values():
            crook.presence.update(
                lineup=self.random.choice([chain.lineup, chain.lineup, *chain.lineups]),
                mark=max(chain.mark + self.random.choice([-1, 0, 0, 0, 1]), 0),
                wish=self.random.choice([seating, seating, None]),
                left=self.random.random() < 0.2,
            )

    async def pledge(self):
        """Signs a successor, and sends it now or keeps it for later."""
        gang, seating = self.gang, self.random.choice(SEATINGS)
        opening = gang.opening(gang.chain.successor(seating.absent, seating.plan))
        self.stale += [opening, *opening.entries]
        if self.random.random() < 0.5:
            for record in *opening.entries, opening:
                gang.send(record)
            with suppress(Unfit):
                gang.accept(opening)

    async def agree(self):
        """Signs whatever Ann has pledged or wishes."""
        gang, wish = self.gang, self.ann.match.presence.status.wish
        if wish:
            for crook in gang.members.values():
                crook.presence.update(lineup=gang.chain.lineup, mark=gang.chain.mark, wish=wish, left=False)
            await trio.sleep(0.5)
        if pledged := self.ann.match.ledger.pledged:
            for signed in gang.opening(pledged).entries:
                gang.send(signed)

    async def replay(self):
        records = self.random.choices([*self.gang.heard, *self.gang.records, *self.stale], k=6)
        entries = tuple(record for record in records if isinstance(record, Signed))
        if entries:
            records += [Evidence(entries[:1]), Evidence(entries[:2]), Opening(entries[:3])]
        self._tell(Backlog(tuple(records), int(self.random.random() < 0.5)))

    async def ask(self):
        chain, choice = self.gang.chain, self.random.choice
        round = choice([0, 1, chain.round, chain.round + 1, self.random.randrange(40), 2**32 - 1])
        self._tell(Want(choice(chain.lineups), round, choice([chain.head, NOTHING]), choice([(), (0, 7)])))

    async def wait(self):
        await trio.sleep(self.random.choice([1, 7, 25]))

    async def restart(self):
        # Half-written junk in a log that is still being fetched again needs the player's help.
        remembers = self.ann.match.ledger.recall is not Recall.LACKS_HANDS
        await self.ann.kill(power_cut=remembers and self.random.random() < 0.5)
        if self.random.random() < 0.3:
            self.ann.drive.files.pop(self.ann.state.log, None)
        await self.ann.resume()
        await trio.sleep(2)
        for record in self.gang.records:
            if self.random.random() < 0.97:
                self.gang.send(record)

    def _tell(self, message):
        self.gang.members[2].peers.send(self.gang.terms.seats[0].key, message)


async def an_evening_of_mischief(home):
    ann, gang = await Gang.sit_down(home, 1, 2, bots=home.seed % 2, hands=4)
    mischief = Mischief(home, ann, gang)
    for _ in range(40):
        if not ann.state.ending and trio.current_time() < LONGEST_WAIT - 60:
            await mischief.step()
    problem = ann.state.ending and ann.state.ending.problem
    assert not problem or problem.key == "resume-log-behind"
    report = verify_log(io.BytesIO(ann.log()))
    assert report.verdict not in ("damaged", "unreadable")
    assert not (report.cheat and report.cheat.culprit == 0)
    assert gang.heard_each_round_once(0)


@pytest.mark.parametrize("seed", range(8))
def test_the_laptop_neither_crashes_nor_signs_twice_nor_looks_guilty(seed):
    home = Home(seed)
    home.run(lambda: an_evening_of_mischief(home))
