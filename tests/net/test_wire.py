"""What travels between laptops, written out as protocol/ has it.

Both ends of every other test run the same code. If one of these must change, so must the link's version.
"""

import hashlib
from typing import get_args
from unittest.mock import Mock

import msgpack
import pytest
from msgspec.structs import replace
from nacl import bindings as sodium
from nacl.signing import SigningKey, VerifyKey
from trio.testing import memory_stream_pair, wait_all_tasks_blocked

from p2pcards.crypto.signing import Identity
from p2pcards.engine.codec import decode_one_of, encode
from p2pcards.engine.formats import NEW_FORMAT
from p2pcards.engine.records import Leave, Signed
from p2pcards.engine.terms import Seat, Setup, Terms
from p2pcards.net.link import handshake
from p2pcards.net.link.frames import Opener, Sealer, Wire, frame
from p2pcards.net.link.listing import Listing
from p2pcards.net.lobby import messages as lobby
from p2pcards.net.mesh.mesh import mesh_room
from p2pcards.net.seating import Address, Carried, Entrance, Seated, Ticket
from p2pcards.node.company import messages as mesh
from p2pcards.node.company import stances
from p2pcards.node.company.meeting import company_room
from p2pcards.node.company.members import Members
from p2pcards.node.company.presence import Presence

KEY, NONCE, SECRET, HASH = (bytes([number]) * 32 for number in range(1, 5))
ID, SALT, SIGNATURE = b"i" * 16, b"s" * 16, b"x" * 64
HERE = (Address(host="10.0.0.1", port=9),)

# Each is a value, and then what it travels as.
SETUP = (
    Setup(
        table="Friday",
        game="go-fish",
        version=1,
        rules=(("give", "one"),),
        hands=3,
        level="smart",
        patience=60,
    ),
    ["Friday", "go-fish", 1, [["give", "one"]], 3, "smart", 60],
)
TERMS = (
    Terms(format=3, began=9, setup=SETUP[0], seats=(Seat(name="Ann", key=KEY, bot=False, nonce=NONCE),) * 2),
    [3, SETUP[1], [["Ann", KEY, False, NONCE]] * 2, b"", [], 9],
)
TICKET = Ticket(terms=TERMS[0], secret=SECRET, addresses=((KEY, HERE),)), [TERMS[1], SECRET, [[KEY, HERE]]]
ENTRANCE = (
    Entrance(table=ID, code="cat", salt=SALT, secret=SECRET, barred=(KEY,)),
    [ID, "cat", SALT, SECRET, [KEY]],
)
PROPOSAL = stances.Proposal(setup=SETUP[0], code=HASH, bots=1), [SETUP[1], HASH, 1]
RECORD = Signed(content=b"entry", signature=SIGNATURE), ["entry", b"entry", SIGNATURE]
CHAT = (
    mesh.Notice(mesh.Saying(seat=1, number=7, said=mesh.Chat("Hi")), SIGNATURE),
    ["notice", [1, 7, ["chat", "Hi"]], SIGNATURE],
)


def status(flag):
    """With one flag set, so that no two can change places unseen."""
    said = mesh.Status(
        **{flag: True},
        lineup=HASH,
        mark=5,
        kept=(1,),
        wish=mesh.Wish(absent=(2,), plan="finish"),
        hurries=(3,),
        pause=mesh.Pause(count=7, seat=1),
        nudges=4,
        addresses=HERE,
        guests_away=(4,),
        guests_resting=(5,),
        watchers=6,
    )
    is_restarted, sits_out, waits, *seat, is_pausing, objects, done, left = (
        flag == name for name in STATUS_FLAGS
    )
    items = [
        HASH,
        5,
        is_restarted,
        [1],
        sits_out,
        [[2], "finish"],
        waits,
        [3],
        *seat,
        [7, 1],
        is_pausing,
        objects,
        4,
        done,
        left,
    ]
    return (
        mesh.Notice(mesh.Saying(1, 7, said), SIGNATURE),
        ["notice", [1, 7, ["status", *items, HERE, [4], [5], 6]], SIGNATURE],
    )


def stance():
    voice = stances.Voice(
        name="Ann", is_guest=False, is_here=True, proposal=PROPOSAL[0], nonce=NONCE, hurries=(HASH,)
    )
    said = stances.Stance(
        key=KEY,
        people=(voice,),
        latest=TERMS[0],
        number=7,
        is_playing=True,
        has_left=False,
        members=(KEY, HASH),
        linked=(HASH,),
        addresses=HERE,
        call=stances.Call(id=ID, proposal=PROPOSAL[0]),
    )
    people = [["Ann", False, True, PROPOSAL[1], NONCE, [HASH]]]
    items = [KEY, people, TERMS[1], 7, True, False, [KEY, HASH], [HASH], HERE, [ID, PROPOSAL[1]]]
    return stances.SignedStance(said, SIGNATURE), ["stance", items, SIGNATURE]


