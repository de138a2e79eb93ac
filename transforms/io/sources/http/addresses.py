"""Which addresses a stranger's redirect, list or link may lead to."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any

import httpcore

from .errors import RefusedError

_CONNECT_SECONDS = 4  # before the next of a host's addresses is tried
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


class GuardedBackend(httpcore.AnyIOBackend):
    """Connects to an address that it has checked itself: a second lookup might give another."""

    def __init__(self, may_be_private: bool) -> None:
        self._may_be_private = may_be_private

    async def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore.AsyncNetworkStream:
        *others, last = await _resolve(host, self._may_be_private)
        for address in others:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return await super().connect_tcp(address, port, _CONNECT_SECONDS)
        return await super().connect_tcp(last, port)


async def check_for_proxy(host: str) -> None:
    """A proxy looks the name up itself, so this is all that can be known here."""
    try:
        await _resolve(host, may_be_private=False)
    except socket.gaierror:
        # Behind a proxy there is often no DNS for the outside. Then only the form of the name tells.
        name = host.rstrip(".")
        if "." not in name or name.endswith(_PRIVATE_SUFFIXES) or not name.rpartition(".")[2][:1].isalpha():
            raise _refusal(host) from None


async def _resolve(host: str, may_be_private: bool) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = [str(address[0]) for *_, address in found]
    if not may_be_private and not all(map(is_public, addresses)):
        raise _refusal(host)
    return addresses


def _refusal(host: str) -> RefusedError:
    return RefusedError(f"it leads to the private address {host}, which you did not name (see --allow-host)")
