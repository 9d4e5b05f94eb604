"""A match in play on this laptop. One task does all that touches the engine, each thing in turn."""

from collections import deque
from collections.abc import Iterable
from functools import partial
from math import ceil
from random import Random

import trio

from p2pcards.engine.records import NOTHING
from p2pcards.engine.sealing import SealStep
from p2pcards.errors import Problem
from p2pcards.net.feed import Feed
from p2pcards.net.mesh.mesh import Linked
from p2pcards.node.company.company import Company
from p2pcards.node.company.messages import MAX_PATIENCE, Backlog, News, Notice, Status, Want
from p2pcards.node.company.peers import Arrival, Peers
from p2pcards.node.display import Display
from p2pcards.node.machine import Offload
from p2pcards.node.replica.exchange import Exchange
from p2pcards.node.seats.ledger import Ledger
from p2pcards.node.seats.seats import Seats
from p2pcards.node.settings import Settings
from p2pcards.node.state import Choice, Ending, MatchState
from p2pcards.node.succession.absence import Absence
from p2pcards.node.succession.handover import Handover
from p2pcards.node.succession.pledges import Pledges
from p2pcards.rules.bot import Consultant
from p2pcards.rules.game import find_bot
from p2pcards.rules.moves import Move

_TICK = 0.25
_INBOX = 32
_CATCH_UP = 3.0
"""After a restart: how long to wait for the peers' news before signing anything."""
_LINGER = 10.0
"""After the end: how long to stay for peers that lack the last entries."""
_LAST_CALL = 2.5
"""The least wait for a missing entry that ends the match, even if its player left: a peer may have it."""
_GOODBYE = 0.5


