"""Which addresses a stranger's redirect, list or link may lead to."""

import socket
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any

from .errors import RefusedError

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_PRIVATE_SUFFIXES = (".localhost", ".localdomain", ".local", ".internal", ".lan", ".home", ".corp", ".arpa", ".svc")


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        # Some IPv6 addresses are just an IPv4 address in an envelope.
        inner = IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
        return is_public(str(inner)) if inner else address in _GLOBAL_UNICAST and address.is_global
    return address.is_global and not address.is_multicast


def resolve(host: str, port: int | None, may_be_private: bool) -> list[Any]:
    """The checked results of `getaddrinfo`. Connect to these: a second lookup might give other addresses."""
    found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    if not may_be_private and not all(is_public(str(address[0])) for *_, address in found):
        raise _refusal(host)
    return found


def check_for_proxy(host: str) -> None:
    """A proxy looks the name up itself, so this is all that can be known here."""
    try:
        resolve(host, None, may_be_private=False)
    except socket.gaierror:
        # Behind a proxy there is often no DNS for the outside. Then only the form of the name tells.
        name = host.rstrip(".")
        if "." not in name or name.endswith(_PRIVATE_SUFFIXES) or not name.rpartition(".")[2][:1].isalpha():
            raise _refusal(host) from None


def _refusal(host: str) -> RefusedError:
    return RefusedError(f"it leads to the private address {host}, which you did not name (see --allow-host)")
