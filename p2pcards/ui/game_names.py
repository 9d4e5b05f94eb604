"""Finding a game by whatever a person calls it."""

import unicodedata
from difflib import get_close_matches

from p2pcards.catalog import all_games, find_game
from p2pcards.errors import UsageProblem
from p2pcards.rules.game import Game
from p2pcards.ui.glossary import Glossary
from p2pcards.ui.texts import Texts, language_codes


def game_called(typed: str) -> Game:
    """By its name, or its title or an alias in any language, ignoring case, accents and punctuation."""
    if game := find_game(typed):
        return game
    games, _ = all_games()
    # Earlier games come last, so that an added game can't take a built-in one's name.
    known = {_bare(name): game for game in reversed(games) for name in _names(game)}
    wanted = _bare(typed)
    if wanted in known:
        return known[wanted]
    near = get_close_matches(wanted, known, n=1) or [name for name in known if wanted and wanted in name]
    if near:
        raise UsageProblem("game-near-miss", game=typed, suggestion=known[near[0]].name)
    raise UsageProblem("no-such-game", game=typed, games=[game.name for game in games])


def _names(game: Game) -> list[str]:
    names = [game.name]
    for texts in map(Texts, language_codes()):
        glossary = Glossary(texts, game)
        names += [glossary.title(), *glossary.aliases()]
    return names


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))
