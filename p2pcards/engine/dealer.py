"""The cryptographic dealer: turns each request of the rules into rounds, and their entries into its reply."""

from collections.abc import Collection, Mapping, Sequence

from p2pcards.crypto.group import Point
from p2pcards.engine.deck import exchange_keys, remove_layers, shuffle
from p2pcards.engine.faces import card_with, encrypted
from p2pcards.engine.move_steps import Commitment, CommitStep, MoveStep, RevealStep, TimeStep, WindowStep
from p2pcards.engine.pass_steps import MixStep, PassStep, PickStep, ShowStep
from p2pcards.engine.recovery import redraw
from p2pcards.engine.report import Checks
from p2pcards.engine.step import Rounds
from p2pcards.rules.hand import Hand
from p2pcards.rules.moves import Move
from p2pcards.rules.requests import (
    RACE_LIMIT,
    Choose,
    Deal,
    Mix,
    Pass,
    Pick,
    Race,
    Request,
    Show,
    Shuffle,
    TurnUp,
    Window,
)


class Dealer:
    """`play` may be abandoned at any round. After `recover`, it serves the same request again."""

    def __init__(self, hand: Hand, keys: Sequence[Point], checks: Checks) -> None:
        self._hand = hand
        self._keys = keys
        self._checks = checks
        self._commitments: dict[int, Commitment] = {}
        """For the current request. They outlast a recovery, or a departure would buy a second choice."""
        self._declined: set[int] = set()
        """The seats that have let the current window go by."""
        self._lost: set[int] = set()
        """The seats that were taken over during the current request."""

    def play(self) -> Rounds[None]:
        while self._hand.request is not None:
            reply = yield from self._serve(self._hand.request)
            self._commitments, self._declined, self._lost = {}, set(), set()
            self._hand.answer(reply)

    def recover(self, lost: Sequence[int]) -> Rounds[None]:
        """Gives these seats new keys and new cards. Nothing changes until the last round is complete."""
        fresh = dict(zip(lost, (yield from exchange_keys(lost, self._keys)), strict=True))
        keys = [fresh.get(seat, key) for seat, key in enumerate(self._keys)]
        self._hand.take_over(lost, (yield from redraw(self._hand, keys, lost, self._checks)))
        self._keys = keys
        self._commitments = {seat: bound for seat, bound in self._commitments.items() if seat not in lost}
        # If all who said yes have left, a window opens again: the others said no only because of them.
        self._declined = self._declined.union(lost) if self._commitments else set()
        self._lost.update(lost)

    def _serve(self, request: Request) -> Rounds[object]:
        layout, keys = self._hand.layout, self._keys
        match request:
            case Shuffle(cards):
                return (yield from shuffle(cards, keys))
            case Deal(cards, holders):
                return (yield from remove_layers(cards, holders, keys, self._checks))
            case TurnUp(cards):
                bare = yield from remove_layers(cards, [None] * len(cards), keys, self._checks)
                return [card_with(card.b) for card in bare]
            case Choose(offers) if len(offers) == 1:
                return (yield MoveStep(layout, keys, offers))
            case Choose(offers):
                yield from self._bind(offers)
                return (yield RevealStep(MoveStep(layout, keys, offers), self._commitments))
            case Window(offers):
                return (yield from self._open_window(offers))
            case Pick(seats, instead):
                return (yield PickStep(MoveStep(layout, keys, dict.fromkeys(seats, instead))))
            case Mix(seat):
                return (yield MixStep([seat], layout, keys))[seat]
            case Pass(receivers):
                given = {giver: encrypted(cards) for giver, cards in request.cards(layout).items()}
                return (yield PassStep(keys, given, receivers, request.is_blind))
            case Show(pile):
                seat, played = layout.pile(pile, face_down=True).hidden[-1]
                return (yield ShowStep([seat], keys[seat], encrypted(played)))[seat]
            case Race(seats):
                yield from self._bind(set(seats) - self._lost)
                times = (yield TimeStep(self._commitments)) if self._commitments else {}
                return dict.fromkeys(seats, RACE_LIMIT) | times

    def _open_window(self, offers: Mapping[int, Sequence[Move]]) -> Rounds[object]:
        while silent := sorted(set(offers).difference(self._commitments, self._declined)):
            said = yield WindowStep(silent, has_yes=bool(self._commitments))
            self._commitments |= {seat: bound for seat, bound in said.items() if bound}
            self._declined |= {seat for seat, bound in said.items() if not bound}
        first = next((seat for seat in offers if seat in self._commitments), None)
        if first is None:
            return {}
        moves = MoveStep(self._hand.layout, self._keys, {first: offers[first]})
        return (yield RevealStep(moves, self._commitments))

    def _bind(self, seats: Collection[int]) -> Rounds[None]:
        while unbound := sorted(set(seats).difference(self._commitments)):
            self._commitments |= yield CommitStep(unbound)
