"""All that is said of players who are missing, as finished sentences."""

from collections.abc import Iterator

from p2pcards.node.state import Choice, MatchState, Player
from p2pcards.ui.presenters.shown import Shown
from p2pcards.ui.texts import Texts


class ShownPresence(Shown, frozen=True):
    """What has become of a seat's player."""

    text: str
    away: bool
    """Whether nobody plays the seat at the moment."""


class ShownChoice(Shown, frozen=True):
    choice: Choice
    label: str
    chosen: bool


class ShownOffer(Shown, frozen=True):
    title: str
    paragraphs: list[str]
    choices: list[ShownChoice]
    """The recommended one first."""


def present_presence(texts: Texts, player: Player) -> ShownPresence | None:
    if player.presence != "here":
        return ShownPresence(texts(f"presence.{player.presence}"), away=True)
    return ShownPresence(texts("presence.stand-in"), away=False) if player.absent else None


def present_offer(texts: Texts, state: MatchState) -> ShownOffer | None:
    if (offer := state.offer) is None:
        return None
    players = [state.players[seat] for seat in offer.seats]
    who = {"names": [player.name for player in players], "count": len(players)}
    have_left = offer.kind == "absent" and all(player.presence == "left" for player in players)
    labels = {"go-on": "go-on" if offer.kind == "absent" else "go-on-apart"}
    return ShownOffer(
        texts(f"offer.{'left' if have_left else offer.kind}", **who),
        [texts("offer.chosen" if offer.chosen else f"offer.{offer.kind}-advice", **who)],
        [ShownChoice(c, texts(f"offer.{labels.get(c, c)}"), c == offer.chosen) for c in offer.choices],
    )


def absence_status(texts: Texts, state: MatchState) -> str | None:
    """Why the viewer has nothing to do, if someone's absence is the reason."""
    awaited = [state.players[seat] for seat in state.awaited if seat != state.me]
    if missing := [player.name for player in awaited if player.presence != "here"]:
        return texts("presence.missing", names=missing, count=len(missing))
    is_watching = any(player.absent for seat, player in enumerate(state.players) if seat == state.me)
    return texts("presence.watching") if is_watching else None


def absence_news(texts: Texts, before: MatchState, state: MatchState) -> Iterator[str]:
    """Who has come or gone between two states."""
    for was, player in zip(before.players, state.players, strict=True):
        if player.absent != was.absent:
            yield texts(f"presence.news.{'absent' if player.absent else 'here'}", name=player.name)
        elif player.presence != was.presence and not (player.bot or player.absent or state.ending):
            yield texts(f"presence.news.{player.presence}", name=player.name)
