"""Picking the address that goes into links and QR codes."""

from decisions.actions.change import writing
from decisions.adapters import usable_addresses
from decisions.method.errors import InputError
from decisions.models.account import PickedAddress
from decisions.words import shown


def pick_address(ip: str) -> None:
    address = next((usable for usable in usable_addresses() if usable.ip == ip), None)
    if address is None:
        raise InputError(
            "%(ip)s is not one of the server's addresses now. Choose another.", ip=shown(ip)
        )
    with writing():
        PickedAddress.objects.update_or_create(
            pk=1, defaults={"ip": address.ip, "adapter": address.adapter}
        )
