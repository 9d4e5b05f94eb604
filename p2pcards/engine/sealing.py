"""The last round, in which each seat signs the result."""

from collections.abc import Sequence
from dataclasses import dataclass

from p2pcards.engine.codec import Malformed, Message, decode
from p2pcards.engine.report import Checks
from p2pcards.engine.secrets import Secrets
from p2pcards.engine.step import Breach, Place, Step
from p2pcards.rules.bot import Answer


class Seal(Message, frozen=True, tag="seal"):
    hands: int
    """Completed hands: void ones don't count."""
    totals: tuple[int, ...]


def is_seal(body: bytes) -> bool:
    try:
        decode(body, Seal)
    except Malformed:
        return False
    return True


@dataclass
class SealStep(Step[Seal, None]):
    body = Seal
    needs_secrets = False
    owed: Sequence[int]
    result: Seal

    def make(self, place: Place, secrets: Secrets, answer: Answer) -> Seal:
        return self.result

    def check(self, place: Place, body: Seal, checks: Checks) -> None:
        if body != self.result:
            raise Breach("false-result")
