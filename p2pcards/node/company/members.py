"""Who belongs to a company, what each last said, and who can be reached, if only by way of another."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import trio
from msgspec import structs

from p2pcards.crypto.hashing import digest
from p2pcards.crypto.signing import Identity, is_signed, is_valid_key
from p2pcards.engine.codec import Malformed, decode_one_of, encode
from p2pcards.engine.terms import is_plain
from p2pcards.net.feed import Feed
from p2pcards.net.mesh.mesh import Linked, Mesh
from p2pcards.net.seating import Address, Entrance, Ticket
from p2pcards.node.company.stances import MAX_MEMBERS, CompanyMessage, SignedStance, Stance, WayIn

_LOOK_EVERY = 0.5


def _is_sound(stance: Stance) -> bool:
    people = stance.people
    return all(is_plain(voice.name) for voice in people) and sum(not voice.is_guest for voice in people) <= 1


class Members:
    """Against bots there is no mesh, and one member."""

    def __init__(self, identity: Identity, own: Stance, ticket: Ticket, mesh: Mesh | None = None) -> None:
        self.own = own
        self.others: dict[bytes, Stance] = {}
        self.entrance = Feed[Entrance | None](None)
        self._identity = identity
        self._company = digest("company", ticket.secret)
        self._mesh = mesh
        self._signed: dict[bytes, bytes] = {}
        self.admit([own.key, *ticket.terms.players, *dict(ticket.addresses)])
        for key, addresses in ticket.addresses:
            self.learn(key, addresses)

    def say(self, **changes: object) -> None:
        if (stance := structs.replace(self.own, **changes)) != self.own:
            self.own = structs.replace(stance, number=stance.number + 1)
            if self._mesh:
                signature = self._identity.sign("stance", self._company + encode(self.own))
                self._pass_on(self.own.key, encode(SignedStance(self.own, signature)))

    def admit(self, keys: Iterable[bytes]) -> None:
        new = (key for key in keys if key not in self.own.members and is_valid_key(key))
        members = (*self.own.members, *dict.fromkeys(new))[:MAX_MEMBERS]
        if self._mesh:
            self._mesh.add(members)
        self.say(members=members)

    def learn(self, key: bytes, addresses: Sequence[Address]) -> None:
        if self._mesh:
            self._mesh.learn(key, addresses)

    def addresses(self) -> tuple[tuple[bytes, tuple[Address, ...]], ...]:
        """Where each member listens, as far as is known."""
        return tuple(
            (key, self._mesh.addresses_of(key) if self._mesh and key != self.own.key else self.own.addresses)
            for key in self.own.members
        )

    def present(self) -> list[Stance]:
        """This laptop's first, then those of all who can be reached and haven't left."""
        reached, edge = {self.own.key}, set(self.own.linked)
        while edge := (edge & self.others.keys()) - reached:
            reached |= edge
            edge = {key for near in edge for key in self.others[near].linked}
        others = (self.others[key] for key in self.own.members if key in reached - {self.own.key})
        return [self.own, *(stance for stance in others if not stance.has_left)]

    async def run(self, addresses: Callable[[], Sequence[Address]], on_change: Callable[[], None]) -> None:
        assert self._mesh is not None
        while True:
            with trio.move_on_after(_LOOK_EVERY):
                arrived = await self._mesh.receive()
                if isinstance(arrived, Linked):
                    self._greet(arrived.key)
                else:
                    with suppress(Malformed):
                        self._hear(decode_one_of(arrived.data, CompanyMessage), arrived.key)
            self.say(linked=tuple(sorted(self._mesh.linked)), addresses=tuple(addresses()))
            on_change()

    def _greet(self, key: bytes) -> None:
        assert self._mesh is not None
        # Its own first, which names the members whose stances follow.
        for signer in sorted(self._signed, key=lambda signer: signer != self.own.key):
            self._mesh.send(key, self._signed[signer])
        if self.entrance.latest:
            self._mesh.send(key, encode(WayIn(self.entrance.latest)))

    def _hear(self, message: CompanyMessage, origin: bytes) -> None:
        assert self._mesh is not None
        if isinstance(message, WayIn):
            if self.entrance.latest is None:
                self.entrance.publish(message.entrance)
            return
        stance, key = message.stance, message.stance.key
        known = self.own if key == self.own.key else self.others.get(key)
        if key not in self.own.members or stance == known or (known and stance.number < known.number):
            return
        if not is_signed(key, "stance", self._company + encode(stance), message.signature):
            return
        if key == self.own.key:
            # From before a restart. What this laptop says now must outrank it.
            self.say(number=stance.number + 1)
        elif _is_sound(stance) and not (known and stance.number == known.number):
            self.others[key] = stance
            self.admit(stance.members)
            self._mesh.learn(key, stance.addresses)
            self._mesh.seek(key, not stance.has_left)
            self._pass_on(key, encode(message), but=origin)

    def _pass_on(self, signer: bytes, data: bytes, but: bytes | None = None) -> None:
        assert self._mesh is not None
        self._signed[signer] = data
        for key in sorted(self._mesh.linked - {but}):
            self._mesh.send(key, data)
