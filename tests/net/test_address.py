import pytest

from p2pcards.net.address import as_typed, parse_address
from p2pcards.net.seating import Address


@pytest.mark.parametrize(
    "text", ["10.77.0.1:40123", "[fd00::1]:1", "[fe80::1%eth0]:9", "anns-mac.local:65535"]
)
def test_an_address_reads_back_as_it_is_shown(text):
    assert str(parse_address(f" {text}\n")) == text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("192.168.1.20", "192.168.1.20"),
        ("192.168.1.20:47800", "192.168.1.20"),
        (" 192.168.1.20. ", "192.168.1.20"),
        ("192. 168. 1. 20 : 40123.", "192.168.1.20:40123"),
        ("192.168.1.20 40123", "192.168.1.20:40123"),
        ("192,168,001,020", "192.168.1.20"),
        ("１９２.１６８.１.２０", "192.168.1.20"),
        ("http://192.168.1.20/", "192.168.1.20"),
        ("HTTP://192.168.1.20:40123/.", "192.168.1.20:40123"),
        ("fd00::20", "[fd00::20]"),
        ("[fd00::20]", "[fd00::20]"),
        ("anns-mac.local.", "anns-mac.local"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, shown):
    assert as_typed(parse_address(typed)) == shown


def test_brackets_are_not_part_of_the_host():
    assert parse_address("[::1]:80") == Address("::1", 80)


@pytest.mark.parametrize(
    "text",
    [
        "Friday",
        "19:30",
        "Friday 19:30",
        "10.0.0",
        "cat",
        "v1.2",
        "10.0.0.1:",
        "10.0.0.1 and so on",
        "10.0.0.1:0",
        "10.0.0.1:65536",
        "10.0.0.256:1",
        "[x]:1",
        ":80",
    ],
)
def test_anything_else_is_not_an_address(text):
    assert parse_address(text) is None
