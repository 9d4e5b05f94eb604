"""The `p2pcards` command."""

import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from p2pcards.cli import about, logs, nearby, seats
from p2pcards.cli.advice import advise
from p2pcards.cli.help import HelpfulGroup
from p2pcards.cli.options import Shared, pass_shared, seat_options
from p2pcards.cli.output import prepare_console
from p2pcards.cli.scores import scores
from p2pcards.cli.simulate import simulate


@click.group(
    cls=HelpfulGroup,
    commands=[
        seats.play,
        seats.host,
        seats.join,
        seats.resume,
        nearby.tables,
        nearby.doctor,
        logs.verify,
        logs.replay,
        scores,
        about.games,
        about.rules,
        simulate,
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@seat_options
@click.version_option(package_name="p2pcards", message="%(prog)s %(version)s")
@pass_shared
def p2pcards(shared: Shared) -> int | None:
    """
    p2pcards play go-fish
    p2pcards host last-in --seats 3 --table Friday
    p2pcards join Friday
    p2pcards verify friday.p2plog
    """
    if click.get_current_context().invoked_subcommand:
        return None
    return seats.take_seat(shared, None)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    prepare_console()
    sys.exit(run(arguments, Shared()))


def run(arguments: Sequence[str] | None, shared: Shared) -> int:
    """Returns the exit code."""
    try:
        return p2pcards.main(arguments, "p2pcards", standalone_mode=False, obj=shared) or 0
    except (Exception, KeyboardInterrupt, BaseExceptionGroup) as error:
        return advise(error, shared.texts)
