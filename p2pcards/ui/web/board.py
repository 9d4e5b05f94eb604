"""The felt as one viewer sees it, for a live match and for a replay. It is drawn from a `View` alone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from p2pcards.cards import Card, Suit
from p2pcards.engine.terms import Setup
from p2pcards.rules.events import Event
from p2pcards.rules.layout import Mark
from p2pcards.rules.moves import REACT
from p2pcards.rules.view import PileView, View
from p2pcards.ui.narrator import Narrator
from p2pcards.ui.web.screen import Json

_STORY_LINES = 30
_RECALLED = 3
_DWELL = {"cut": 900, "turn-up": 700, "pass": 0}


def draw_board(
    narrator: Narrator,
    setup: Setup,
    bots: Sequence[bool],
    totals: Sequence[int],
    view: View | None,
    events: Sequence[Event],
) -> Json:
    history = view.history if view else ()
    return {
        "game": setup.game,
        "houseRules": narrator.house_rules(dict(setup.rules)),
        "hands": setup.hands,
        "hand": view.hand_number if view else 0,
        "me": narrator.me,
        "dealer": view and view.dealer,
        "word": narrator.word(dict(setup.rules)),
        "lowestWins": narrator.game.lowest_wins,
        "scoreName": narrator.score_name(),
        "seats": [
            {
                "name": name,
                "bot": bots[seat],
                "total": totals[seat],
                "score": narrator.score(totals[seat]),
                "marks": _marks(narrator, view.seats[seat].marks if view else {}),
                "recalled": _recalled(narrator, history, seat),
            }
            for seat, name in enumerate(narrator.names)
        ],
        "places": _places(view) if view else {},
        "piles": [_pile(narrator, pile) for pile in view.piles] if view else [],
        "marks": _marks(narrator, view.marks if view else {}),
        "events": [_event(narrator, event) for event in events],
        "story": list(islice(filter(None, map(narrator.event, reversed(history))), _STORY_LINES))[::-1],
        "result": _result(narrator, history),
    }


def _codes(cards: Iterable[Card | None]) -> list[str | None]:
    return [card and str(card) for card in cards]


def _places(view: View) -> dict[str, list[str | None]]:
    """The cards in each place that an event can name; None for one that is face down."""
    places: dict[str, Sequence[Card | None]] = {"stock": [None] * view.stock}
    for seat, held in enumerate(view.seats):
        mine = seat == view.seat
        hidden = [None] * (held.count - len(held.known))
        places[f"hand:{seat}"] = view.hand if mine else [*hidden, *sorted(held.known)]
        places[f"aside:{seat}"] = view.aside if mine else [None] * held.aside
    places |= {_place_of(pile): pile.cards for pile in view.piles}
    return {place: _codes(cards) for place, cards in places.items()}


def _place_of(pile: PileView) -> str:
    return f"pile:{pile.name}" if pile.seat is None else f"pile:{pile.name}:{pile.seat}"


def _pile(narrator: Narrator, pile: PileView) -> Json:
    return {
        "place": _place_of(pile),
        "label": narrator.pile(pile.name),
        "seat": pile.seat,
        "spread": pile.spread,
        # Who played which card matters in a trick, and is clutter elsewhere.
        "playedBy": dict(zip(_codes(pile.cards), pile.played_by, strict=True))
        if any(word in pile.name for word in narrator.look.tricks)
        else None,
    }


def _marks(narrator: Narrator, marks: Mapping[str, Mark]) -> list[Json]:
    return [
        {"text": narrator.mark(name, True), "suit": value, "spoken": narrator.suit_name(value)}
        if isinstance(value, Suit)
        else {"text": narrator.mark(name, value)}
        for name, value in marks.items()
    ]


def _recalled(narrator: Narrator, history: Sequence[Event], seat: int) -> list[Json]:
    """What a seat has named lately, newest first, leaving out ranks that have since been settled."""

    def named(kind: str, until: str) -> Iterator[str]:
        settled = set()
        for event in reversed(history):
            if event.kind == until:
                settled.add(event.rank)
            elif event.kind == kind and event.seat == seat:
                if event.named and event.named.rank not in settled:
                    yield narrator.card(event.named)
                elif event.rank and event.rank not in settled:
                    yield narrator.index(event.rank)

    return [
        {"label": narrator.texts.find("recall", kind) or kind, "things": things}
        for kind, until in narrator.look.recall.items()
        if (things := list(dict.fromkeys(islice(named(kind, until), 4 * _RECALLED)))[:_RECALLED])
    ]


def _event(narrator: Narrator, event: Event) -> Json:
    return {
        "kind": event.kind,
        "seat": event.seat,
        "cards": _codes(event.cards),
        "source": event.source,
        "to": event.to,
        "number": event.number,
        "text": narrator.event(event),
        "speech": narrator.speech(event),
        "dwell": (_DWELL | narrator.look.dwell).get(event.kind),
    }


def _result(narrator: Narrator, history: Sequence[Event]) -> Json | None:
    """How the hand ended, if it has. In `times`, None is a false start."""
    if not history or history[-1].kind != "result":
        return None
    times = {event.seat: event.number for event in history if event.kind == REACT.verb}
    return {"text": narrator.event(history[-1]), "scores": history[-1].scores, "times": times}
