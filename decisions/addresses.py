"""The address to put in a link that somebody else will open."""

from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERY_INTERFACE = ("0.0.0.0", "::")
THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to reach a phone first."""
    found = [
        (adapter.nice_name.startswith(_VIRTUAL), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return [ip for _, ip in sorted(found) if not ip_address(ip).is_loopback]


def site_url(request: HttpRequest) -> str:
    """A moderator at `localhost` still needs links and a QR code that work on phones."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    host, port = split_domain_port(request.get_host())
    if host in THIS_MACHINE and settings.LISTEN_HOST in EVERY_INTERFACE:
        host = next(iter(lan_addresses()), host)
    return f"{request.scheme}://{host}{':' if port else ''}{port}"


def only_this_machine(request: HttpRequest) -> bool:
    """Whether links are of no use to a phone."""
    return split_domain_port(site_url(request).split("/")[2])[0] in THIS_MACHINE


def join_link(request: HttpRequest, code: str) -> str:
    return f"{site_url(request)}/j/{code}"


def personal_link(request: HttpRequest, token: str) -> str:
    """The token goes in the fragment, which reaches no log and no referrer."""
    return f"{site_url(request)}/enter#{token}"
