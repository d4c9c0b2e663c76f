"""The address to put in a link that somebody else will open."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from decisions.adapters import Address, own_ips, usable_addresses
from decisions.contracts.meetings import AddressState
from decisions.models.account import PickedAddress

EVERY_INTERFACE = ("0.0.0.0", "::")
THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


def _follows_network() -> bool:
    return settings.LISTEN_HOST in EVERY_INTERFACE and not settings.PUBLIC_URL


def _picked(usable: list[Address]) -> str | None:
    """A pick moves with its adapter to a new address, and lapses while that has none."""
    if pick := PickedAddress.objects.first():
        ips = [address.ip for address in usable if address.adapter == pick.adapter]
        return pick.ip if pick.ip in ips else next(iter(ips), None)
    return None


def host_for_phones(host: str) -> str:
    """`host` is how the caller reached us. Unless only this machine can, it is known to work."""
    if not _follows_network() or host not in (*THIS_MACHINE, *own_ips()):
        return host
    usable = usable_addresses()
    networks = (address.ip for address in usable if address.kind == "network")
    return _picked(usable) or (next(networks, host) if host in THIS_MACHINE else host)


def site_url(request: HttpRequest) -> str:
    """A moderator at `localhost` still needs links and a QR code that work on phones."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    # One request may make thousands of links.
    if "lsgdm.site_url" not in request.META:
        host, port = split_domain_port(request.get_host())
        url = f"{request.scheme}://{host_for_phones(host)}{':' if port else ''}{port}"
        request.META["lsgdm.site_url"] = url
    return str(request.META["lsgdm.site_url"])


def _host(request: HttpRequest) -> str:
    return split_domain_port(site_url(request).split("/")[2])[0]


def only_this_machine(request: HttpRequest) -> bool:
    """Whether links are of no use to a phone."""
    return _host(request) in THIS_MACHINE


def address_state(request: HttpRequest, *, moderator: bool) -> AddressState:
    """What a console or a projector shows of it, and whether that can change."""
    host = _host(request)
    picking = moderator and _follows_network() and host in (*THIS_MACHINE, *own_ips())
    return {
        "url": site_url(request),
        "unreachable": only_this_machine(request),
        "follows_network": _follows_network(),
        "choices": [
            {
                "ip": address.ip,
                "adapter": address.adapter,
                "kind": address.kind,
                "current": address.ip == host,
            }
            for address in (usable_addresses() if picking else ())
        ],
    }


def join_link(request: HttpRequest, code: str) -> str:
    return f"{site_url(request)}/j/{code}"


def link_at(site: str, token: str) -> str:
    """The token goes in the fragment, which reaches no log and no referrer."""
    return f"{site}/enter#{token}"


def personal_link(request: HttpRequest, token: str) -> str:
    return link_at(site_url(request), token)
