"""`scores`."""

from pathlib import Path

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

    from p2pcards.cli.progress import progress_bar
    from p2pcards.storage.archive import Archive, KeptLog
    from p2pcards.storage.folder import DataFolder
    from p2pcards.ui.presenters.history import scoreboard, scoreboard_lines, uncounted

    texts, archive = shared.texts, Archive(DataFolder(shared.data_dir))
    logs = archive.logs()
    new = archive.unchecked(logs)
    checked: dict[Path, KeptLog] = {}
    if new and not as_json:
        say(texts("scores.checking", count=len(new)), err=True)
    with progress_bar(texts("cli.checking")) as show:

        def note(done: int, size: int) -> None:
            show(len(checked) + done / max(size, 1), len(new))

        for kept in new:
            checked[kept.log] = archive.verify(kept, note)
    logs = [checked.get(kept.log, kept) for kept in logs]
    if as_json:
        for standing in scoreboard(logs):
            say_json(msgspec.to_builtins(standing))
        return
    say(*scoreboard_lines(texts, scoreboard(logs)))
    if left_out := uncounted(logs):
        say(texts("scores.left-out", count=left_out))
