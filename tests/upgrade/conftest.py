import pytest

from tests.support.nodes.home import Home


@pytest.fixture
def home():
    return Home()
