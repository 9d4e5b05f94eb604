"""Turns all that a node knows into the one state that its screens draw."""

from dataclasses import replace

from msgspec import structs

from p2pcards.engine.deck_steps import KeyStep, ShuffleStep
from p2pcards.engine.records import NOTHING
from p2pcards.engine.sealing import SealStep
from p2pcards.engine.spectator import Spectator
from p2pcards.net.feed import Feed
from p2pcards.node.company.company import Company
from p2pcards.node.names import distinct_names
from p2pcards.node.seats.ledger import Ledger
from p2pcards.node.seats.person import Person
from p2pcards.node.state import Ending, Invitation, MatchState, Player, Stage
from p2pcards.node.succession.absence import Absence
from p2pcards.rules.events import Event
from p2pcards.rules.requests import Race
from p2pcards.rules.view import View


class Display:
    def __init__(
        self, ledger: Ledger, company: Company, absence: Absence, person: Person, auto: bool
    ) -> None:
        self.ending: Ending | None = None
        self.is_cautious = False
        """Whether the laptop has just restarted, and waits for the others' news."""
        self._ledger, self._chain = ledger, ledger.chain
        self._company = company
        self._absence = absence
        self._person = person
        self._auto = auto
        self._names = distinct_names(seat.name for seat in self._chain.terms.seats)
        self._spectator = Spectator(ledger.me)
        self._looked_at: object = None
        self._checks = replace(self._chain.checks)
        """As of the last look, or the count of cards would give a race's signal away."""
        self._look()
        self.feed = Feed(self._state(()))

    def refresh(self) -> None:
        """Publishes the state if it has changed. The engine must be at rest."""
        state = self._state(() if self._hides_signal() else self._look())
        if state.events or state != structs.replace(self.feed.latest, events=()):
            self.feed.publish(state)

    def amend(self, **changes: object) -> None:
        """Publishes a change that doesn't come from the engine, which may be at work."""
        self.feed.publish(structs.replace(self.feed.latest, events=(), **changes))

    def view(self) -> View | None:
        view, prompt = self._spectator.view, self._person.prompt
        asking = prompt and not self._ledger.pledges and not self.ending
        return structs.replace(view, prompt=prompt) if view and asking else view

    def _look(self) -> tuple[Event, ...]:
        if self._looked_at == (position := (self._chain.lineup, self._chain.round, self._chain.is_sealed)):
            return ()
        self._looked_at = position
        self._checks = replace(self._chain.checks)
        # Once a hand is over, any secrets are those of the next.
        in_play = self._chain.hand and self._chain.hand.request
        return self._spectator.look(self._chain, self._ledger.secrets(self._ledger.me) if in_play else None)

    def _hides_signal(self) -> bool:
        """Whether a race has begun for the person, who must not see its cause before the signal."""
        chain, me = self._chain, self._ledger.me
        racing = (
            chain.hand and isinstance(chain.hand.request, Race) and chain.step and chain.step.needs_answer
        )
        if not racing or self._auto or self.ending or me not in chain.awaited or me not in self._ledger.seats:
            return False
        return self._person.prompt is None or self._person.awaits_signal

    def _state(self, events: tuple[Event, ...]) -> MatchState:
        chain, score, view = self._chain, self._chain.score, self.view()
        shuffler = chain.step.owed[0] if isinstance(chain.step, ShuffleStep) else 0
        return MatchState(
            setup=chain.terms.setup,
            game=score.game,
            me=self._ledger.me,
            players=tuple(
                Player(
                    name, seat.key, seat.bot, number in chain.absent, runner, self._company.presence(runner)
                )
                for number, (name, seat, runner) in enumerate(
                    zip(self._names, chain.terms.seats, chain.runners, strict=True)
                )
            ),
            stage=self._stage(),
            progress=(shuffler, score.seats),
            view=view,
            events=events,
            turn=self._person.turn,
            can_react=self._person.can_react and not self.ending,
            awaited=self._awaited(),
            results=tuple(score.results),
            totals=score.totals,
            winners=score.winners,
            checks=self._checks,
            fingerprint=chain.head if self.ending else chain.lineup,
            offer=None if self.ending else self._absence.offer,
            trouble=self._ledger.trouble.latest,
            chat=self._company.chat,
            ending=self.ending,
            invitation=self._invitation(),
            log=self._ledger.log.path,
        )

    def _stage(self) -> Stage:
        chain = self._chain
        if self.ending:
            return "over"
        if self.is_cautious or self._ledger.is_behind:
            return "catching-up"
        if chain.lineup == NOTHING:
            return "opening"
        if isinstance(chain.step, KeyStep) and chain.hand:
            return "between-hands"
        if isinstance(chain.step, KeyStep | ShuffleStep):
            return "shuffling"
        return "sealing" if isinstance(chain.step, SealStep | None) else "playing"

    def _awaited(self) -> tuple[int, ...]:
        if self.ending:
            return ()
        if self._hides_signal():
            seats = range(self._chain.score.seats)
            return tuple(seat for seat in seats if seat != self._ledger.me or self._person.prompt)
        if self._ledger.pledges and not self._absence.is_watching:
            return tuple(sorted(self._absence.awaited))
        return tuple(self._chain.awaited)

    def _invitation(self) -> Invitation | None:
        statuses = self._company.statuses() if self.ending else {}
        invitations = (Invitation(seat, s.invitation) for seat, s in sorted(statuses.items()) if s.invitation)
        return next(invitations, None)
