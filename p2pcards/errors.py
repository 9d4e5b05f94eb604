"""Errors that a person is meant to read."""


class Problem(Exception):
    """Something expected went wrong. `key` names its sentence in each language; `values` fill it in."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key, values)
        self.key = key
        self.values = values


class UsageProblem(Problem):
    """The person asked for something that doesn't exist or isn't allowed."""


class GameFault(Problem):
    """A game's own code went wrong. No seat is to blame."""

    def __init__(self, game: str, cause: object) -> None:
        super().__init__("game-fault", game=game, cause=_describe(cause))


class BotFault(Problem):
    """A bot's own code went wrong. No seat is to blame."""

    def __init__(self, bot: str, cause: object) -> None:
        super().__init__("bot-fault", bot=bot, cause=_describe(cause))


def _describe(cause: object) -> str:
    return f"{type(cause).__name__}: {cause}" if isinstance(cause, BaseException) else str(cause)


def shortened(quoted: str) -> str:
    """Without its middle, if it would bury the sentence that quotes it."""
    return quoted if len(quoted) <= 400 else f"{quoted[:100]}…{quoted[-100:]}"


def causes(error: BaseException) -> list[BaseException]:
    """The errors inside a group, at any depth, or the error itself."""
    if isinstance(error, BaseExceptionGroup):
        return [cause for inner in error.exceptions for cause in causes(inner)]
    return [error]


def first_problem(error: BaseException) -> Problem:
    """For what `except* Problem` has caught."""
    return next(cause for cause in causes(error) if isinstance(cause, Problem))
