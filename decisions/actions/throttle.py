"""Limits on guessing and on flooding.

A hall shares one address, so an address is charged only for failures, and success is limited
per seat.
"""

import logging
import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import lru_cache
from ipaddress import IPv6Address

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from decisions.actions.change import writing
from decisions.errors import Throttled
from decisions.models import Failure, Meeting
from decisions.words import Message

WINDOW = timedelta(minutes=5)
BURST, PER_SECOND = 200, 10
_REMEMBERED = 100_000

logger = logging.getLogger(__name__)
_buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
_lock = threading.Lock()


def key(*parts: str) -> str:
    return salted_hmac("throttle", ascii(parts), algorithm="sha256").hexdigest()


def address(request: HttpRequest) -> str:
    """The caller's address, in a form that is safe to store. IPv6 counts by its /64."""
    return _address(request.META.get("REMOTE_ADDR", ""))


@lru_cache(1024)
def _address(host: str) -> str:
    with suppress(ValueError):
        ip = IPv6Address(host)
        host = str(ip.ipv4_mapped or int(ip) >> 64)
    return key("address", host)


def note_hall(meeting: Meeting, hall: str) -> None:
    """A projector stands where the phones are, so no wrong codes from there shut them out."""
    if meeting.address != hall:
        with writing():
            Meeting.objects.filter(pk=meeting.pk).update(address=hall)


def failures(names: Collection[str]) -> Counter[str]:
    """By key, within the window."""
    recent = Failure.objects.filter(key__among=names, at__gt=timezone.now() - WINDOW)
    return Counter(recent.values_list("key", flat=True))


def charge(names: Iterable[str]) -> list[Failure]:
    with writing():
        Failure.objects.filter(at__lte=timezone.now() - WINDOW).delete()
        return Failure.objects.bulk_create(Failure(key=name) for name in names)


def note_spent(what: str) -> None:
    logger.warning("Too many wrong %ss; more guesses are refused for now", what)


def _left(allowances: Mapping[str, int]) -> int:
    """`allowances` are keys, and how many failures each may have within the window."""
    failed = failures(set(allowances))
    return min(most - failed[name] for name, most in allowances.items())


@contextmanager
def guess(what: str, allowances: Mapping[str, int], refusal: str | Message) -> Iterator[None]:
    """A guess, which was wrong if the block raises.

    It is charged beforehand and refunded, so guesses that are made at once cannot overdraw.
    """
    if _left(allowances) <= 0:
        raise Throttled(refusal)
    charges = charge(allowances)
    left = _left(allowances)
    if left >= 0:
        try:
            yield
        except Exception:
            if left == 0:
                note_spent(what)
            raise
    with writing():
        Failure.objects.filter(pk__in=[each.pk for each in charges]).delete()
    if left < 0:
        raise Throttled(refusal)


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
