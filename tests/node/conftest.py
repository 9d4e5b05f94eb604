import pytest

from tests.support.nodes.home import Home


@pytest.fixture
def home():
    return Home()


@pytest.fixture
def quick_codes(monkeypatch):
    """Stretches a table's code at once. A thread would let the mock clock run on."""

    async def stretch(code, salt):
        return (code.encode() + salt).ljust(32)[:32]

    for side in "joining", "calling":
        monkeypatch.setattr(f"p2pcards.node.seating.{side}.stretch", stretch)
