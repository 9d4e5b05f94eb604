import trio
from hypothesis import given, settings
from hypothesis import strategies as st
from nacl import bindings as sodium

from p2pcards.net.link.frames import Broken, Opener, Sealer, Wire, frame, parse
from p2pcards.net.link.handshake import Answer, Knock, Proof
from p2pcards.net.link.listing import Listing
from p2pcards.node.seating.messages import AskToJoin, Offer, Verdict

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
KEY, LIMIT = b"k" * 32, 40
payloads = st.lists(st.binary(max_size=LIMIT), min_size=1, max_size=5)


class Drip:
    """A stream that gives a few bytes at a time, and then ends."""

    def __init__(self, data, step):
        self.data, self.step = data, step

    async def receive_some(self, most):
        size = min(most, self.step)
        chunk, self.data = self.data[:size], self.data[size:]
        return chunk


def read_all(sealer, data, step=1000):
    """The payloads that open before the stream breaks, and the bytes left unread."""

    async def read():
        stream, opener, opened = Drip(data, step), Opener(KEY, sealer.header), []
        wire = Wire(stream)
        try:
            while True:
                opened.append(await opener.read(wire, LIMIT))
        except Broken:
            return opened, len(stream.data)

    return trio.run(read)


@seeded
@given(payloads, st.integers(1, 100))
def test_frames_arrive_whole_however_the_stream_is_cut(sent, step):
    sealer = Sealer(KEY)
    assert read_all(sealer, b"".join(map(sealer.frame, sent)), step) == (sent, 0)


@seeded
@given(payloads, st.integers(0, 1000), st.integers(1, 255))
def test_a_changed_byte_stops_the_stream_at_its_frame(sent, position, change):
    sealer = Sealer(KEY)
    frames = [bytearray(sealer.frame(payload)) for payload in sent]
    victim = position % len(frames)
    frames[victim][position % len(frames[victim])] ^= change
    assert read_all(sealer, b"".join(frames))[0] == sent[:victim]


@seeded
@given(st.lists(st.integers(0, 3), max_size=6))
def test_frames_open_only_once_and_in_order(order):
    sealer = Sealer(KEY)
    frames = [sealer.frame(bytes([number])) for number in range(4)]
    in_order = next((place for place, number in enumerate(order) if place != number), len(order))
    assert len(read_all(sealer, b"".join(frames[number] for number in order))[0]) == in_order


@seeded
@given(st.binary(max_size=100))
def test_junk_never_opens(junk):
    assert read_all(Sealer(KEY), junk)[0] == read_all(Sealer(KEY), frame(junk))[0] == []


def test_a_long_frame_is_refused_unread():
    sealer = Sealer(KEY)
    opened, unread = read_all(sealer, sealer.frame(bytes(LIMIT + 1)), step=4)
    assert opened == [] and unread > LIMIT


def test_only_plain_message_tags_are_accepted():
    sealer = Sealer(KEY)
    final = sodium.crypto_secretstream_xchacha20poly1305_TAG_FINAL
    sealed = sodium.crypto_secretstream_xchacha20poly1305_push(sealer._state, b"end", tag=final)
    assert read_all(sealer, frame(sealed))[0] == []


@seeded
@given(st.binary(max_size=60) | st.builds(lambda depth: b"\x91" * depth, st.integers(0, 16_000)))
def test_junk_is_no_message(junk):
    for expected in (Knock, Answer, Proof, Listing, Offer, AskToJoin, Verdict):
        try:
            message = parse(junk, expected)
        except Broken:
            continue
        raise AssertionError(message)
