"""The people of an evening, who stay together from match to match, and agree on the next.

Nobody is in charge. A proposal belongs to all who make it, so it outlives whoever made it first. Of those
who can be reached, the one with the lowest key convenes: once all are in, or one of them hurries, it calls
the roll. Each answers, and holds to that answer. When all have, the convener states the terms and sits down,
and so does each who finds in those terms just what they agreed to.
"""

import secrets
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from p2pcards.catalog import code_of, find_game
from p2pcards.engine.formats import new_terms
from p2pcards.engine.terms import Seat, Setup, Terms
from p2pcards.errors import Problem
from p2pcards.net.feed import Feed
from p2pcards.net.lobby.hosting import bot_seat
from p2pcards.net.lobby.lobby import playable
from p2pcards.net.seating import Address, Ticket
from p2pcards.node.company.members import Members
from p2pcards.node.company.stances import Proposal, Stance

Whereabouts = Literal["here", "playing", "dropped", "left"]


class Member(Struct, frozen=True):
    key: bytes
    name: str
    whereabouts: Whereabouts
    proposal: Proposal | None = None


class CompanyState(Struct, frozen=True):
    latest: Terms
    members: tuple[Member, ...]
    """This laptop's player first. Of those who are gone, only the players of the last match."""
    addresses: tuple[Address, ...] = ()
    """Where a latecomer can join."""
    code: str | None = None


def seats_for(proposal: Proposal, people: int) -> int:
    """Raises `Problem` if this laptop can't play it."""
    counts = _seat_counts(proposal)
    return min((count for count in counts if count >= people + proposal.bots), default=max(counts))


def _seat_counts(proposal: Proposal) -> Sequence[int]:
    return playable(proposal.setup, proposal.code, find_game).seats_for(dict(proposal.setup.rules))


class Company:
    def __init__(self, members: Members, ticket: Ticket) -> None:
        self.members = members
        self.ticket = ticket
        """Of the last match."""
        self.state = Feed(self._state())
        self._next = Feed[Ticket | None](None)
        self._called: list[bytes] = []
        self._conveners: set[bytes] = set()
        """Whose roll calls this laptop has answered for its present proposal."""

    # What the player can do

    def propose(self, setup: Setup) -> None:
        """Agrees, if someone has proposed the same."""
        made = (member.proposal for member in self.state.latest.members)
        if same := next((proposal for proposal in made if proposal and proposal.setup == setup), None):
            return self.agree(same)
        game, bots = find_game(setup.game), sum(seat.bot for seat in self.ticket.terms.seats)
        return self.agree(Proposal(setup, code_of(game) if game else b"", bots))

    def agree(self, proposal: Proposal | None) -> None:
        """None takes back what the player had proposed."""
        own = self.members.own
        if own.is_playing or proposal == own.proposal:
            return
        if own.call and not self._called and self._convener():
            raise Problem("match-starting")
        if proposal:
            playable(proposal.setup, proposal.code, find_game)
        self._called, self._conveners = [], set()
        self.members.say(proposal=proposal, nonce=secrets.token_bytes(32), hurries=(), call=None)
        self.review()

    def hurry(self) -> None:
        """Starts without those who haven't agreed. Bots take the seats that the game needs."""
        if self.members.own.proposal:
            self.members.say(hurries=tuple(stance.key for stance in self._party()))
            self.review()

    # Its life

    def match_ended(self) -> None:
        self.members.say(is_playing=False)
        self.review()

    async def next_match(self) -> Ticket:
        ticket = await self._next.until(bool)
        self._next.publish(None)
        assert ticket is not None
        return ticket

    def review(self) -> None:
        if proposal := self.members.own.proposal:
            if terms := self._stated_terms(proposal):
                self._sit(terms)
            elif (convener := self._convener()) is None:
                self._convene(proposal)
            else:
                self._called = []
                if call := convener.call:
                    self._conveners.add(convener.key)
                self.members.say(call=call)
        if (state := self._state()) != self.state.latest:
            self.state.publish(state)

    def _party(self) -> list[Stance]:
        """Those who can be reached, and propose what this laptop does. The convener is first."""
        own, reachable = self.members.own, self.members.reachable()
        stances = (s for s in (own, *self.members.others.values()) if s.key in reachable and not s.has_left)
        return sorted((s for s in stances if s.proposal == own.proposal), key=lambda stance: stance.key)

    def _convener(self) -> Stance | None:
        """None if it is this laptop."""
        first = self._party()[0]
        return None if first is self.members.own else first

    def _convene(self, proposal: Proposal) -> None:
        party = self._party()
        awaited = [member for member in self._state().members if member.whereabouts != "left"]
        has_all = len(party) == len(awaited) and (len(party) > 1 or self._played_alone())
        most = max(_seat_counts(proposal))
        present = {stance.key for stance in party}
        is_hurried = any(stance.hurries and present.issuperset(stance.hurries) for stance in party)
        if not (has_all or len(party) >= most or is_hurried):
            self._called = []
            self.members.say(call=None)
            return
        party = party[:most]
        if (keys := [stance.key for stance in party]) != self._called:
            self._called = keys
            self.members.say(call=secrets.token_bytes(16))
        if all(stance.call == self.members.own.call for stance in party[1:]):
            self._sit(self._terms(proposal, party))

    def _played_alone(self) -> bool:
        return list(self.ticket.terms.players) == [self.members.own.key]

    def _terms(self, proposal: Proposal, party: list[Stance]) -> Terms:
        before = self.ticket.terms.players
        party = sorted(party, key=lambda stance: before.get(stance.key, len(self.ticket.terms.seats)))
        seats = tuple(Seat(stance.name, stance.key, False, stance.nonce) for stance in party)
        while len(seats) < seats_for(proposal, len(party)):
            seats += (bot_seat(self.members.own.key, seats),)
        return new_terms(proposal.setup, seats, proposal.code)

    def _stated_terms(self, proposal: Proposal) -> Terms | None:
        own = self.members.own
        for convener in self._conveners:
            terms = self.members.others[convener].latest
            people = [seat for seat in terms.seats if not seat.bot]
            if (
                Seat(own.name, own.key, False, own.nonce) in people
                and terms == new_terms(proposal.setup, terms.seats, proposal.code)
                and terms.is_well_formed()
                and all(seat.key in own.members and not seat.guest for seat in people)
                and all(seat.key == convener for seat in terms.seats if seat.bot)
                and len(terms.seats) == seats_for(proposal, len(people))
            ):
                return terms
        return None

    def _sit(self, terms: Terms) -> None:
        self._called, self._conveners = [], set()
        self.members.say(latest=terms, is_playing=True, proposal=None, hurries=(), call=None)
        addresses = tuple((key, at) for key, at in self.members.addresses() if key in terms.players)
        self.ticket = Ticket(terms, self.ticket.secret, addresses)
        self._next.publish(self.ticket)

    def _state(self) -> CompanyState:
        members, own, reachable = self.members, self.members.own, self.members.reachable()
        listed = []
        for key in own.members:
            stance, seat = own if key == own.key else members.others.get(key), own.latest.players.get(key)
            if stance and key in reachable and not stance.has_left:
                where: Whereabouts = "playing" if stance.is_playing else "here"
                listed.append(Member(key, stance.name, where, stance.proposal))
            elif seat is not None:
                where = "left" if stance and stance.has_left else "dropped"
                listed.append(Member(key, own.latest.seats[seat].name, where))
        entrance = members.entrance.latest
        return CompanyState(own.latest, tuple(listed), *(own.addresses, entrance.code) if entrance else ())
