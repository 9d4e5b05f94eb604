import pytest

from tests.support.home import Home


@pytest.fixture
def home():
    return Home()
