"""`tables` and `doctor`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from p2pcards.cli.advice import FAILED
from p2pcards.cli.help import HelpfulCommand
from p2pcards.cli.options import Seconds, Shared, common_options, interface_option, json_option, pass_shared
from p2pcards.cli.output import say, say_json
from p2pcards.errors import Problem

if TYPE_CHECKING:
    from p2pcards.net.seating import NearbyTable


@click.command(cls=HelpfulCommand)
@click.option("--wait", type=Seconds(), default=3, metavar="S")
@json_option
@interface_option
@common_options
@pass_shared
def tables(shared: Shared, wait: float, as_json: bool) -> None:
    import trio

    from p2pcards.ui.terminal.home import nearby_lines

    texts = shared.texts
    found, blindness = trio.run(_listen, shared.interface, wait)
    for table, line in zip(found, nearby_lines(texts, found), strict=True):
        address = str(table.addresses[0])
        if as_json:
            facts = {key: getattr(table, key) for key in ("table", "game", "seats", "taken", "private")}
            say_json(facts | {"address": address, "playing": table.is_in_play})
        else:
            say(f"{line}  {address}")
    if blindness:
        say(texts.problem(blindness), err=as_json)
    elif not found and not as_json:
        say(texts("problem.no-table-nearby"))


async def _listen(interface: str | None, seconds: float) -> "tuple[Sequence[NearbyTable], Problem | None]":
    import trio

    from p2pcards.net.discovery.nearby import Nearby
    from p2pcards.net.os.network import open_network

    async with open_network(interface) as network:
        nearby = Nearby(network)
        with trio.move_on_after(seconds):
            await nearby.run()
        return nearby.tables.latest, network.blindness.latest


@click.command(cls=HelpfulCommand)
@interface_option
@common_options
@pass_shared
def doctor(shared: Shared) -> int:
    import trio

    from p2pcards.ui.presenters.doctor import present_findings

    texts = shared.texts
    say(texts("cli.examining"), err=True)
    findings = trio.run(present_findings, texts, shared.interface)
    for finding in findings:
        sign = "note" if finding.ok is None else "good" if finding.ok else "bad"
        say(texts(f"cli.finding.{sign}", finding=finding.text))
    return FAILED if any(finding.ok is False for finding in findings) else 0
