"""How the table's methods move cards and tell of it. A game calls none of this itself."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any

from p2pcards.cards import DECK, Card
from p2pcards.rules.events import Event, Happening, Hidden
from p2pcards.rules.moves import Move
from p2pcards.rules.requests import Choose, Chosen, Deal, Pass, Play, Shuffle
from p2pcards.rules.surface import Surface
from p2pcards.rules.vetting import require, vet_sentence

_RULE = attrgetter("rule")
_NOBODY: Mapping[int, Sequence[Hidden]] = {}


class Handling(Surface):
    def _seated(self, seats: Iterable[int]) -> list[int]:
        listed = list(islice(seats, len(DECK)))
        require(listed, "it named no seat")
        for seat in listed:
            self._vet_seat(seat)
        return sorted(set(listed))

    def _offer(
        self,
        offers: Mapping[int, Iterable[Move]],
        prompt: str,
        rule: str,
        automatic: bool,
        if_redrawn: Sequence[Move],
    ) -> Choose:
        if prompt != "":
            vet_sentence(prompt)
        if rule != "":
            vet_sentence(rule)
        listed = {}
        for seat, moves in offers.items():
            listed[seat] = self._offers.vet(moves)
            if not listed[seat]:
                raise ValueError(f"it offered seat {seat} no move")
        wider = (
            {seat: self._offers.vet([*listed[seat], *if_redrawn]) for seat in listed} if if_redrawn else {}
        )
        return Choose(listed, prompt, rule, bool(automatic), wider)

    def _vet_face_up(self, *offers: Iterable[Move]) -> None:
        """A commitment binds only what is announced, so it couldn't bind the cards."""
        is_face_up = not (self._offers.has_face_down and any(it.face_down for each in offers for it in each))
        require(is_face_up, "a face-down move can only be among the moves of choose")

    def _ready_face_down(self, seat: int, request: Choose, if_redrawn: Iterable[Move]) -> None:
        self._vet_face_up(if_redrawn)
        if face_down := [move for move in request.offers[seat] if move.face_down]:
            require(not request.automatic, "a face-down move can't be automatic")
            for move in face_down:
                self._layout.pile(str(move.to), face_down=True)
            self._hide_hand(seat)

    def _hide_hand(self, seat: int) -> None:
        """Before a card leaves unseen, or it would be known to be none of the open ones."""
        holding = self._layout.holdings[seat]
        self._layout.face_down.update(holding.open)
        holding.hidden, holding.open = [*holding.hidden, *sorted(holding.open)], []

    def _pass(self, request: Pass) -> Play[None]:
        holdings = self._layout.holdings
        received: dict[int, list[Hidden]] = yield request
        given = request.cards(self._layout)
        for giver in given:
            del holdings[giver].hidden[: request.count]
        for giver, to in request.receivers.items():
            holdings[to].hidden += received[giver]
            seen = {giver: given[giver], to: received[giver]}
            self._tell_privately("pass", giver, seen, target=to, source=f"hand:{giver}", to=f"hand:{to}")

    def _add_to_stock(self, cards: tuple[Card, ...]) -> Play[None]:
        shuffled: list[Hidden] = (yield Shuffle(tuple(sorted(cards)))) if len(cards) > 1 else list(cards)
        self._layout.stock += shuffled
        self._layout.face_down.update(cards)

    def _deal(self, kind: str, seats: Sequence[int], aside: bool) -> Play[None]:
        if not len(seats):
            return
        for seat in islice(seats, len(DECK)):
            self._vet_seat(seat)
        dealt: list[Hidden] = yield Deal(self._layout.take_from_stock(len(seats)), seats)
        by_seat: dict[int, list[Hidden]] = {}
        for card, seat in zip(dealt, seats, strict=True):
            by_seat.setdefault(seat, []).append(card)
        for seat, cards in by_seat.items():
            holding = self._layout.holdings[seat]
            (holding.aside if aside else holding.hidden).extend(cards)
            self._tell_privately(kind, seat, {seat: cards}, source="stock", to=_own_place(seat, aside))

    def _make_moves(self, replies: Mapping[int, Chosen]) -> dict[int, Move]:
        moves = {}
        for seat in sorted(replies):
            if (move := self._make_move(seat, replies[seat])) is not None:
                moves[seat] = move
        return moves

    def _make_move(self, seat: int, chosen: Chosen) -> Move | None:
        holding, move = self._layout.holdings[seat], chosen.move
        if move is not None and move.aside:
            holding.aside = list(chosen.hidden)
        else:
            holding.hidden = list(chosen.hidden)
        if move is None:
            return None
        if move.face_down:
            self._put_face_down(seat, move)
            return move
        source = to = None
        if cards := move.cards:
            for card in cards:
                if card in holding.open:
                    holding.open.remove(card)
            self._layout.face_down.difference_update(cards)
            source = _own_place(seat, move.aside)
            to = self._layout.put(cards, seat if move.to is None else move.to, seat)
        proved = tuple(map(_RULE, move.needs)) if move.needs else ()
        said = move.target, move.rank, move.suit, move.named, move.number, proved
        self._story.append(Happening(Event(self._hand, move.verb, seat, cards, source, to, *said), _NOBODY))
        return move

    def _put_face_down(self, seat: int, move: Move) -> None:
        holding, pile = self._layout.holdings[seat], self._layout.pile(str(move.to), face_down=True)
        cards, holding.hidden = holding.hidden[: move.number], holding.hidden[move.number :]
        pile.hidden.append((seat, list(cards)))
        said = {"target": move.target, "rank": move.rank, "suit": move.suit, "named": move.named}
        proved = tuple(condition.rule for condition in move.needs)
        self._tell_privately(
            move.verb, seat, {seat: cards}, source=f"hand:{seat}", to=pile.place, proved=proved, **said
        )

    def _tell_privately(
        self, kind: str, seat: int, private: Mapping[int, Sequence[Hidden]], **details: Any
    ) -> None:
        self._watchdog.look()
        unseen = (None,) * len(private[seat])
        self._story.append(Happening(Event(self._hand, kind, seat, unseen, **details), private))


def _own_place(seat: int, aside: bool) -> str:
    return f"aside:{seat}" if aside else f"hand:{seat}"
