"""From what a person asks for to the terms of a match."""

from collections.abc import Mapping
from secrets import token_bytes

from p2pcards.catalog import code_of, find_game
from p2pcards.engine.formats import new_terms
from p2pcards.engine.terms import MAX_HANDS, Level, Seat, Setup, tidy
from p2pcards.errors import UsageProblem
from p2pcards.net.lobby.hosting import bot_seat
from p2pcards.net.lobby.lobby import plain_name
from p2pcards.net.seating import Ticket
from p2pcards.rules.game import Game, settle_rules


def installed_game(name: str) -> Game:
    if (game := find_game(name)) is None:
        raise UsageProblem("game-not-installed", game=tidy(name))
    return game


def make_setup(game: Game, *, table: str, rules: Mapping[str, str], hands: int | None, level: Level) -> Setup:
    if hands is not None and not 1 <= hands <= MAX_HANDS:
        raise UsageProblem("hand-count", most=MAX_HANDS)
    settled = tuple(sorted(settle_rules(game, rules).items()))
    return Setup(plain_name(table), game.name, game.version, settled, hands or game.hands, level)


def ticket_against_bots(setup: Setup, seats: int, name: str, key: bytes) -> Ticket:
    seated: tuple[Seat, ...] = (Seat(name, key, False, token_bytes(32)),)
    while len(seated) < seats:
        seated += (bot_seat(key, seated),)
    return Ticket(new_terms(setup, seated, code_of(installed_game(setup.game))), token_bytes(32), ())
