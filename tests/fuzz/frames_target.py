"""What must hold for any bytes on a link: they end in `Broken`, and what is read is canonical and bounded."""

from contextlib import suppress

import trio

from p2pcards.crypto.signing import Identity
from p2pcards.engine.codec import encode
from p2pcards.engine.formats import new_terms
from p2pcards.engine.records import NOTHING, Entry, Evidence, Opening, sign
from p2pcards.engine.terms import Seat, Setup
from p2pcards.net.link.frames import Broken, Opener, Sealer, Wire, frame, parse
from p2pcards.net.link.handshake import MAX_HANDSHAKE_FRAME, Answer, Knock, Proof
from p2pcards.net.link.link import MAX_PAYLOAD
from p2pcards.net.link.listing import Listing
from p2pcards.net.seating import Address
from p2pcards.node.match.sync.messages import (
    Backlog,
    MeshMessage,
    News,
    Notice,
    Saying,
    Status,
    Want,
    Wish,
)
from p2pcards.node.seating.messages import (
    AskToJoin,
    CompanyMessage,
    Entrance,
    Line,
    Member,
    Offer,
    Person,
    Proposal,
    Refusal,
    Report,
    Retold,
    Roster,
    SignedLine,
    SignedReport,
    Verdict,
    Wait,
    Welcome,
)

KEY = bytes(32)
SHAPES = Knock, Answer, Proof, Listing, Offer | AskToJoin | Verdict, MeshMessage, CompanyMessage
PLAIN, FORGED, SEALED = range(3)


def check(data):
    """The first byte says what the rest is: plain frames, an outsider's forgery, or a peer's plaintext."""
    if data:
        trio.run(_read, data[0] % 3, 1 + data[0] // 3 * 48, data[1:])


def seeds():
    setup, address = Setup("Friday", "go-fish", 1, (("give", "one"),), 1, "smart"), Address("10.0.0.1", 9)
    terms = new_terms(setup, (Seat("Аня", KEY, False, KEY),) * 2, b"", 1)
    signed = sign(Identity(KEY), Entry(NOTHING, 0, 0, NOTHING, encode(terms)))
    status = Status(KEY, 1, wish=Wish((1,), "finish"), addresses=(address,))
    entrance, proposal = Entrance(bytes(16), "cat dog", bytes(16), KEY), Proposal(setup, b"")
    roster = Roster(entrance, 3, (KEY,), (Member(KEY, b"", "player", "Ann"),))
    line = SignedLine(Line(KEY, 1, "Ann", "Hello"), bytes(64))
    messages = [
        SignedReport(
            Report(KEY, roster, (Person(b"", "player", "Ann", proposal=proposal),), terms), bytes(64)
        ),
        *(line, Retold((line,)), Wait(), Welcome(KEY, roster, ((KEY, (address,)),))),
        *(Knock(bytes(16), KEY), Answer(KEY, bytes(16)), Proof(KEY, bytes(64), (address,))),
        *(
            Listing(bytes(16), "Friday", "go-fish", 3, 1, False),
            Offer(proposal, 3),
            AskToJoin("Ann"),
        ),
        *(Refusal("removed"), News(signed), Want(KEY, 1, KEY, (0,))),
        Backlog((Opening((signed,)), Evidence((signed, signed))), 1),
        Notice(Saying(0, 1, status), bytes(64)),
    ]
    for body in map(encode, messages):
        yield from (bytes([PLAIN]) + frame(body), bytes([FORGED]) + frame(body), bytes([SEALED]) + body)


class _Trickle:
    """A stream that hands over its bytes a few at a time."""

    def __init__(self, data, chunk):
        self._data, self._chunk = data, chunk

    async def receive_some(self, max_bytes):
        assert max_bytes <= MAX_PAYLOAD + 64, "a length was believed"
        size = min(self._chunk, max_bytes)
        taken, self._data = self._data[:size], self._data[size:]
        return taken


async def _read(mode, chunk, data):
    sealer = Sealer(KEY)
    opener = Opener(KEY, sealer.header)
    if mode == SEALED:
        assert await opener.read(Wire(_Trickle(sealer.frame(data), chunk)), len(data)) == data
        _parse(data)
        return
    wire = Wire(_Trickle(data, chunk))
    with suppress(Broken):
        while mode == PLAIN:
            _parse(await wire.read_frame(MAX_HANDSHAKE_FRAME))
        await opener.read(wire, MAX_PAYLOAD)
        raise AssertionError("a forged frame opened")


def _parse(body):
    for shape in SHAPES:
        with suppress(Broken):
            assert encode(parse(body, shape)) == body
