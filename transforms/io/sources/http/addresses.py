"""Which addresses a stranger's redirect, list or link may lead to."""

import socket
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any

from aiohttp import AddrInfoType, ThreadedResolver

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


class PublicResolver(ThreadedResolver):
    async def resolve(self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_UNSPEC) -> list[Any]:
        found = await super().resolve(host, port, family)
        if not all(is_public(address["host"]) for address in found):
            raise _refusal(host)
        return found

    async def check_for_proxy(self, host: str) -> None:
        """A proxy looks the name up itself, so this is all that can be known here."""
        try:
            await self.resolve(host)
        except socket.gaierror:
            # Behind a proxy there is often no DNS for the outside. Then only the form of the name tells.
            name = host.rstrip(".")
            if (
                "." not in name
                or name.endswith(_PRIVATE_SUFFIXES)
                or not name.rpartition(".")[2][:1].isalpha()
                or ":" in name
            ):
                raise _refusal(host) from None


def public_socket(address: AddrInfoType) -> socket.socket:
    """Every connection passes here, also one to a literal address, for which no resolver is asked."""
    family, kind, protocol, _, (host, *_) = address
    if not is_public(str(host)):
        raise _refusal(str(host))
    return socket.socket(family, kind, protocol)


def _refusal(host: str) -> RefusedError:
    return RefusedError(f"it leads to the private address {host}, which you did not name (see --allow-host)")
