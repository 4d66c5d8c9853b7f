from types import SimpleNamespace

import pytest

from powergrid.message import BadInput
from powergrid.net import addresses
from powergrid.net.invitation import Invitation
from powergrid.net.server import Server
from tests.net.tables import a_match

INVITATION = Invitation("127.0.0.1", 24601, 0x2AB_0110_0F01)
CODE = str(INVITATION)


def test_a_code_is_four_groups_of_five():
    assert [len(group) for group in CODE.split("-")] == [5] * 4


@pytest.mark.parametrize(
    "typed",
    [
        CODE,
        CODE.lower().replace("-", " "),
        f" “{CODE.replace('-', '–')}”.\n",
        CODE.replace("0", "O").replace("1", "l"),
    ],
)
def test_a_code_is_read_as_people_pass_it_on(typed):
    assert Invitation.read(typed) == INVITATION


def test_every_single_wrong_sign_and_every_swap_is_noticed():
    bare = CODE.replace("-", "")
    typos = {bare[:n] + s + bare[n + 1 :] for n in range(20) for s in "023456789ABCDXYZU?ß"}
    typos |= {bare[:n] + bare[n + 1] + bare[n] + bare[n + 2 :] for n in range(19)}
    for typo in typos - {bare}:
        with pytest.raises(BadInput, match=r"mistyped|This one has"):
            Invitation.read(typo)


def test_a_code_that_is_cut_short_says_so():
    with pytest.raises(BadInput, match="This one has 19"):
        Invitation.read(CODE[:-1])


def adapters(monkeypatch, **ips):
    found = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in ips.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.delenv("POWERGRID_BIND")


def test_the_home_network_comes_before_a_vpn_and_a_container(monkeypatch):
    adapters(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        tun0="100.64.3.9",
        eth0=("fe80::1", 0, 2),
        wlan0="192.168.1.20",
    )
    assert addresses.address_choices() == ["192.168.1.20", "100.64.3.9", "172.17.0.1"]
    assert addresses.as_called("0.0.0.0") == "192.168.1.20"


def test_a_host_listens_on_the_likeliest_address_alone(monkeypatch):
    adapters(monkeypatch, tun0="100.64.3.9", wlan0="192.168.1.20")
    asked = []

    def refuse(address):
        asked.append(address)
        raise OSError(13, "Not in a test")

    monkeypatch.setattr("socket.create_server", refuse)
    with pytest.raises(BadInput, match="Not in a test"):
        Server(a_match(["guest", "human"], save=False), [0])
    assert {address for address, _port in asked} == {"192.168.1.20"}
    assert 24600 <= asked[0][1] <= 24699


def test_a_computer_with_no_network_hosts_for_itself(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1")
    assert addresses.address_choices() == ["127.0.0.1"]
