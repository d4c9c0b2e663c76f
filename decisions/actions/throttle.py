"""Limits on guessing and on flooding.

A hall shares one address, so an address is charged only for failures, and success is limited
per seat.
"""

import threading
import time
from collections import OrderedDict
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from decisions.actions.change import writing
from decisions.errors import Throttled
from decisions.models import Failure

WINDOW = timedelta(minutes=5)
BURST, PER_SECOND = 200, 10
_REMEMBERED = 100_000

_buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
_lock = threading.Lock()


def key(*parts: str) -> str:
    return salted_hmac("throttle", ascii(parts), algorithm="sha256").hexdigest()


def address(request: HttpRequest) -> str:
    """The caller's address, in a form that is safe to store. IPv6 counts by its /64."""
    host: str = request.META.get("REMOTE_ADDR", "")
    return key("address", host if "." in host else ":".join(host.split(":")[:4]))


def failures(name: str) -> int:
    return Failure.objects.filter(key=name, at__gt=timezone.now() - WINDOW).count()


def count_failure(*names: str) -> None:
    with writing():
        Failure.objects.filter(at__lte=timezone.now() - WINDOW).delete()
        Failure.objects.bulk_create(Failure(key=name) for name in names)


def spend(seat_id: str, cost: float = 1) -> None:
    """Charge one write to a seat's allowance in this process."""
    now = time.monotonic()
    with _lock:
        left, then = _buckets.pop(seat_id, (BURST, now))
        left = min(BURST, left + (now - then) * PER_SECOND)
        _buckets[seat_id] = (left - cost if left >= cost else left, now)
        if len(_buckets) > _REMEMBERED:
            _buckets.popitem(last=False)
    if left < cost:
        raise Throttled("This seat is sending too fast. Wait a few seconds and send it again.")
