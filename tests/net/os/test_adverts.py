from ipaddress import ip_interface

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pcards.engine.terms import MAX_NAME, is_plain, tidy
from p2pcards.net.address import MAX_ADDRESSES, is_unicast
from p2pcards.net.discovery.doctor import examine_adapters, listening_program
from p2pcards.net.os.adapters import Adapter, rank
from p2pcards.net.os.adverts import Advert, read_record
from p2pcards.net.os.mdns import interfaces_of
from p2pcards.ui.texts import Texts

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
GOOD = Advert("table", "ab" * 16, 4000, "Friday")


def adapters(**addresses):
    return rank([Adapter(name, ip_interface(one)) for name, all in addresses.items() for one in all.split()])


WIFI = adapters(wlan0="192.168.1.5/24", docker0="172.17.0.1/16")


@seeded
@given(st.text(max_size=60).map(tidy))
def test_a_name_in_any_script_fits_a_record_and_comes_back(name):
    advert = GOOD._replace(name=name)
    assert all(len(key) + 1 + len(value) <= 255 for key, value in advert.text().items())
    assert read_record(advert.text(), 4000, ["192.168.1.9"], WIFI).advert == advert._replace(name=tidy(name))


@seeded
@given(
    st.dictionaries(st.sampled_from([b"kind", b"id", b"name", b"x"]), st.none() | st.binary(), max_size=2),
    st.none() | st.integers(-1, 70_000),
    st.lists(st.ip_addresses().map(str) | st.text(max_size=9), max_size=12),
)
def test_any_record_is_ignored_or_safe(changes, port, hosts):
    if sighting := read_record(GOOD.text() | changes, port, hosts, WIFI):
        advert, addresses = sighting
        assert advert.kind in ("table", "match") and len(bytes.fromhex(advert.id)) == 16
        assert is_plain(advert.name) and len(advert.name) <= MAX_NAME
        assert 1 <= len(addresses) <= MAX_ADDRESSES
        assert all(is_unicast(host) and 1 <= port <= 65535 for host, port in addresses)


@pytest.mark.parametrize("host", ["127.0.0.1", "::1", "0.0.0.0", "224.0.0.251", "printer.local"])
def test_a_record_cannot_point_at_this_laptop_or_at_a_name(host):
    assert read_record(GOOD.text(), 4000, [host], WIFI) is None


def test_an_address_on_this_wifi_is_tried_first():
    hosts = ["fd00::9", "172.17.0.2", "10.8.0.2", "192.168.1.9"]
    sighting = read_record(GOOD.text(), 4000, hosts, WIFI)
    assert [address.host for address in sighting.addresses] == [
        "192.168.1.9",
        "10.8.0.2",
        "172.17.0.2",
        "fd00::9",
    ]


def test_own_addresses_put_the_wifi_before_vpns_and_bridges():
    ranked = adapters(lo="127.0.0.1/8", tun0="10.8.0.2/24", en0="fe80::1/64 fd00::5/64 192.168.1.5/24")
    assert [adapter.host for adapter in ranked] == ["192.168.1.5", "fd00::5", "10.8.0.2"]


@pytest.mark.parametrize(
    ("found", "keys"),
    [
        (WIFI, ["address", "several"]),
        (adapters(utun3="10.8.0.2/24", en0="192.168.1.5/24"), ["address", "vpn"]),
        (adapters(wg0="10.8.0.2/24"), ["no-network", "vpn"]),
        (adapters(**{"NordLynx Tunnel": "10.5.0.2/16", "Wi-Fi": "192.168.1.5/24"}), ["address", "vpn"]),
        (adapters(**{"Wintun Userspace Tunnel": "10.5.0.2/16"}), ["no-network", "vpn"]),
        (adapters(eth0="169.254.3.4/16"), ["self-assigned"]),
    ],
)
def test_the_doctor_explains_the_adapters(found, keys):
    findings = list(examine_adapters(found))
    assert [finding.key for finding in findings] == keys
    assert all(Texts(lang).find("doctor", f.key, **f.values) for f in findings for lang in ("en", "ru"))


def test_mdns_keeps_to_the_family_of_the_likeliest_adapter():
    assert interfaces_of(adapters(utun0="fd11::2/64", en0="fd00::5/64 192.168.1.5/24")) == ["192.168.1.5"]
    assert interfaces_of(adapters(docker0="172.17.0.1/16", eth0="fd00::5/64")) == ["fd00::5"]


def test_the_firewall_is_told_of_the_program_that_listens(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.executable", str(tmp_path / "launcher.exe"))
    monkeypatch.setattr("sys._base_executable", str(tmp_path / "python.exe"))
    assert listening_program().endswith("python.exe")
    monkeypatch.setattr("sys.frozen", True, raising=False)
    assert listening_program().endswith("launcher.exe")


@pytest.mark.parametrize(("said", "read"), [(b"90", 90), (b"-1", 0), (b"1" * 6, 0), (b"\xff", 0), (None, 0)])
def test_a_patience_that_makes_no_sense_is_not_known(said, read):
    text = GOOD.text() | {b"patience": said}
    assert read_record(text, 4000, ["192.168.1.9"], WIFI).advert == GOOD._replace(patience=read)
