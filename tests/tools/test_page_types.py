from typing import Literal

import pytest
from msgspec import Struct, inspect

from p2pcards.ui.presenters.shown import Scene
from tools.page_types import TARGET, Declarations, declare


def test_the_pages_declarations_are_those_of_the_presenters():
    assert TARGET.read_text(encoding="utf-8") == declare(), "run python -m tools.page_types"


def test_a_scene_is_declared_as_it_is_sent():
    class ShownRound(Scene, frozen=True, tag="round"):
        best_cards: list[str | None]
        span: tuple[int, int]
        marks: dict[str, Literal["a", "b"]]

    declarations = Declarations()
    assert declarations.of(inspect.type_info(ShownRound | None)) == "Round | null"
    assert declarations.texts["Round"].splitlines()[1:-1] == [
        '  screen: "round";',
        "  bestCards: (string | null)[];",
        "  span: [number, number];",
        '  marks: Record<string, "a" | "b">;',
    ]


def test_two_types_cannot_share_a_name_in_the_page():
    class Round(Struct):
        pass

    class ShownRound(Struct):
        other: Round

    with pytest.raises(TypeError, match="as Round"):
        Declarations().of(inspect.type_info(ShownRound))
