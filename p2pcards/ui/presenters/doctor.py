"""What keeps laptops apart, in words."""

from p2pcards.net.discovery.doctor import examine
from p2pcards.ui.presenters.shown import Aside, Shown
from p2pcards.ui.texts import Texts


class ShownFinding(Shown, frozen=True):
    ok: bool | None
    text: str


class ShownFindings(Aside, frozen=True, tag="findings"):
    findings: list[ShownFinding]


async def present_findings(texts: Texts, interface: str | None) -> list[ShownFinding]:
    return [ShownFinding(f.ok, texts(f"doctor.{f.key}", **f.values)) for f in await examine(interface)]