class Match:
    def __init__(self, ledger: Ledger, peers: Peers, settings: Settings, offload: Offload) -> None:
        self.ledger, self._chain = ledger, ledger.chain
        self.peers = peers
        self._settings = settings
        self._offload = offload
        status = Status(
            self._chain.lineup, self._chain.score.completed, min(ceil(settings.patience), MAX_PATIENCE)
        )
        self.company = Company(self._chain.terms, ledger.identity, ledger.sitting.starts, peers, status)
        self._pledges = Pledges(ledger)
        self._absence = Absence(ledger, self.company, self._pledges, settings.patience, settings.auto)
        self._handover = Handover(ledger, self.company, self._pledges, self._absence)
        self._exchange = Exchange(ledger, peers, self._pledges, self._handover, self._show)
        self._seats = Seats(ledger, settings.auto, settings.paced, offload)
        self._display = Display(ledger, self.company, self._absence, self._seats.person, settings.auto)
        self.state = self._display.feed
        self._inbox: deque[Arrival] = deque()
        self._room = trio.Semaphore(_INBOX)
        self._wake = trio.Event()
        self._turns = Feed(None)
        restarted = ledger.sitting.starts > 1 and self._absence.others
        self._cautious_until = trio.current_time() + (_CATCH_UP if restarted else 0)

    # What the player can do

    def move(self, turn: int, move: Move) -> bool:
        """False if the move is stale or not legal."""
        self._wake.set()
        return self._seats.person.move(turn, move)

    def react(self, milliseconds: int | None) -> None:
        """The time since the signal was shown; None for a press with no signal on the screen."""
        self._seats.person.react(milliseconds)
        self._wake.set()

    def decide(self, choice: Choice) -> None:
        self._absence.decide(choice)
        self._wake.set()

    def say(self, text: str) -> None:
        self.company.say(text)
        self._wake.set()

    async def hint(self) -> Move | None:
        """What the smart bot would do now."""
        view = self.state.latest.view
        if view is None or view.prompt is None or view.prompt.kind == "race":
            return None
        bot = Consultant(find_bot(self._chain.score.game, "smart"), Random(self.state.latest.turn))
        answer = await self._offload(partial(bot, view))
        return answer if isinstance(answer, Move) else None

    async def ended(self) -> MatchState:
        return await self.state.until(lambda state: state.ending)

    # Its life

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.company.beat)
            nursery.start_soon(self._receive)
            nursery.start_soon(self._report_trouble)
            while True:
                self._wake = trio.Event()
                try:
                    busy = await self._work()
                except Problem as problem:
                    self._display.ending = self._display.ending or Ending("failed", problem=problem)
                    busy = True
                    self.company.update(left=True)
                self._show()
                self._turns.publish(None)
                if busy or self._inbox:
                    await trio.lowlevel.checkpoint()
                    continue
                with trio.move_on_at(min(self._seats.deadline or float("inf"), trio.current_time() + _TICK)):
                    await self._wake.wait()

    async def linger(self) -> None:
        """Stays until the other players have the whole log too."""
        ending = self._display.ending
        if ending is None or ending.kind == "failed":
            return
        if self._settings.auto and self._chain.is_sealed:
            # No person is kept waiting, so a player who dropped in the last round has time to come back.
            with trio.move_on_after(self._settings.patience):
                await self._turns.until(lambda _: not self._lacking_the_end(self._absence.others))
        with trio.move_on_after(_LINGER):
            await self._turns.until(lambda _: not self._lacking_the_end(self.company.statuses()))

    async def say_goodbye(self) -> None:
        self.company.update(left=True, wish=None, invitation=None)
        with trio.move_on_after(_GOODBYE, shield=True):
            await self.peers.flush()

    def _lacking_the_end(self, players: Iterable[int]) -> bool:
        """Whether any of them may still want the last entries."""
        return any(
            status is None or (status.lineup in self._chain.lineups and not (status.done or status.left))
            for status in map(self.company.last_status, players)
        )

    async def _receive(self) -> None:
        while True:
            await self._room.acquire()
            self._inbox.append(await self.peers.receive())
            self._wake.set()

    async def _report_trouble(self) -> None:
        with self.ledger.trouble.follow() as troubles:
            async for trouble in troubles:
                if trouble is not self.state.latest.trouble:
                    self._display.amend(trouble=trouble)

    def _show(self) -> None:
        self._seats.follow()
        self._display.is_cautious = self._is_cautious()
        self._display.refresh()

    # One turn of the loop

    async def _work(self) -> bool:
        """True if something was done, and there may be more."""
        if self._inbox:
            self._room.release()
            await self._handle(*self._inbox.popleft())
        if self._display.ending:
            if self.ledger.is_closed and not self._lacking_the_end(self._absence.others):
                self.ledger.drop_resume_file()
            return False
        if ending := self._ending():
            await self.ledger.close_match()
            self._display.ending = ending
            self.company.update(
                lineup=self._chain.lineup, hands=self._chain.score.completed, wish=None, done=True
            )
            return True
        self._exchange.ask_if_stalled()
        await self.ledger.remember(self.peers.known)
        return await self._exchange.take_what_is_due() or await self._change_lineup() or await self._play()

    async def _handle(self, peer: bytes, message: object) -> None:
        playing = self._display.ending is None
        match message:
            case Linked():
                self.company.announce()
                self._exchange.ask(peer)
            case Notice():
                self.company.hear(message, peer)
            case Want():
                self._exchange.answer(peer, message)
            case News(record) if playing:
                await self._exchange.take(record, peer)
            case Backlog() if playing:
                await self._exchange.take_backlog(peer, message)

    def _ending(self) -> Ending | None:
        chain, absence = self._chain, self._absence
        if self.ledger.cheat:
            return Ending("cheated", cheat=self.ledger.cheat)
        if chain.is_sealed:
            return Ending("finished" if chain.score.is_over else "stopped")
        absence.review()
        waited = trio.current_time() - absence.since
        if self.ledger.is_behind and not absence.others and waited > self._settings.patience:
            raise Problem("resume-log-behind", path=self.ledger.log.path)
        if waited < _LAST_CALL or not absence.awaited or not absence.awaited <= absence.missing:
            return None
        if isinstance(chain.step, SealStep) and not (absence.offer and absence.offer.kind == "left-behind"):
            return Ending("unsealed", tuple(chain.awaited))
        if chain.lineup == NOTHING and self.ledger.knows_its_past:
            names = ", ".join(chain.terms.seats[seat].name for seat in sorted(absence.awaited))
            return Ending("failed", problem=Problem("never-started", names=names))
        return None

    async def _change_lineup(self) -> bool:
        chain, ledger, absence = self._chain, self.ledger, self._absence
        if absence.offer and absence.went_on and absence.offer.chosen == "sit-in":
            await self._exchange.log(absence.went_on[0])
            return True
        if (chain.lineup == NOTHING and ledger.knows_its_past) or isinstance(chain.step, SealStep):
            absence.withdraw_offer()
        self.company.update(
            lineup=chain.lineup, hands=chain.score.completed, wish=absence.wish, watching=absence.is_watching
        )
        successor = self._handover.due()
        if successor or (chain.lineup == NOTHING and ledger.knows_its_past and not ledger.pledges):
            for pledge in await ledger.pledge(successor):
                await self._exchange.take(pledge)
            return True
        return False

    async def _play(self) -> bool:
        if not self.ledger.may_play or self._is_cautious() or self._handover.expects_return:
            return False
        if self._absence.offer and self._absence.offer.kind == "left-behind":
            return False
        if ready := await self._seats.ready():
            self._exchange.spread(await self.ledger.sign(*ready))
            return True
        return await self._seats.prepare()

    def _is_cautious(self) -> bool:
        return trio.current_time() < self._cautious_until and not self._exchange.has_caught_up
