"""Which hosts are near enough that a proxy has no business with what is sent to them."""

from ipaddress import ip_address

_LOCAL_DOMAINS = (".localhost", ".local", ".internal")


def is_local(host: str) -> bool:
    """This machine, a private address, or a name that only a private network knows, such as a container's."""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.lower().endswith(_LOCAL_DOMAINS)
