"""The people of an evening, who stay together from match to match, and agree on the next.

Nobody is in charge. A proposal belongs to all who make it, so it outlives whoever made it first. People
agree, and their laptops answer for them. Of the laptops whose people make a proposal, the one with the lowest
key convenes: once all are in, or one of them hurries, it calls the roll. Each other laptop answers, and holds
to that answer. When all have, the convener states the terms and sits down, and so does each that finds in
those terms just what its people agreed to.
"""

import secrets
import time
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from p2pcards.catalog import code_of, find_game
from p2pcards.engine.codec import encode
from p2pcards.engine.formats import new_terms
from p2pcards.engine.terms import Seat, Setup, Terms
from p2pcards.errors import Problem
from p2pcards.net.feed import Feed
from p2pcards.net.lobby.hosting import bot_seat
from p2pcards.net.lobby.lobby import playable
from p2pcards.net.seating import Address, Ticket
from p2pcards.node.company.members import Members
from p2pcards.node.company.stances import Call, Proposal, Voice
from p2pcards.node.guests.visitor import Visitor

Reach = Literal["here", "playing", "dropped", "left"]
Who = Visitor | None
"""One of this laptop's guests, or its own player."""


class Member(Struct, frozen=True):
    key: bytes
    """Of their laptop."""
    name: str
    is_guest: bool
    whereabouts: Reach
    was_seated: bool
    """In this laptop's last match."""
    proposal: Proposal | None = None


class CompanyState(Struct, frozen=True):
    key: bytes
    latest: Terms
    is_playing: bool
    members: tuple[Member, ...]
    """This laptop's people first. Of those who are gone, only the players of the last match."""
    addresses: tuple[Address, ...] = ()
    """Where a latecomer can join."""
    code: str | None = None

    def member(self, who: Who = None) -> Member | None:
        ours = (member for member in self.members if member.key == self.key and member.whereabouts != "left")
        return next((m for m in ours if m.is_guest == bool(who) and (not who or m.name == who.name)), None)


