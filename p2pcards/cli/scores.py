"""`scores`."""

import click

from p2pcards.cli.help import HelpfulCommand
from p2pcards.cli.options import Shared, common_options, json_option, pass_shared
from p2pcards.cli.output import say, say_json


@click.command(cls=HelpfulCommand)
@json_option
@common_options
@pass_shared
def scores(shared: Shared, as_json: bool) -> None:
    import msgspec

    from p2pcards.storage.archive import Archive
    from p2pcards.storage.folder import DataFolder
    from p2pcards.ui.presenters.history import scoreboard, scoreboard_lines

    texts, archive = shared.texts, Archive(DataFolder(shared.data_dir))
    logs = archive.logs()
    if (new := sum(kept.recap is None for kept in logs)) and not as_json:
        say(texts("scores.checking", count=new), err=True)
    logs = [kept if kept.recap else archive.verify(kept) for kept in logs]
    if as_json:
        for standing in scoreboard(logs):
            say_json(msgspec.to_builtins(standing))
        return
    say(*scoreboard_lines(texts, scoreboard(logs)))
    if left_out := sum(kept.recap is not None and kept.recap.verdict != "valid" for kept in logs):
        say(texts("scores.left-out", count=left_out))
