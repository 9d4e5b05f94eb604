"""Runs the succession machine on a real laptop: gathers its facts, and carries out what it decides."""

from collections.abc import Callable

import trio

from p2pcards.engine.phase import Phase
from p2pcards.engine.records import Opening
from p2pcards.engine.succession import Successor
from p2pcards.errors import Problem
from p2pcards.node.company.messages import News, Wish
from p2pcards.node.company.peers import Peers
from p2pcards.node.company.presence import Presence
from p2pcards.node.replica.exchange import Exchange, Reader
from p2pcards.node.seats.ledger import Ledger
from p2pcards.node.settings import Settings
from p2pcards.node.state import Choice, Ending
from p2pcards.node.succession.facts import Facts, Players, Pledged
from p2pcards.node.succession.patience import Patience
from p2pcards.node.succession.standing import May
from p2pcards.node.succession.succession import Deed, Succession
from p2pcards.node.tempo import BETWEEN_HANDS, LONGEST_RACE, SLOWNESS, WAIT_FOR_RETURN
from p2pcards.rules.requests import Race

_CATCH_UP = 3.0
"""After a restart: how long to wait for the peers' news before signing an entry."""


class Steward(Reader):
    def __init__(
        self,
        ledger: Ledger,
        presence: Presence,
        peers: Peers,
        settings: Settings,
        on_change: Callable[[], None],
    ) -> None:
        self.exchange = Exchange(ledger.replica, peers, self)
        self.machine = Succession(settings.auto)
        self.ending: Ending | None = None
        self._ledger = ledger
        self._presence = presence
        self._peers = peers
        self._on_change = on_change
        self._players = frozenset(ledger.chain.terms.players.values())
        self._patience = Patience(settings.patience, trio.current_time())
        self._news_by = trio.current_time() + _CATCH_UP * (ledger.sitting.starts > 1)
        self._went_on: Opening | None = None
        self._parted: dict[bytes, Players] = {}
        self.review()

    def decide(self, choice: Choice) -> None:
        self.machine = self.machine.decide(choice)

    def review(self) -> None:
        """Brings the machine up to date. The engine must be at rest."""
        chain = self._ledger.chain
        if self.machine.lineup != chain.lineup:
            for pledge in self._ledger.pledges:
                self.exchange.pledges.add(pledge, is_own=True)
        self.facts = self._facts()
        overdue = self._patience.review(
            trio.current_time(), self.facts, self.machine, chain.round, self._pause()
        )
        self.machine = self.machine.review(self.facts, overdue)

    async def take_what_is_due(self) -> bool:
        """True if a record was waiting for its moment."""
        ledger, exchange = self._ledger, self.exchange
        record = exchange.pledges.opening(ledger.me) or (self.takes_entries() and ledger.unsent())
        if record:
            await exchange.log(record)
        return bool(record) or (self.takes_entries() and await exchange.take_what_is_due())

    async def act(self) -> bool:
        """True if the lineup was changed, or a step was taken towards that."""
        chain, machine = self._ledger.chain, self.machine
        watching = self.facts.is_unseated
        self._presence.update(lineup=chain.lineup, hands=chain.mark, wish=machine.wish, watching=watching)
        if machine.action is Deed.FOLLOW and self._went_on:
            await self.exchange.log(self._went_on)
        elif machine.action is Deed.PLEDGE_TERMS:
            await self._pledge(None)
        elif isinstance(machine.action, Wish):
            await self._pledge(self._successor(machine.action))
        else:
            return False
        return True

    def due_ending(self) -> Ending | None:
        replica, chain = self._ledger.replica, self._ledger.chain
        if replica.cheat:
            return Ending("cheated", cheat=replica.cheat)
        if chain.is_sealed:
            return Ending("finished" if chain.score.is_over else "stopped")
        match self.machine.action:
            case Deed.END_LOST:
                raise Problem("resume-log-behind", path=replica.log.path)
            case Deed.END_UNSEALED:
                return Ending("unsealed", tuple(chain.awaited))
            case Deed.END_UNOPENED:
                names = ", ".join(chain.terms.seats[seat].name for seat in sorted(self.facts.awaited))
                return Ending("failed", problem=Problem("never-started", names=names))
        return None

    # As the replica's reader

    def takes_entries(self) -> bool:
        return May.TAKE_ENTRIES in self.machine.rights

    def notice(self) -> None:
        self.review()
        self._on_change()

    def follows(self, opening: Opening) -> bool:
        """One that leaves this player out is followed only with the player's consent."""
        chain, facts = self._ledger.chain, self.facts
        successor = chain.authenticate_opening(opening)
        if successor is None:
            return True
        # Players who aren't in this lineup can't close it, and a match that was ended stays ended.
        signers = facts.players - set(successor.absent)
        if signers <= facts.absent - {facts.me} or (chain.is_stopped and not successor.final):
            return False
        leaves_me_out = facts.me in successor.absent and not facts.is_unseated
        if successor.mark < chain.mark or (leaves_me_out and successor.final):
            self._parted = {chain.lineup: facts.parted | signers - {facts.me}}
            return False
        fits = opening.entries[0].entry().previous == chain.cited and chain.allows(successor)
        if leaves_me_out and fits and not facts.went_on:
            self._went_on = opening
        return not leaves_me_out

    async def _pledge(self, successor: Successor | None) -> None:
        for pledge in await self._ledger.pledge(successor):
            self.exchange.pledges.add(pledge, is_own=True)
            self._peers.broadcast(News(pledge))
        self.review()

    def _successor(self, wish: Wish) -> Successor:
        return self._ledger.chain.successor(wish.absent, "end" if wish.final else "redeal")

    def _pause(self) -> float:
        chain = self._ledger.chain
        if chain.phase is Phase.PREPARING and chain.hand:
            return max(BETWEEN_HANDS * SLOWNESS["slow"], WAIT_FOR_RETURN)
        return LONGEST_RACE if chain.hand and isinstance(chain.hand.request, Race) else 0

    def _pledged(self, successor: Successor | None) -> Pledged:
        wish = _wish(successor) if successor else None
        return Pledged(wish, successor.mark if successor else 0, self.exchange.pledges.signers(successor))

    def _facts(self) -> Facts:
        ledger, chain, statuses = self._ledger, self._ledger.chain, self._presence.statuses()
        first = self._went_on.entries[0] if self._went_on else None
        went_on = chain.successor_in(first) if first and first.entry().lineup == chain.lineup else None
        is_alone = self._players <= {ledger.me, *chain.absent}
        pledges = self.exchange.pledges
        return Facts(
            me=ledger.me,
            players=self._players,
            phase=chain.phase,
            lineup=chain.lineup,
            mark=chain.mark,
            absent=frozenset(chain.absent),
            is_stopped=chain.is_stopped,
            has_ended=self.ending is not None,
            owing=frozenset(chain.runners[seat] for seat in chain.awaited),
            gatekeeper=chain.runners[-1],
            is_gate_shut=chain.is_at_gate and len(chain.runners) - 1 in chain.awaited,
            recall=ledger.recall,
            has_news=is_alone or self.exchange.has_caught_up or trio.current_time() >= self._news_by,
            own_pledge=self._pledged(ledger.pledged) if ledger.pledges else None,
            pledges={_wish(successor): pledges.signers(successor) for successor in pledges.successors()},
            presence={player: self._presence.of(player) for player in self._players},
            statuses=statuses,
            returning=frozenset(
                player
                for player, status in statuses.items()
                if player in chain.absent and status.watching and status.lineup in chain.lineups
            ),
            went_on=self._players - set(went_on.absent) if went_on else frozenset(),
            can_follow=went_on is not None and went_on.mark == chain.mark,
            parted=self._parted.get(chain.lineup, frozenset()),
        )


def _wish(successor: Successor) -> Wish:
    return Wish(successor.absent, successor.final)
