"""The address that links point to, and the check of a request's origin."""

import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from hearts_widget.core.checks import brief, one_of, whole_number
from hearts_widget.table.protocol.room import Reach

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
LONGEST_URL = 500

_PANEL_ADDRESSES = {"computer": LOOPBACK, "network": EVERY_ADDRESS}
_USUAL_PORTS = {"http": 80, "https": 443}
# An address reserved for documentation, so the route to it is always the default one.
_UNUSED_ADDRESS = ("192.0.2.1", 9)


@dataclass(frozen=True)
class ServerAddress:
    address: str = LOOPBACK
    port: int | None = None
    """None takes any free port."""
    public_url: str | None = None
    """Ends in a slash, and may hold "{port}"."""

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.address).is_loopback

    @property
    def kind(self) -> Reach:
        return "public" if self.public_url else "computer" if self.is_loopback else "network"

    def moved_to(self, kind: object) -> "ServerAddress":
        """The same port, for this computer or for its network, as a panel offers."""
        chosen = one_of(kind, "reach", tuple(_PANEL_ADDRESSES))
        return ServerAddress(_PANEL_ADDRESSES[chosen], self.port)

    def base_url(self) -> str:
        """What links start with, once "{port}" is filled in."""
        if self.public_url:
            return self.public_url
        host = network_address() if ip_address(self.address).is_unspecified else self.address
        return f"http://[{host}]:{{port}}/" if ":" in host else f"http://{host}:{{port}}/"

    def exposure_warning(self, port: int) -> str | None:
        """A warning of what other computers can reach, or None if they can reach nothing."""
        if self.kind == "computer":
            return None
        if self.is_loopback:
            who = f"Anyone who can open {self.base_url()}".replace("{port}", str(port))
        elif ip_address(self.address).is_unspecified:
            who = f"Anyone who can reach port {port} of this computer, on any of its networks,"
        else:
            who = f"Anyone who can reach port {port} at {self.address}"
        text = f"{who} can load the guest page, but needs a link to go further. "
        text += "Your files and kernel are not offered."
        if not (self.is_loopback and self.base_url().startswith("https:")):
            text += " Traffic is not encrypted, so others on the network may read links and cards."
        return text


def parse_address(address: str | None, port: int | None, public_url: str | None) -> ServerAddress:
    return ServerAddress(
        LOOPBACK if address is None else _parse_ip(address),
        None if port is None else whole_number(port, "port", 0, 65535) or None,
        None if public_url is None else _parse_public_url(public_url),
    )


def qr_code(url: str) -> str:
    import segno

    return segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True)


def network_address() -> str:
    """The address by which this computer reaches others. Connecting by UDP sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_UNUSED_ADDRESS)
        except OSError:
            raise OSError(
                "This computer has no route to others, so it has no address to put in a link. On "
                "a network of its own, pass its address there as address=."
            ) from None
        return str(probe.getsockname()[0])


def is_own_origin(origin: str, host_header: str, base_urls: Iterable[str]) -> bool:
    """Whether a page at `origin` is one that this server sent.

    A tunnel may change the port, so a matching Host header also counts. A domain name there does
    not, since any site can point its own name at this computer.
    """
    try:
        found = _origin(origin)
        if found in map(_origin, base_urls):
            return True
    except ValueError:
        return False
    is_ip_or_localhost = found[1] == "localhost" or _as_ip(found[1]) is not None
    return is_ip_or_localhost and urlsplit(origin).netloc.lower() == host_header.lower()


def _origin(url: str) -> tuple[str, str, int]:
    parts = urlsplit(url)
    if parts.scheme not in _USUAL_PORTS or not parts.hostname:
        raise ValueError("not a web address")
    host = parts.hostname.encode("idna").decode()
    return parts.scheme, host, parts.port or _USUAL_PORTS[parts.scheme]


def _as_ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text)
    except ValueError:
        return None


def _parse_ip(address: object) -> str:
    text = address.strip().strip("[]").lower() if isinstance(address, str) else ""
    found = _as_ip(LOOPBACK if text == "localhost" else text)
    if found is None:
        raise ValueError(
            f'address must be one of this computer\'s IP addresses, or "{EVERY_ADDRESS}" for all '
            f"of them, not {brief(address)}. A name for guests to use goes in public_url."
        )
    return str(found)


def _parse_public_url(public_url: object) -> str:
    url = public_url.strip() if isinstance(public_url, str) else ""
    # Not echoed: an address pasted from the browser may hold Jupyter's own token.
    if len(url) > LONGEST_URL:
        raise ValueError(f"public_url is {LONGEST_URL} characters at most, not {len(url):,}.")
    if re.search(r"[?#]|//[^/]*@", url):
        raise ValueError("public_url must have no query, fragment or password: guests will see it.")
    url = url.replace(" ", "%20")
    try:
        _origin(url.replace("{port}", "1"))
    except ValueError:
        raise ValueError(
            'public_url must be a whole web address, such as "https://example.org/proxy/{port}/", '
            f"not {brief(public_url)}."
        ) from None
    scheme, rest = url.split(":", 1)
    return f"{scheme.lower()}:{rest.rstrip('/')}/"
