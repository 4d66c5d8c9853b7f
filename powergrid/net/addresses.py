"""This computer's own addresses, and listening on one. Nothing is sent to find them."""

import os
import re
import secrets
import socket
from contextlib import suppress
from ipaddress import AddressValueError, IPv4Address

import ifaddr

from powergrid.files import reason
from powergrid.message import BadInput
from powergrid.text import excerpt

EVERYWHERE = "0.0.0.0"
_THIS_COMPUTER = "127.0.0.1"
#: Below those that systems lend to outgoing connections, so a host finds its own free again.
PORTS = range(24600, 24700)
#: Adapters that lead to containers and virtual machines, and to no friend.
_VIRTUAL = re.compile(r"^(docker|br-|veth|virbr|bridge|lxc)|vmnet|vmware|vbox|virtual|wsl", re.I)


def own_addresses() -> list[str]:
    """The likeliest first: a home network's, then others, such as a VPN's."""
    ranked = {}
    for adapter in ifaddr.get_adapters():
        for ip in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not ip.is_loopback:
                unlikely = bool(_VIRTUAL.search(adapter.nice_name)) or ip.is_link_local
                ranked[str(ip)] = unlikely, not str(ip).startswith("192.168."), not ip.is_private
    return sorted(ranked, key=ranked.__getitem__) or [_THIS_COMPUTER]


def fixed_address() -> str | None:
    """The only one to listen on, if the user has set one."""
    text = os.environ.get("POWERGRID_BIND", "").strip()
    return read_address(text) if text else None


def address_choices() -> list[str]:
    """Those that a host is offered."""
    fixed = fixed_address()
    return [fixed] if fixed else own_addresses()


def read_address(text: str) -> str:
    try:
        return str(IPv4Address(_THIS_COMPUTER if text == "localhost" else text.strip()))
    except AddressValueError:
        raise BadInput(
            "“{text}” is no IPv4 address, such as 192.168.1.20.", text=excerpt(text, 60)
        ) from None


def as_called(address: str) -> str:
    """What a guest calls, to reach a host that listens on this address."""
    return own_addresses()[0] if address == EVERYWHERE else address


def listen(address: str, port: int) -> socket.socket:
    """Raises `BadInput`."""
    try:
        return socket.create_server((address, port))
    except (OSError, OverflowError) as error:
        why = reason(error).partition(" (while")[0]
        raise BadInput(
            "No table can be opened on {address}, port {port}: {why}.",
            address=address,
            port=port,
            why=why,
        ) from None


def listen_anywhere(address: str, usual: int) -> socket.socket:
    """On the usual port, if there is one and it is free."""
    for port in filter(None, [usual, *(secrets.choice(PORTS) for _ in range(5))]):
        with suppress(BadInput):
            return listen(address, port)
    return listen(address, 0)