class _Backer(NamedTuple):
    key: bytes
    voice: Voice

    @property
    def seat(self) -> Seat:
        return Seat(self.voice.name, self.key, False, self.voice.nonce, self.voice.is_guest)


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
        self._voices: dict[Who, Voice] = {None: members.own.people[0]} if members.own.people else {}
        self._next = Feed[Ticket | None](None)
        self._called: list[Seat] = []
        self._answered: dict[bytes, Proposal] = {}
        """By convener: the roll calls that this laptop has answered."""

    # What a person can do

    def propose(self, setup: Setup, who: Who = None) -> None:
        """Agrees, if someone has proposed the same."""
        made = (member.proposal for member in self.state.latest.members)
        if same := next((proposal for proposal in made if proposal and proposal.setup == setup), None):
            return self.agree(same, who)
        game, bots = find_game(setup.game), sum(seat.bot for seat in self.ticket.terms.seats)
        return self.agree(Proposal(setup, code_of(game) if game else b"", bots), who)

    def agree(self, proposal: Proposal | None, who: Who = None) -> None:
        """None takes back what the person had proposed."""
        own, voice = self.members.own, self._voices.get(who)
        if own.is_playing or voice is None or proposal == voice.proposal:
            return
        if own.call and own.call.proposal == voice.proposal and not self._called:
            raise Problem("match-starting")
        if proposal:
            playable(proposal.setup, proposal.code, find_game)
        nonce = who.new_nonce() if who else secrets.token_bytes(32)
        self._voices[who] = structs.replace(voice, proposal=proposal, nonce=nonce, hurries=())
        self.review()

    def hurry(self, who: Who = None) -> None:
        """Starts without those who haven't agreed. Bots take the seats that the game needs."""
        if (voice := self._voices.get(who)) and voice.proposal:
            party = tuple(backer.voice.nonce for backer in self._party(voice.proposal))
            self._voices[who] = structs.replace(voice, hurries=party)
            self.review()

    # Its life

    def carry(self, guests: Sequence[Visitor]) -> None:
        """These are this laptop's guests from now on."""
        voices: dict[Who, Voice] = {who: voice for who, voice in self._voices.items() if who is None}
        for guest in guests:
            voices[guest] = structs.replace(
                self._voices.get(guest, Voice(guest.name, True)), is_here=guest.links > 0
            )
        self._voices = voices
        self.review()

    def match_ended(self) -> None:
        self.members.say(is_playing=False)
        self.review()

    async def next_match(self) -> Ticket:
        ticket = await self._next.until(bool)
        self._next.publish(None)
        assert ticket is not None
        return ticket

    def review(self) -> None:
        self.members.say(people=tuple(self._voices.values()))
        if terms := self._stated_terms():
            self._sit(terms)
        else:
            made = sorted({voice.proposal for voice in self._voices.values() if voice.proposal}, key=encode)
            self._call_or_answer(next(filter(self._is_due, made), None))
        if (state := self._state()) != self.state.latest:
            self.state.publish(state)

    def _party(self, proposal: Proposal) -> list[_Backer]:
        """Those who make it and can be reached, as far as there are seats. The first convenes."""
        party = [
            _Backer(stance.key, voice)
            for stance in sorted(self.members.present(), key=lambda stance: stance.key)
            for voice in stance.people
            if voice.proposal == proposal
        ]
        return party[: max(_seat_counts(proposal))]

    def _is_due(self, proposal: Proposal) -> bool:
        party = self._party(proposal)
        nonces = {backer.voice.nonce for backer in party}
        awaited = [member for member in self._state().members if member.whereabouts != "left"]
        played_alone = sum(not seat.bot for seat in self.ticket.terms.seats) == 1 and awaited[0].was_seated
        return any(backer.key == self.members.own.key for backer in party) and (
            (len(party) == len(awaited) and (len(party) > 1 or played_alone))
            or len(party) == max(_seat_counts(proposal))
            or any(one.voice.hurries and nonces.issuperset(one.voice.hurries) for one in party)
        )

    def _call_or_answer(self, proposal: Proposal | None) -> None:
        members, party = self.members, self._party(proposal) if proposal else []
        if proposal is None or party[0].key != members.own.key:
            call = members.others[party[0].key].call if party else None
            self._called = []
            if call and call.proposal == proposal:
                self._answered[party[0].key] = proposal
            members.say(call=call if call and call.proposal == proposal else None)
            return
        if (seats := [backer.seat for backer in party]) != self._called:
            self._called = seats
            members.say(call=Call(secrets.token_bytes(16), proposal))
        if all(
            seat.key == members.own.key or members.others[seat.key].call == members.own.call for seat in seats
        ):
            self._sit(self._terms(proposal, seats))

    def _terms(self, proposal: Proposal, people: list[Seat]) -> Terms:
        before = {
            _identity(seat): number for number, seat in enumerate(self.ticket.terms.seats) if not seat.bot
        }
        seats = tuple(
            sorted(people, key=lambda seat: before.get(_identity(seat), len(self.ticket.terms.seats)))
        )
        while len(seats) < seats_for(proposal, len(people)):
            seats += (bot_seat(self.members.own.key, seats),)
        return new_terms(proposal.setup, seats, proposal.code, int(time.time()))

    def _stated_terms(self) -> Terms | None:
        own = self.members.own
        for convener, proposal in self._answered.items():
            terms = self.members.others[convener].latest
            people = [seat for seat in terms.seats if not seat.bot]
            agreed = {_Backer(own.key, voice).seat for voice in own.people if voice.proposal == proposal}
            ours = [seat for seat in people if seat.key == own.key]
            if (
                0 < len(ours) == len(agreed.intersection(ours))
                and terms == new_terms(proposal.setup, terms.seats, proposal.code, terms.began)
                and terms.is_well_formed()
                and all(seat.key in own.members for seat in people)
                and all(seat.key == convener for seat in terms.seats if seat.bot)
                and len(terms.seats) == seats_for(proposal, len(people))
            ):
                return terms
        return None

    def _sit(self, terms: Terms) -> None:
        self._called, self._answered = [], {}
        self._voices = {who: structs.replace(v, proposal=None, hurries=()) for who, v in self._voices.items()}
        self.members.say(latest=terms, is_playing=True, people=tuple(self._voices.values()), call=None)
        addresses = tuple((key, at) for key, at in self.members.addresses() if key in terms.players)
        self.ticket = Ticket(terms, self.ticket.secret, addresses)
        self._next.publish(self.ticket)

    def _state(self) -> CompanyState:
        members, own = self.members, self.members.own
        unseen = {_identity(seat): seat for seat in own.latest.seats if not seat.bot}
        listed = []
        for stance in members.present():
            for voice in stance.people:
                was_seated = unseen.pop(_identity(_Backer(stance.key, voice).seat), None) is not None
                # A phone that has agreed may well be locked while it waits.
                is_here = voice.is_here or voice.proposal
                if is_here or was_seated:
                    where: Reach = "playing" if stance.is_playing else "here" if is_here else "dropped"
                    listed.append(
                        Member(stance.key, voice.name, voice.is_guest, where, was_seated, voice.proposal)
                    )
        for seat in unseen.values():
            known = own if seat.key == own.key else members.others.get(seat.key)
            is_gone = known and (known.has_left or known in members.present())
            listed.append(Member(seat.key, seat.name, seat.guest, "left" if is_gone else "dropped", True))
        entrance = members.entrance.latest
        way_in = (own.addresses, entrance.code) if entrance else ()
        return CompanyState(own.key, own.latest, own.is_playing, tuple(listed), *way_in)


def _identity(seat: Seat) -> tuple[bytes, str]:
    """A laptop's guests have its key, and differ by name."""
    return seat.key, seat.name if seat.guest else ""
