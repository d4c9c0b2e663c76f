"""Numbers for pseudonyms, by lot: the order of arrival, or of a roster, would name people."""

import secrets
from collections import Counter

from django.db import connection

from decisions.models import Meeting

_lot = secrets.SystemRandom()


def _digits(number: int) -> int:
    """The fewest that leave half of all such numbers free."""
    return max(2, len(str(2 * number - 1)))


def _unused(meeting: Meeting, numbers: range) -> list[int]:
    aliases = []
    for digits, count in Counter(map(_digits, numbers)).items():
        block, drawn = range(10 ** (digits - 1) if digits > 2 else 1, 10**digits), set[int]()
        while len(drawn) < count:
            lots = _lot.sample(block, min(len(block), 2 * count + 4))
            taken = meeting.seats.filter(alias__among=lots).values_list("alias", flat=True)
            drawn |= set(lots).difference(taken)
        aliases += _lot.sample(list(drawn), count)
    _lot.shuffle(aliases)
    return aliases


def draw_aliases(meeting: Meeting, numbers: range) -> list[int]:
    """For the seats with these numbers, which are about to be made.

    A longer number would mark a latecomer, so each changes places with any seat so far, as in a
    shuffle. Once there is a result, which a report may have quoted, pseudonyms stay as they are.
    """
    unused = _unused(meeting, numbers)
    if (
        not numbers
        or _digits(numbers[-1]) == _digits(1)
        or meeting.questions.exclude(result=None).exists()
    ):
        return unused
    partners = [_lot.randint(1, number) for number in numbers]
    earlier = dict(meeting.seats.filter(number__among=partners).values_list("number", "alias"))
    alias = earlier | dict(zip(numbers, unused, strict=True))
    for number, partner in zip(numbers, partners, strict=True):
        alias[number], alias[partner] = alias[partner], alias[number]
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE decisions_seat SET alias = %s WHERE meeting_id = %s AND number = %s",
            [(alias[number], meeting.pk, number) for number in earlier],
        )
    return [alias[number] for number in numbers]
