"""Words to say aloud: a private table's code, and fingerprints."""

import re
import secrets
import unicodedata
from functools import cache
from importlib.resources import files

import trio
from nacl.pwhash import argon2id

from p2pcards.crypto.hashing import digest, labelled
from p2pcards.engine.terms import tidy
from p2pcards.errors import UsageProblem

CODE_WORDS = 5
"""Of nine bits each."""
FINGERPRINT_WORDS = 6
SALT_SIZE = 16
_PASSES = 3
_MEMORY = 64 * 2**20


@cache
def word_list() -> tuple[str, ...]:
    return tuple(files(__package__).joinpath("wordlist.txt").read_text(encoding="ascii").split())


def fingerprint_words(data: bytes) -> str:
    """A few words that stand for `data`, for players to compare."""
    words, hashed = word_list(), digest("words", data)
    pairs = (hashed[2 * i : 2 * i + 2] for i in range(FINGERPRINT_WORDS))
    return " ".join(words[int.from_bytes(pair, "big") % len(words)] for pair in pairs)


def new_code() -> str:
    return " ".join(secrets.choice(word_list()) for _ in range(CODE_WORDS))


def read_code(typed: str) -> str:
    """The code as its host has it, from any case, spacing and punctuation."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).casefold()))
    words = _split(letters, CODE_WORDS)
    if words is None:
        apart = re.findall(r"\w+", typed)
        slips = [word for word in apart if word.casefold() not in word_list()]
        if len(apart) == CODE_WORDS and len(slips) == 1:
            raise UsageProblem("code-slip", word=tidy(slips[0]))
        raise UsageProblem("code-misspelt", words=CODE_WORDS)
    return " ".join(words)


def _split(letters: str, count: int) -> list[str] | None:
    if count == 0:
        return None if letters else []
    for word in word_list():
        if letters.startswith(word) and (rest := _split(letters[len(word) :], count - 1)) is not None:
            return [word, *rest]
    return None


async def stretch(code: str, salt: bytes) -> bytes:
    """The room's secret for a code. Slow on purpose, so that guessing is."""
    password = labelled("code", code.encode())
    return await trio.to_thread.run_sync(
        argon2id.kdf, 32, password, salt, _PASSES, _MEMORY, abandon_on_cancel=True
    )
