from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.support.screens.page import TIMEOUT, Node, Visit, open_browser
from tests.support.screens.stage import Stage

expect.set_options(timeout=1000 * TIMEOUT)


@pytest.fixture(scope="module")
def browser():
    with open_browser() as browser:
        yield browser


@pytest.fixture
def node(tmp_path):
    """Starts a node, with a data folder of its own unless it is given one."""
    numbers = count()

    def start(*start, folder=None, **options):
        started = Node(folder or tmp_path / f"data-{next(numbers)}", *start, **options)
        cleanup.callback(started.stop)
        return started

    with ExitStack() as cleanup:
        yield start


@pytest.fixture
def visit(browser):
    """Opens a node's page. The test fails if a script does, or if the content policy refuses anything."""
    visits = []

    def open_tab(node, **options):
        visits.append(Visit(browser, node.url, **options))
        return visits[-1]

    yield open_tab
    for opened in visits:
        opened.context.close()
    assert [error for opened in visits for error in opened.errors] == []


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    node = Node(tmp_path_factory.mktemp("data"))
    yield node.url
    node.stop()


@pytest.fixture
def stage(browser, served):
    stage = Stage(browser, served)
    yield stage
    stage.context.close()
    assert stage.errors == []
