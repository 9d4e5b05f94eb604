"""The guests' link: both sides' cryptography, and its parsers."""

import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import msgspec
import pytest
from hypothesis import given, settings, strategies
from nacl.bindings import crypto_box_beforenm, crypto_scalarmult_base
from nacl.public import PrivateKey
from nacl.secret import SecretBox

import p2pcards.ui.web
from p2pcards.ui.phones.commands import read_command
from p2pcards.ui.phones.seal import LEAST_SCENE, Forged, Handshake, PhoneCipher
from tests.support.screens.phone import greeting

NACL = Path(p2pcards.ui.web.__file__).parent / "static/js/phone/nacl.js"
DRIVER = """
const { x25519, sharedKey, seal, open } = await import(process.argv[1]);
const hex = (bytes) => bytes && Buffer.from(bytes).toString("hex");
const cases = JSON.parse((await import("node:fs")).readFileSync(0));
console.log(JSON.stringify(cases.map((one) => {
  const [key, theirs, nonce, plain, ...sealed] = one.map((text) => new Uint8Array(Buffer.from(text, "hex")));
  const opened = sealed.map((box) => open(key, nonce, box));
  return [x25519(key), sharedKey(key, theirs), seal(key, nonce, plain), ...opened].map(hex);
})));
"""
SESSION = bytes(range(32))


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_pages_cryptography_is_libsodiums():
    random, cases, expected = Random(0), [], []
    for length in [*range(70), 127, 128, 129, 1000, 40_000]:
        key, theirs, nonce, plain = map(random.randbytes, (32, 32, 24, length))
        if length < 2:
            key, plain = bytes([255 * length]) * 32, b"\xff" * 64
        sealed = SecretBox(key).encrypt(plain, nonce).ciphertext
        forged = bytearray(sealed)
        forged[random.randrange(len(sealed))] ^= 1 << random.randrange(8)
        cases.append([part.hex() for part in (key, theirs, nonce, plain, sealed, forged if length else b"")])
        results = crypto_scalarmult_base(key), crypto_box_beforenm(theirs, key), sealed, plain
        expected.append([*(result.hex() for result in results), None])
    command = ["node", "--input-type=module", "-e", DRIVER, NACL.as_uri()]
    ran = subprocess.run(command, input=json.dumps(cases), capture_output=True, text=True, check=True)
    assert json.loads(ran.stdout) == expected


def test_a_greeting_proves_its_key_and_is_good_for_one_connection():
    key, laptop = PrivateKey.generate(), Handshake(bytes(32))
    said = greeting(laptop.hello, key, SESSION, b"i" * 16, watches=True)
    assert laptop.read(said)[:3] == (bytes(key.public_key), b"i" * 16, True)
    posing = greeting(laptop.hello, PrivateKey.generate(), SESSION, claimed=key.public_key)
    short = greeting(laptop.hello, key, SESSION, b"")
    for handshake, forged in (
        (Handshake(bytes(32)), said),
        (laptop, posing),
        (laptop, short),
        (laptop, bytes(len(said))),
    ):
        with pytest.raises(Forged):
            handshake.read(forged)


def test_a_message_opens_once_in_its_place_and_direction_and_its_length_says_little():
    phone, laptop = PhoneCipher(SESSION, is_laptop=False), PhoneCipher(SESSION)
    first, second = phone.close(b"1"), phone.close(b"2")
    assert laptop.open(first).strip() == b"1"
    for seal, sealed in (
        (laptop, first),
        (PhoneCipher(SESSION), second),
        (PhoneCipher(SESSION, is_laptop=False), first),
    ):
        with pytest.raises(Forged):
            seal.open(sealed)
    lengths = [len(laptop.close(b"x" * size)) - 16 for size in (1, LEAST_SCENE, LEAST_SCENE + 1)]
    assert lengths == [LEAST_SCENE, LEAST_SCENE, 2 * LEAST_SCENE]


JSON = strategies.recursive(
    strategies.none() | strategies.booleans() | strategies.integers() | strategies.text(max_size=5),
    strategies.lists,
)
COMMANDS = strategies.dictionaries(
    strategies.sampled_from(["name", "number", "turn", "move", "hand", "milliseconds", "text", "game"]),
    JSON,
    max_size=3,
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    strategies.binary(max_size=200),
    strategies.sampled_from(["act", "react", "takeseat", "claimseat", "say"]),
    COMMANDS,
)
def test_any_bytes_are_refused_cleanly(data, do, fields):
    laptop = Handshake(bytes(32))
    for attempt in (
        lambda: laptop.read(data),
        lambda: laptop.read(data.ljust(145)[:145]),
        lambda: PhoneCipher(SESSION).open(data),
    ):
        with pytest.raises(Forged):
            attempt()
    for message in data, json.dumps({"do": do, **fields}).encode():
        try:
            command = read_command(message)
        except (msgspec.MsgspecError, UnicodeDecodeError):
            continue
        assert read_command(msgspec.json.encode(command)) == command
