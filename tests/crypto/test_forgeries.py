"""Each verification equation refuses a cheat that all the others would let through."""

import pytest

from tests.support.crypto.forgeries import controls, forgeries
from tests.support.crypto.proofs import refused

FORGERIES = forgeries()


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_refused(name):
    reason, case = FORGERIES[name]
    with refused(reason):
        case.check()


@pytest.mark.parametrize("case", controls(), ids=lambda case: case.kind)
def test_the_forgers_pass_until_they_lie(case):
    case.check()
    with refused("proof"):
        case.altered(case.words - 1).check()
