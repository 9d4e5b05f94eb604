"""From what a person asks for to the terms of a match."""

import time
from collections.abc import Mapping
from secrets import token_bytes

from p2pcards.catalog import code_of, find_game
from p2pcards.engine.formats import new_terms
from p2pcards.engine.terms import Level, Seat, Setup, check_hand_count, tidy
from p2pcards.errors import UsageProblem
from p2pcards.net.seating import Ticket
from p2pcards.node.names import bot_name, plain_name
from p2pcards.rules.game import Game, settle_rules


def installed_game(name: str) -> Game:
    if (game := find_game(name)) is None:
        raise UsageProblem("game-not-installed", game=tidy(name))
    return game


def make_setup(
    game: Game, *, table: str, rules: Mapping[str, str], hands: int | None, level: Level, patience: int = 0
) -> Setup:
    """With no `patience`, the laptop that opens the table gives it its own."""
    check_hand_count(hands)
    settled = tuple(sorted(settle_rules(game, rules).items()))
    return Setup(plain_name(table), game.name, game.version, settled, hands or game.hands, level, patience)


def ticket_against_bots(setup: Setup, seats: int, name: str, key: bytes) -> Ticket:
    seated: tuple[Seat, ...] = (Seat(name, key, False, token_bytes(32)),)
    while len(seated) < seats:
        seated += (Seat(bot_name(seat.name for seat in seated), key, True, token_bytes(32)),)
    terms = new_terms(setup, seated, code_of(installed_game(setup.game)), int(time.time()))
    return Ticket(terms, token_bytes(32), ())
