"""What is kept from a phone of all that its laptop knows about the match."""

from pathlib import Path

from msgspec import json, structs

from p2pcards.errors import Problem
from p2pcards.node.match.state import Ending, Offer
from p2pcards.ui.phones.table import PhoneTable
from p2pcards.ui.texts import Texts
from tests.support.nodes.home import Home

PRIVATE = Problem("cannot-store", path="secret-folder", cause="full")


def test_a_phone_gets_none_of_the_laptops_files_problems_or_decisions():
    def drawn(**changes):
        return PhoneTable(ann.match, structs.replace(state, **changes), 0).draw(Texts())

    async def story():
        nonlocal ann, state
        ann, _ = await home.sit_down(2)
        state = structs.replace(await ann.has_turn(), log=Path("secret-folder/secret-file"))

    home, ann, state = Home(), None, None
    home.run(story)
    never_started = Problem("never-started", names=["Bob"])
    assert (
        Texts().problem(never_started)
        in json.encode(drawn(ending=Ending("failed", problem=never_started))).decode()
    )
    for changes in (
        {"trouble": PRIVATE},
        {"ending": Ending("failed", problem=PRIVATE)},
        {"ending": Ending("stopped")},
    ):
        assert b"secret-" not in json.encode(drawn(**changes))
    assert (drawn().trouble, drawn(trouble=PRIVATE).trouble) == (
        None,
        Texts().problem(Problem("laptop-paused")),
    )
    assert drawn(offer=Offer("absent", (1,), ("wait",), staying=(0,))).offer is None
    assert [gesture.choice for gesture in drawn().gestures] == ["rest"]
    assert [note.action for note in drawn(paused_by=1, hurried_by=(1,)).notes] == [None, None]
