"""Names that are there twice: claims to a seat, and seats that are likely one person's."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, F, Q, QuerySet

from decisions.models import Meeting, Seat, SeatClaim
from decisions.names import likeness

# Of claims, and of the seats in doubles. Settling these brings up the next.
LISTED = 200


def tag(seat_id: str) -> str:
    """A few letters that tell apart those who share a name."""
    return seat_id[-4:]


def whereabouts(seat: Seat) -> dict[str, Any]:
    return {
        "status": seat.status,
        "online": seat.online_until is not None,
        "has_answered": seat.answered_round > 0,
        "left": seat.left,
        "merged": seat.merged_into_id is not None,
    }


def people(meeting_id: str) -> QuerySet[Seat]:
    """The seats that someone could claim, or have twice."""
    seats = Seat.objects.filter(meeting=meeting_id, simulated=False)
    return seats.exclude(status=Seat.Status.REMOVED)


class Names:
    """The keys that a meeting has for names like these."""

    def __init__(self, meeting_id: str, names: Iterable[str]):
        self._alike = {name: likeness(name) for name in names}
        seats = Seat.objects.filter(meeting=meeting_id).values_list("name_words", "name_key")
        by_letters = seats.filter(name_key__among=[n.letters for n in self._alike.values()])
        by_words = seats.filter(name_words__among=[n.words for n in self._alike.values()])
        self._by_words = dict(by_letters.union(by_words))
        self._keys = set(self._by_words.values())

    def key(self, name: str) -> str:
        letters, words = self._alike[name]
        return self._by_words.get(words, letters)

    def enrol(self, name: str) -> dict[str, Any]:
        """The fields of a new seat with this name, which later ones are then compared with."""
        key, words = self.key(name), self._alike[name].words
        fields = {"name_key": key, "name_words": words, "doubted": key in self._keys}
        self._by_words[words] = key
        self._keys.add(key)
        return fields


def key_in_use(meeting_id: str, name: str) -> str | None:
    key = Names(meeting_id, [name]).key(name)
    return key if people(meeting_id).filter(name_key=key).exists() else None


def claim_status(claim: SeatClaim) -> str:
    if claim.meeting.decided or claim.meeting.archived:
        return "ended"
    return "refused" if claim.refused else "waiting"


def doubled_keys(meeting: Meeting) -> QuerySet[Any]:
    """Namesakes who each have an email address of their own are taken to be different people."""
    seats = people(meeting.pk)
    doubted = seats.filter(name_key__in=seats.filter(doubted=True).values("name_key"))
    emails = Count("email", distinct=True, filter=~Q(email=""))
    groups = doubted.values("name_key").annotate(size=Count("pk"), emails=emails)
    return groups.filter(size__gt=1, emails__lt=F("size")).values("name_key")


def counted_twice(meeting: Meeting) -> list[str]:
    """Merged seats that the latest result, being frozen, still counts as several."""
    result = meeting.question.latest_result()
    counted = set(result.experts if result else ())
    merged = meeting.seats.filter(merged_into__isnull=False).values_list("pk", "merged_into")
    dropped = Counter(kept for seat, kept in merged if seat in counted)
    return [kept for kept, count in dropped.items() if count + (kept in counted) > 1]


def _by_key(seats: Iterable[Seat]) -> dict[str, list[dict[str, Any]]]:
    groups = defaultdict(list)
    for seat in seats:
        named = {"id": seat.pk, "name": seat.name, "tag": tag(seat.pk), "email": seat.email}
        groups[seat.name_key].append({**named, **whereabouts(seat)})
    return groups


def _claims(meeting: Meeting) -> list[dict[str, Any]]:
    waiting = meeting.claims.filter(SeatClaim.WAITING)
    rivals = Counter(waiting.values_list("name_key", flat=True))
    claims = list(waiting.order_by("at")[:LISTED])
    wanted = people(meeting.pk).filter(name_key__among=[claim.name_key for claim in claims])
    seats = _by_key(wanted.defer("trust").order_by("number"))
    return [
        {
            "id": claim.pk,
            "name": claim.name,
            "at": claim.at,
            "contested": rivals[claim.name_key] > 1,
            "seats": seats[claim.name_key][:10],
        }
        for claim in claims
    ]


def to_settle(meeting: Meeting) -> dict[str, Any]:
    doubled = people(meeting.pk).filter(name_key__in=doubled_keys(meeting)).defer("trust")
    groups = _by_key(doubled.order_by("name_key", "doubted", "number").reverse()[:LISTED])
    twice = meeting.seats.filter(pk__among=counted_twice(meeting)).order_by("sort_name")
    return {
        "claims": _claims(meeting),
        "doubles": [seats[::-1] for seats in reversed(groups.values()) if len(seats) > 1],
        "counted_twice": list(twice.values_list("name", flat=True)),
    }
