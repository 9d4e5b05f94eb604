"""The table: all that a game can know and do during one hand."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from itertools import islice
from typing import Any, Concatenate, ParamSpec, TypeVar

from p2pcards.cards import DECK, Card
from p2pcards.rules.events import Event, Happening, Hidden
from p2pcards.rules.moves import REACT, Move
from p2pcards.rules.requests import Choose, Chosen, Deal, Pass, Pick, Play, Race, Shuffle, TurnUp
from p2pcards.rules.surface import Surface
from p2pcards.rules.vetting import is_number, require, vet_cards, vet_sentence

P = ParamSpec("P")
T = TypeVar("T")


def _watched(
    method: Callable[Concatenate["Table", P], Play[T]],
) -> Callable[Concatenate["Table", P], Play[T]]:
    """Without `yield from`, a call would silently do nothing."""

    @wraps(method)
    def call(table: "Table", /, *args: P.args, **kwargs: P.kwargs) -> Play[T]:
        play = method(table, *args, **kwargs)
        table._watchdog.look()
        table._watchdog.plays.append((method.__name__, play))
        return play

    return call


class Table(Surface):
    """Seats count from 0. A method that returns `Play` needs the dealer: call it with `yield from`."""

    # The stock

    @_watched
    def shuffle(self, cards: Iterable[Card]) -> Play[None]:
        """Clears the table of cards, and shuffles these into a new stock."""
        deck, layout = tuple(islice(cards, len(DECK) + 1)), self._layout
        vet_cards(deck)
        for holding in layout.holdings:
            holding.open, holding.hidden, holding.aside = [], [], []
        for pile in layout.piles.values():
            layout.take_from_pile(pile, len(pile.cards))
        layout.stock, layout.face_down = [], set()
        yield from self._add_to_stock(deck)
        self._tell("shuffle", None, number=len(deck))

    @_watched
    def reshuffle(self, pile: str, keep: int = 0) -> Play[None]:
        """Shuffles a pile, but for its top `keep` cards, and puts it under the stock."""
        require(is_number(keep) and keep >= 0, "{} is not a number of cards", keep)
        source = self._layout.pile(pile)
        count = max(len(source.cards) - keep, 0)
        cards = tuple(source.cards[:count])
        del source.cards[:count], source.played_by[:count]
        yield from self._add_to_stock(cards)
        self._tell("reshuffle", None, cards=cards, source=source.place, to="stock")

    def in_turn(self, cards: int) -> list[int]:
        """Who gets each of so many cards, dealt one at a time from the dealer's left."""
        require(cards <= len(DECK), "a deck doesn't have {} cards", cards)
        return [(self.dealer + 1 + step) % self.seats for step in range(cards)]

    @_watched
    def deal(self, seats: Sequence[int], *, aside: bool = False) -> Play[None]:
        """Deals the stock's next card to each of `seats` in turn: into the hand, or to be set aside."""
        yield from self._deal("set-aside" if aside else "deal", seats, aside)

    @_watched
    def draw(self, seat: int, *, aside: bool = False) -> Play[None]:
        """The seat draws a card, unseen by the others."""
        yield from self._deal("draw", [seat], aside)

    def pick_up_aside(self, seat: int) -> None:
        """The seat's set-aside cards join its hand, still unseen by the others."""
        self._vet_seat(seat)
        holding = self._layout.holdings[seat]
        cards, holding.aside = holding.aside, []
        holding.hidden = [*holding.hidden, *cards]
        self._tell_privately("pick-up", seat, {seat: cards}, source=f"aside:{seat}", to=f"hand:{seat}")

    @_watched
    def turn_up(self, *places: int | str, kind: str = "turn-up") -> Play[list[Card]]:
        """Turns up a card of the stock for each place: a seat's hand, or a pile."""
        require(kind in ("turn-up", "cut"), "cards aren't turned up as {}", kind)
        for place in places:
            if isinstance(place, str):
                self._layout.pile(place)
            else:
                self._vet_seat(place)
        if not places:
            return []
        cards: list[Card] = yield TurnUp(self._layout.take_from_stock(len(places)))
        self._layout.face_down.difference_update(cards)
        for card, place in zip(cards, places, strict=True):
            seat = place if isinstance(place, int) else None
            self._tell(kind, seat, cards=(card,), source="stock", to=self._layout.put((card,), place, None))
        return cards

    # Choices

    @_watched
    def choose(
        self,
        seat: int,
        moves: Iterable[Move],
        prompt: str = "",
        *,
        rule: str = "",
        automatic: bool = False,
        if_redrawn: Sequence[Move] = (),
    ) -> Play[Move]:
        """The seat makes one of the moves that its hand allows, and the move's cards go where it says.

        `prompt` asks the player, and `rule` says why a card that no move offers can't be played. An
        `automatic` step is made for the player, at random among the legal moves. The moves in `if_redrawn`
        are offered too if the player leaves before choosing, and the seat's hidden cards are redrawn.
        """
        self._vet_seat(seat)
        return self._make_moves((yield self._offer({seat: moves}, prompt, rule, automatic, if_redrawn)))[seat]

    @_watched
    def together(
        self,
        offers: Mapping[int, Iterable[Move]],
        prompt: str = "",
        *,
        rule: str = "",
        automatic: bool = False,
        if_redrawn: Sequence[Move] = (),
    ) -> Play[dict[int, Move]]:
        """Like `choose`, for several seats at once: none learns another's move before making its own."""
        in_order = {seat: offers[seat] for seat in self._seated(offers)}
        return self._make_moves((yield self._offer(in_order, prompt, rule, automatic, if_redrawn)))

    @_watched
    def pass_face_down(
        self, receivers: Mapping[int, int], *, instead: Iterable[Move] = ()
    ) -> Play[dict[int, Move]]:
        """Each giver passes a card of its choice to its receiver, all at the same time.

        A giver may make one of the moves in `instead`. Then no card is passed, and those moves are returned.
        """
        givers, holdings = self._seated(receivers), self._layout.holdings
        instead = self._offers.vet(instead)
        require(all(move.verb != "pass" for move in instead), "a move instead of passing can't be 'pass'")
        for giver in givers:
            holding = holdings[giver]
            self._vet_seat(receivers[giver])
            require(receivers[giver] != giver, "seat {} can't pass to itself", giver)
            require(self.count(giver), "seat {} has no card to pass", giver)
            self._layout.face_down.update(holding.open)
            holding.hidden, holding.open = [*holding.hidden, *sorted(holding.open)], []
        if moves := self._make_moves((yield Pick(givers, instead))):
            return moves
        received: dict[int, Hidden] = yield Pass({giver: receivers[giver] for giver in givers})
        given = {giver: holdings[giver].hidden.pop(0) for giver in givers}
        for giver in givers:
            to = receivers[giver]
            holdings[to].hidden.append(received[giver])
            seen = {giver: [given[giver]], to: [received[giver]]}
            self._tell_privately("pass", giver, seen, target=to, source=f"hand:{giver}", to=f"hand:{to}")
        return {}

    @_watched
    def race(self, seats: Iterable[int], *, looks_like_pass: bool = False) -> Play[dict[int, int | None]]:
        """Each seat's reaction time in milliseconds, at most 10,000; None if it reacted before the signal.

        The signal is whatever the game has just shown. Each screen holds it back for a random moment.
        """
        racers = self._seated(seats)
        times: dict[int, int | None] = yield Race(racers, bool(looks_like_pass))
        for seat in racers:
            self._tell(REACT.verb, seat, number=times[seat])
        return times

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
        vet_sentence(prompt)
        vet_sentence(rule)
        listed = {}
        for seat, moves in offers.items():
            listed[seat] = self._offers.vet(moves)
            require(listed[seat], "it offered seat {} no move", seat)
        wider = (
            {seat: self._offers.vet([*listed[seat], *if_redrawn]) for seat in listed} if if_redrawn else {}
        )
        return Choose(listed, prompt, rule, bool(automatic), wider)

    def _add_to_stock(self, cards: tuple[Card, ...]) -> Play[None]:
        shuffled: list[Hidden] = (yield Shuffle(tuple(sorted(cards)))) if len(cards) > 1 else list(cards)
        self._layout.stock += shuffled
        self._layout.face_down.update(cards)

    def _deal(self, kind: str, seats: Sequence[int], aside: bool) -> Play[None]:
        if not len(seats):
            return
        self._seated(seats)
        dealt: list[Hidden] = yield Deal(self._layout.take_from_stock(len(seats)), seats)
        for seat in dict.fromkeys(seats):
            cards = [card for card, holder in zip(dealt, seats, strict=True) if holder == seat]
            holding = self._layout.holdings[seat]
            (holding.aside if aside else holding.hidden).extend(cards)
            self._tell_privately(kind, seat, {seat: cards}, source="stock", to=_own_place(seat, aside))

    def _make_moves(self, replies: Mapping[int, Chosen]) -> dict[int, Move]:
        moves = {}
        for seat in sorted(replies):
            holding, move = self._layout.holdings[seat], replies[seat].move
            if move is not None and move.aside:
                holding.aside = list(replies[seat].hidden)
            else:
                holding.hidden = list(replies[seat].hidden)
            if move is not None:
                moves[seat] = move
                self._make_move(seat, move)
        return moves

    def _make_move(self, seat: int, move: Move) -> None:
        source = to = None
        if move.cards:
            holding = self._layout.holdings[seat]
            holding.open = [card for card in holding.open if card not in move.cards]
            self._layout.face_down.difference_update(move.cards)
            source = _own_place(seat, move.aside)
            to = self._layout.put(move.cards, seat if move.to is None else move.to, seat)
        proved = tuple([condition.rule for condition in move.needs])
        said = move.target, move.rank, move.suit, move.named, move.number
        self._story.append(
            Happening(Event(self._hand, move.verb, seat, move.cards, source, to, *said, proved))
        )

    def _tell_privately(
        self, kind: str, seat: int, private: Mapping[int, Sequence[Hidden]], **details: Any
    ) -> None:
        self._watchdog.look()
        unseen = (None,) * len(private[seat])
        self._story.append(Happening(Event(self._hand, kind, seat, unseen, **details), private))


def _own_place(seat: int, aside: bool) -> str:
    return f"aside:{seat}" if aside else f"hand:{seat}"
