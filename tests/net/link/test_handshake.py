import pytest
import trio
from trio.testing import memory_stream_pair

from p2pcards.crypto.signing import Identity
from p2pcards.engine.codec import encode
from p2pcards.net.link import handshake
from p2pcards.net.link.frames import Broken, Wire, parse
from p2pcards.net.link.handshake import Answer, Channel, Knock, Me, NotAdmitted, Proof
from p2pcards.net.link.link import hear, tell
from p2pcards.net.seating import Address
from tests.support.net.stations import identity

ANN, BOB, EVE = identity(0), identity(1), identity(2)
ROOM, SECRET = b"r" * 16, b"s" * 32
CLAIMED = (Address("10.0.0.9", 7), Address("some.name", 7))


def anyone(key):
    return True


async def shake(dialler=ANN, listener=BOB, secret=SECRET, admits=(anyone, anyone), meddle=None):
    """What each side ends with: a channel or an error. `meddle` may alter what either side sends."""
    streams = memory_stream_pair()
    wires = [Wire(stream) for stream in streams]
    outcomes = [None, None]
    if meddle:
        for side, wire in enumerate(wires):
            wire.write = lambda data, side=side: streams[side].send_all(meddle(side, data))

    async def secret_for(salt):
        return secret

    async def dial(wire):
        return await handshake.shake_as_dialler(
            wire, "10.0.0.2", Me(dialler, CLAIMED), ROOM, secret_for, admits[0]
        )

    async def listen(wire):
        await wire.write(handshake.preamble(await handshake.read_preamble(wire)))
        knock = parse(await wire.read_frame(100), Knock)
        me = Me(listener, CLAIMED)
        return await handshake.shake_as_listener(wire, "10.0.0.1", me, knock, SECRET, b"salt" * 4, admits[1])

    async def run(side, job):
        try:
            with trio.fail_after(10):
                outcomes[side] = await job(wires[side])
        except (Broken, trio.TooSlowError) as error:
            outcomes[side] = error
            await wires[side].close()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(run, 0, dial)
        nursery.start_soon(run, 1, listen)
    return outcomes


def opened(outcomes):
    return [isinstance(outcome, Channel) for outcome in outcomes]


async def test_each_side_learns_the_others_key_and_the_wire_shows_neither():
    seen = []
    near, far = await shake(meddle=lambda side, data: seen.append(data) or data)
    assert (near.key, far.key) == (BOB.key, ANN.key)
    assert far.addresses == (Address("10.0.0.1", 7), CLAIMED[0])
    await tell(near, b"my hand")
    assert await hear(far, 100) == b"my hand"
    assert not any(secret in b"".join(seen) for secret in (ANN.key, BOB.key, SECRET, b"my hand"))


async def test_a_frame_cannot_be_sent_back_to_its_sender():
    near, far = await shake()
    await far.wire.write(near.sealer.frame(b"echo"))
    with pytest.raises(Broken):
        await hear(near, 100)


async def test_without_the_secret_the_listener_sends_no_proof():
    said = []
    _, far = await shake(secret=b"guess", meddle=lambda side, data: (side and said.append(data), data)[1])
    assert isinstance(far, NotAdmitted) and len(said) == 2


async def test_either_side_may_refuse_the_others_key():
    assert opened(await shake(admits=(anyone, EVE.key.__eq__))) == [False, False]
    assert opened(await shake(admits=(EVE.key.__eq__, anyone))) == [False, True]


@pytest.mark.parametrize("side", [0, 1])
async def test_no_byte_can_be_changed_on_the_way(autojump_clock, side):
    sizes = [0, 0]

    def count(sender, data):
        sizes[sender] += len(data)
        return data

    await shake(meddle=count)
    for target in range(sizes[side]):
        sizes = [0, 0]

        def flip(sender, data, target=target, sizes=sizes):
            at, altered = target - sizes[sender], bytearray(data)
            sizes[sender] += len(data)
            if sender == side and 0 <= at < len(data):
                altered[at] ^= 1
            return altered

        assert not opened(await shake(meddle=flip))[0], target


class Borrowed:
    """Claims another's key, with whatever signature it can get."""

    def __init__(self, key, sign):
        self.key, self.sign = key, sign


async def test_a_key_cannot_be_claimed_without_its_signature():
    assert not opened(await shake(dialler=Borrowed(ANN.key, EVE.sign)))[1]
    assert not opened(await shake(listener=Borrowed(BOB.key, EVE.sign)))[0]


async def test_a_player_cannot_relay_a_proof_that_was_made_for_it():
    given = []
    eager = Borrowed(ANN.key, lambda *signed: given.append(ANN.sign(*signed)) or given[0])
    assert opened(await shake(dialler=eager, listener=EVE)) == [True, True]
    assert not opened(await shake(dialler=Borrowed(ANN.key, lambda *_: given[0])))[1]


async def test_a_signature_is_for_one_role_and_one_dialler():
    signed = []
    await shake(*(Borrowed(me.key, lambda *s, me=me: signed.append(s) or me.sign(*s)) for me in (ANN, BOB)))
    transcript = signed[0][1][:32]
    assert signed == [
        ("link/dialler", transcript + ANN.key),
        ("link/listener", transcript + ANN.key + BOB.key),
    ]


async def test_a_key_outside_the_subgroup_is_refused_even_with_a_signature(monkeypatch):
    monkeypatch.setattr(handshake, "is_signed", lambda *_: True)
    assert not opened(await shake(dialler=Borrowed(bytes(32), EVE.sign)))[1]


@pytest.mark.parametrize("side", [0, 1])
async def test_an_ephemeral_key_of_small_order_is_refused(side):
    weak = encode(Knock(ROOM, bytes(32))) if side == 0 else encode(Answer(bytes(32), b"salt" * 4))

    def swap(sender, data):
        return data[: -len(weak)] + weak if sender == side and len(weak) < len(data) < 100 else data

    assert "small order" in str((await shake(meddle=swap))[1 - side])


def test_the_longest_proof_fits_its_frame():
    addresses = (Address("ffff:" * 7 + "ffff", 65535),) * 8
    assert len(encode(Proof(Identity.generate().key, bytes(64), addresses))) < handshake.MAX_HANDSHAKE_FRAME
