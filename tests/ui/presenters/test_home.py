import pytest

from p2pcards.errors import UsageProblem
from p2pcards.net.seating import Address
from p2pcards.ui.presenters.home import read_destination
from p2pcards.ui.start import Join

HOST, CODE = Address("192.168.1.20", 40123), "cat dog sun owl zoo"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" 192.168.1.20:40123 ", Join((HOST,))),
        ("192.168.1.20:40123\tCat dog-sun owl zoo", Join((HOST,), CODE)),
        ("192.168.1.20. cat dog sun owl zoo", Join((Address("192.168.1.20", 47800),), CODE)),
        ("CATDOGSUNOWLZOO", Join((), CODE)),
    ],
)
def test_an_address_a_code_or_both(typed, meant):
    assert read_destination(typed) == meant


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("", "address-or-code"),
        ("10.0.0", "address-or-code"),
        ("10.0.0.1:99999", "address-or-code"),
        ("hello there", "code-misspelt"),
        ("10.0.0.1:80 cat dog", "code-misspelt"),
    ],
)
def test_anything_else_is_explained(typed, key):
    with pytest.raises(UsageProblem, match=key):
        read_destination(typed)
