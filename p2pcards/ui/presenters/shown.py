"""The kinds of thing that a presenter makes. `python -m tools.page_types` declares them for the page."""

from msgspec import Struct


class Shown(Struct, frozen=True, rename="camel"):
    """A part of a screen. The page knows `ShownSeat` as `Seat`."""


class Scene(Shown, frozen=True, tag_field="screen"):
    """A whole screen. Each names its own tag."""


class Aside(Shown, frozen=True, tag_field="type"):
    """What the page is told besides scenes. Each names its own tag."""


class ShownBusy(Scene, frozen=True, tag="busy"):
    """A wait, of `total` steps if that is known. `doing` is a key under `page.busy`."""

    doing: str
    done: int = 0
    total: int = 0


class ShownProblem(Aside, frozen=True, tag="problem"):
    text: str
