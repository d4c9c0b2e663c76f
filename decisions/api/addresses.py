"""The address at which phones reach the server."""

from ninja import Router

from decisions.actions import addresses
from decisions.addresses import address_state
from decisions.api.base import ANY_MODERATOR, AT_FRONT, ONE, Body, Request
from decisions.contracts.meetings import AddressState

router = Router(tags=["Meetings"])


class Pick(Body):
    ip: str


@router.get(ONE + "/address", auth=AT_FRONT)
def read_address(request: Request, meeting_id: str) -> AddressState:
    """How links and the QR code begin just now. A moderator is also given the `choices`."""
    return address_state(request, moderator=request.auth.role == "moderator")


@router.put("/address", auth=ANY_MODERATOR)
def pick_address(request: Request, body: Pick) -> None:
    """One of the `choices`, for every meeting on this server."""
    addresses.pick_address(body.ip)