STATUS_FLAGS = (
    "is_restarted",
    "sits_out",
    "waits",
    "watching",
    "hesitates",
    "rests",
    "is_pausing",
    "objects",
    "done",
    "left",
)
SEATED = Seated("Ann", KEY, bot=True), Seated("Bob", KEY, bot=False, away=True)
MESSAGES = [
    (
        Listing(id=ID, table="Friday", game="go-fish", seats=3, taken=1, private=True),
        [ID, "Friday", "go-fish", 3, 1, True],
    ),
    (lobby.Invite(table=ID, setup=SETUP[0], seats=3, code=HASH), ["offer", ID, SETUP[1], 3, HASH]),
    (lobby.Sit(name="Ann", nonce=NONCE), ["sit", "Ann", NONCE]),
    (lobby.Carry((Carried(name="Ann", nonce=NONCE),)), ["carry", [["Ann", NONCE]]]),
    (lobby.Roster(SEATED), ["roster", [["Ann", KEY, True, False, False], ["Bob", KEY, False, True, False]]]),
    (lobby.Starting(TICKET[0], ENTRANCE[0]), ["start", TICKET[1], ENTRANCE[1]]),
    (lobby.Welcome(TICKET[0], ENTRANCE[0]), ["welcome", TICKET[1], ENTRANCE[1]]),
    (lobby.Farewell("removed"), ["farewell", "removed"]),
    (mesh.News(RECORD[0]), ["news", RECORD[1]]),
    (mesh.News(Leave(1, KEY, 3, HASH, SIGNATURE)), ["news", ["leave", 1, KEY, 3, HASH, SIGNATURE]]),
    (mesh.Want(lineup=KEY, round=3, head=HASH, have=(1,)), ["want", KEY, 3, HASH, [1]]),
    (mesh.Backlog(records=(RECORD[0],), more=9), ["backlog", [RECORD[1]], 9]),
    (mesh.Trace((HASH,)), ["trace", [HASH]]),
    (mesh.Retold((CHAT[0],)), ["retold", [CHAT[1]]]),
    (stances.WayIn(ENTRANCE[0]), ["entrance", ENTRANCE[1]]),
    CHAT,
    stance(),
    *map(status, STATUS_FLAGS),
]


def labelled(label, *parts):
    return b"".join(map(frame, [b"p2pcards/1/" + label, *parts]))


def hashed(label, *parts):
    return hashlib.sha256(labelled(label, *parts)).digest()


def test_new_matches_are_of_format_3():
    assert (handshake.VERSION, NEW_FORMAT.number) == (3, 3)


@pytest.mark.parametrize(("message", "items"), MESSAGES, ids=[type(one).__name__ for one, _ in MESSAGES])
def test_a_message_has_these_items(message, items):
    assert encode(message) == msgpack.packb(items)
    assert decode_one_of(msgpack.packb(items), type(message)) == message


def test_there_are_no_other_messages():
    kinds = get_args(lobby.LastWords | mesh.MeshMessage | stances.CompanyMessage)
    assert {type(message) for message, _ in MESSAGES}.issuperset(kinds)


def test_the_rooms():
    assert mesh_room(TICKET[0], KEY) == hashed(b"room/mesh", SECRET, KEY, NONCE, NONCE)[:16]
    assert company_room(TICKET[0], KEY) == hashed(b"room/company", SECRET, KEY)[:16]


async def test_what_the_signature_of_a_notice_covers():
    ann, peers = Identity(KEY), Mock(addresses=lambda: HERE)
    terms = replace(TERMS[0], seats=(replace(TERMS[0].seats[0], key=ann.key), TERMS[0].seats[1]))
    Presence(terms, ann, 1, peers, status("done")[0].saying.said).announce()
    _, saying, signature = msgpack.unpackb(encode(peers.broadcast.call_args.args[0]))
    signed = labelled(b"notice", hashed(b"match", encode(terms)) + msgpack.packb(saying))
    assert signature == SigningKey(KEY).sign(signed).signature


def test_what_the_signature_of_a_stance_covers():
    ann, links = Identity(KEY), Mock(linked={HASH})
    Members(ann, replace(stance()[0].stance, key=ann.key), TICKET[0], links).say(is_playing=False)
    _, said, signature = msgpack.unpackb(links.send.call_args.args[1])
    signed = labelled(b"stance", hashed(b"company", SECRET) + msgpack.packb(said))
    assert signature == SigningKey(KEY).sign(signed).signature


async def test_the_handshake(nursery):
    near, far = map(Wire, memory_stream_pair())
    ann, bob = Identity(KEY), SigningKey(NONCE)
    bobs_key, (public, private) = bytes(bob.verify_key), sodium.crypto_kx_keypair()

    async def secret_for(salt):
        return SECRET

    me = handshake.Me(ann, HERE)
    nursery.start_soon(handshake.shake_as_dialler, far, "10.0.0.2", me, ID, secret_for, bobs_key.__eq__)
    preamble, answer = b"p2pcards\0\3", msgpack.packb([public, None])
    assert await near.read(len(preamble)) == preamble
    room, ephemeral = msgpack.unpackb(knock := await near.read_frame(1024))
    await near.write(preamble + frame(answer))
    transcript = hashed(b"link/transcript", preamble, knock, answer)
    shared = sodium.crypto_kx_server_session_keys(public, private, ephemeral)
    receiving, sending = (hashed(b"link/key", key, SECRET, transcript) for key in shared)

    opener, sealer = Opener(receiving, await near.read_frame(24)), Sealer(sending)
    key, signature, addresses = msgpack.unpackb(await opener.read(near, 1024))
    assert (room, key, addresses) == (ID, ann.key, [["10.0.0.1", 9]])
    VerifyKey(key).verify(labelled(b"link/dialler", transcript + key), signature)
    signature = bob.sign(labelled(b"link/listener", transcript + key + bobs_key)).signature
    await near.write(frame(sealer.header) + sealer.frame(msgpack.packb([bobs_key, signature, HERE])))
    await wait_all_tasks_blocked()
    assert not nursery.child_tasks
