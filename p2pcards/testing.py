"""The checks that every game must pass. The tests of a game of one's own call `check_game(MyGame())`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random

from p2pcards.assets import read_assets
from p2pcards.cards import Card
from p2pcards.rules.bot import Bot, Consultant
from p2pcards.rules.events import Event
from p2pcards.rules.game import Game, check_seats, find_bot, settle_rules, vet_game
from p2pcards.rules.open_dealer import OpenDealer
from p2pcards.rules.requests import waits_for_player
from p2pcards.rules.score import Score
from p2pcards.rules.view import View
from p2pcards.rules.viewer import Viewer

__all__ = ["check_game", "check_hands", "every_setup"]


def every_setup(game: Game) -> Iterator[tuple[int, dict[str, str]]]:
    """Each seat count, with each combination of the game's options."""
    for seats in range(game.seats[0], game.seats[1] + 1):
        for values in product(*game.options.values()):
            yield seats, dict(zip(game.options, values, strict=True))


def check_game(game: Game, *, hands: int = 3, seed: int = 0) -> None:
    """Checks what the game declares and its text files, and runs `check_hands` on every setup."""
    vet_game(game)
    read_assets(game)
    for seats, rules in every_setup(game):
        check_hands(game, seats, rules, hands=hands, seed=seed)


def check_hands(
    game: Game,
    seats: int,
    rules: Mapping[str, str] | None = None,
    *,
    hands: int = 3,
    seed: int = 0,
    bot: type[Bot] | None = None,
) -> None:
    """Plays hands between `bot`s, or else between random ones and the game's own, and raises unless:

    - each hand ends, and of three or more not all are drawn;
    - whoever must move has a legal move;
    - no card is lost or doubled, and the events account for where each one lies;
    - no view holds a card that its seat shouldn't know;
    - the same deck and moves give the same events again.
    """
    check_seats(game, seats)
    settled = settle_rules(game, rules or {})
    bots = [bot or find_bot(game, "smart" if seat % 2 else "random") for seat in range(seats)]
    try:
        first = list(map(_checked, _dealers(game, settled, bots, hands, seed)))
        second = list(map(_played, _dealers(game, settled, bots, hands, seed)))
        _require(hands < 3 or any(story[-1].outcome == "played" for story in first), "every hand was drawn")
        _require(first == second, "the same deck and moves gave other events the second time")
    except Exception as error:
        error.add_note(f"In {game.name} with {seats} seats, rules {settled} and seed {seed}.")
        raise


def _dealers(
    game: Game, rules: Mapping[str, str], bots: Sequence[type[Bot]], hands: int, seed: int
) -> Iterator[OpenDealer]:
    random = Random(f"{seed} {len(bots)} {rules}")
    score = Score(game, len(bots), rules, hands)
    while not score.is_over:
        yield OpenDealer(score, [Consultant(bot, random) for bot in bots], random)


def _played(dealer: OpenDealer) -> list[Event]:
    dealer.play()
    return dealer.events()


def _checked(dealer: OpenDealer) -> list[Event]:
    ledger = _Ledger()
    viewers = [*dealer.viewers, Viewer(dealer.hand, None, lambda card: card)]
    while dealer.hand.request is not None:
        dealer.step()
        # Cards are on their way while the dealer shuffles or deals, and at rest when a player must move.
        if dealer.hand.request is None or waits_for_player(dealer.hand.request):
            for event in dealer.events(since=ledger.entered):
                ledger.enter(event)
            for viewer in viewers:
                ledger.check(viewer.view())
    events = dealer.events()
    for viewer in viewers:
        for event, seen in zip(events, viewer.history(), strict=True):
            is_secret = _is_face_down(event) and viewer.seat not in {event.seat, event.target} - {None}
            allowed = (None,) * len(event.cards) if is_secret else event.cards
            _require(seen.cards == allowed, "a seat saw the wrong cards in an event", viewer.seat, seen)
    return events


class _Ledger:
    """Where the events alone say that each card lies."""

    def __init__(self) -> None:
        self.entered = 0
        self._places: defaultdict[str | None, set[Card]] = defaultdict(set)
        self._stock = 0
        self._face_up: set[Card] = set()

    def enter(self, event: Event) -> None:
        self.entered += 1
        if event.kind == "shuffle":
            self._places.clear()
            self._stock, self._face_up = event.number or 0, set()
        cards = set(filter(None, event.cards))
        _require(len(cards) == len(event.cards), "an event lists a card twice", event)
        if event.source == "stock":
            self._stock -= len(cards)
            _require(all(map(cards.isdisjoint, self._places.values())), "a card is doubled", event)
        else:
            _require(cards <= self._places[event.source], "a card leaves a place where it isn't", event)
            self._places[event.source] -= cards
        if event.to == "stock":
            self._stock += len(cards)
        else:
            self._places[event.to] |= cards
        if _is_face_down(event) or event.to == "stock":
            self._face_up -= cards
        else:
            self._face_up |= cards

    def check(self, view: View) -> None:
        _require(view.stock == self._stock, "the stock lost or gained a card")
        hidden: set[Card] = set()
        for seat, shown in enumerate(view.seats):
            hand, aside = self._places[f"hand:{seat}"], self._places[f"aside:{seat}"]
            _require((shown.count, shown.aside) == (len(hand), len(aside)), "a seat lost or gained a card")
            _require((hand & self._face_up).issuperset(shown.known), "a view shows a hidden card", seat)
            if seat != view.seat:
                hidden |= hand.difference(shown.known) | aside
        own = self._places[f"hand:{view.seat}"], self._places[f"aside:{view.seat}"]
        _require((set(view.hand), set(view.aside)) == own, "a view's cards aren't its seat's", view.seat)
        is_whole = hidden <= view.unseen and len(view.unseen) == len(hidden) + view.stock
        _require(is_whole, "a view's unseen cards aren't the stock and the others' hidden cards", view.seat)
        for pile in view.piles:
            cards = self._places[f"pile:{pile.name}" + ("" if pile.seat is None else f":{pile.seat}")]
            is_same = len(pile.cards) == len(cards) and cards.issubset(pile.cards)
            _require(is_same, "a pile lost or gained a card", pile.name)


def _is_face_down(event: Event) -> bool:
    is_from_stock = event.source == "stock" and event.kind in ("deal", "draw", "set-aside")
    return is_from_stock or event.kind in ("pick-up", "pass")


def _require(condition: bool, failure: str, *details: object) -> None:
    if not condition:
        raise AssertionError(failure, *details)
