"""Names that are there twice: claims to a seat, and seats that are likely one person's."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat

from decisions.contracts.roster import Namesake, ToSettle, WaitingClaim, Whereabouts
from decisions.models import Meeting, Seat, SeatClaim
from decisions.names import is_personal, likeness, shorter_forms

# Of claims, and of the seats in doubles. Settling these brings up the next.
LISTED = 200


def tag(seat_id: str) -> str:
    """A few letters that tell apart those who share a name."""
    return seat_id[-4:]


def whereabouts(seat: Seat) -> Whereabouts:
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
        self._meeting_id = meeting_id
        self._alike = {name: likeness(name) for name in names}
        seats = Seat.objects.filter(meeting=meeting_id).values_list("name_words", "name_key")
        by_letters = seats.filter(name_key__among=[n.letters for n in self._alike.values()])
        by_words = seats.filter(name_words__among=[n.words for n in self._alike.values()])
        self._by_words = dict(by_letters.union(by_words))
        self._keys = set(self._by_words.values())

    def key(self, name: str) -> str:
        letters, words = self._alike[name]
        return self._by_words.get(words, letters)

    def _key_of_another_form(self, words: str) -> str | None:
        """Of a name with more words or fewer. One that several people's names fit means none."""
        if not is_personal(words):
            return None
        spaced = Concat(Value(" "), "name_words", Value(" "), output_field=TextField())
        longer = Q(*(Q(spaced__contains=f" {word} ") for word in words.split()))
        forms = people(self._meeting_id).alias(spaced=spaced)
        forms = forms.filter(longer | Q(name_words__among=shorter_forms(words)))
        keys = {
            key for key, form in forms.values_list("name_key", "name_words") if is_personal(form)
        }
        return keys.pop() if len(keys) == 1 else None

    def enrol(self, name: str, *, self_chosen: bool) -> dict[str, Any]:
        """The fields of a new seat with this name, which later ones are then compared with.

        People shorten their own names, but a list that has "Medic" and "Chief medic" means two.
        """
        key, words = self.key(name), self._alike[name].words
        doubted = key in self._keys
        if self_chosen and not doubted and (other := self._key_of_another_form(words)):
            key, doubted = other, True
        self._by_words[words] = key
        self._keys.add(key)
        return {"name_key": key, "name_words": words, "doubted": doubted}


def key_in_use(meeting_id: str, name: str) -> str | None:
    key = Names(meeting_id, [name]).key(name)
    return key if people(meeting_id).filter(name_key=key).exists() else None


def claim_status(claim: SeatClaim) -> str:
    if claim.meeting.decided or claim.meeting.archived:
        return "ended"
    return "refused" if claim.refused else "waiting"


def doubled(seats: QuerySet[Seat]) -> QuerySet[Any]:
    """Each `name_key` that is likely one person's, with the `size` of its group.

    Namesakes who each have an email address of their own are taken to be different people.
    """
    emails = Count("email", distinct=True, filter=~Q(email=""))
    groups = seats.values("name_key").annotate(size=Count("pk"))
    groups = groups.alias(emails=emails, doubts=Count("pk", filter=Q(doubted=True)))
    return groups.filter(size__gt=1, doubts__gt=0, emails__lt=F("size"))


class Doubt(NamedTuple):
    """Voices in the latest result, which is frozen, that a count made now might leave out."""

    unsettled: int = 0
    """Likely doubles, past the first seat of each person."""
    gone: int = 0
    """Merged or removed since."""

    @property
    def seats(self) -> int:
        return self.unsettled + self.gone


def doubt(meeting: Meeting) -> Doubt:
    result = meeting.question.latest_result()
    unusual = Q(doubted=True) | Q(status=Seat.Status.REMOVED)
    if result is None or not meeting.seats.filter(unusual).exists():
        return Doubt()
    counted = Q(pk__among=set(result.experts))
    sizes = doubled(people(meeting.pk).filter(counted)).values_list("size", flat=True)
    gone = meeting.seats.filter(counted, status=Seat.Status.REMOVED)
    return Doubt(sum(size - 1 for size in sizes), gone.count())


def _by_key(seats: Iterable[Seat]) -> dict[str, list[Namesake]]:
    groups: dict[str, list[Namesake]] = defaultdict(list)
    for seat in seats:
        groups[seat.name_key].append(
            {
                "id": seat.pk,
                "name": seat.name,
                "tag": tag(seat.pk),
                "email": seat.email,
                "someone_else": seat.someone_else,
                **whereabouts(seat),
            }
        )
    return groups


def _claims(meeting: Meeting) -> list[WaitingClaim]:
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


def to_settle(meeting: Meeting) -> ToSettle:
    everyone = people(meeting.pk)
    doubles = everyone.filter(name_key__in=doubled(everyone).values("name_key")).defer("trust")
    groups = _by_key(doubles.order_by("name_key", "doubted", "number").reverse()[:LISTED])
    return {
        "claims": _claims(meeting),
        "doubles": [seats[::-1] for seats in reversed(groups.values()) if len(seats) > 1],
    }
