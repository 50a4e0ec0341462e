"""Who may reach the routes that read or write users' text."""

import ipaddress
from collections.abc import Collection
from dataclasses import dataclass
from secrets import compare_digest

from pydantic import SecretStr
from starlette.datastructures import Headers
from starlette.types import Scope

from rolecast_core.errors import RolecastError
from rolecast_service.errors import CrossSite, Unauthorized, UnknownHost

_OPEN_PATHS = {"/", "/favicon.ico", "/docs", "/openapi.json", "/healthz", "/readyz", "/metrics"}
_OPEN_FOLDERS = ("/static/", "/docs/")


def is_open(path: str) -> bool:
    """Everything else is guarded, so a new route is safe until it is listed here."""
    return path in _OPEN_PATHS or path.startswith(_OPEN_FOLDERS)


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


@dataclass(frozen=True)
class Guard:
    key: SecretStr | None
    key_setting: str
    host_names: Collection[str]

    def refusal(self, scope: Scope) -> RolecastError | None:
        headers = Headers(scope=scope)
        if not self.key and not self._is_own_name(headers.get("host", "localhost")):
            return UnknownHost(
                "Without a key, this server answers only as localhost or at an IP address. "
                f"Set {self.key_setting}, or add the name to ROLECAST_ALLOWED_HOSTS."
            )
        if is_open(scope["path"]):
            return None
        if _is_cross_site(headers):
            return CrossSite("A page of another site may not use this server.")
        if self.key and not _carries(headers, self.key):
            return Unauthorized(f"Send the server's {self.key_setting} as 'Authorization: Bearer KEY'.")
        return None

    def _is_own_name(self, authority: str) -> bool:
        """A site can point its own name at this machine, and a browser then takes the two for one."""
        name, colon, port = authority.lower().rpartition(":")
        host = name if colon and port.isdigit() else authority.lower()
        return host == "localhost" or host in self.host_names or _address(host) is not None


def _is_cross_site(headers: Headers) -> bool:
    if site := headers.get("sec-fetch-site"):
        # "same-site" is refused too: another port of localhost is another program.
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2].lower() != headers.get("host", "").lower()


def _carries(headers: Headers, key: SecretStr) -> bool:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    offers = (token.strip() if scheme.lower() == "bearer" else "", headers.get("x-api-key", ""))
    return any(compare_digest(offer.encode(), key.get_secret_value().encode()) for offer in offers)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return None
