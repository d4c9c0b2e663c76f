"""Names that are there twice: claims to a seat, and seats that are likely one person's."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet

from decisions.contracts.roster import Namesake, ToSettle, WaitingClaim, Whereabouts
from decisions.models import Meeting, Seat, SeatClaim
from decisions.names import Forms, is_personal, likeness, tag
from decisions.state.directory import directory

# Of claims, and of the seats in doubles. Settling these brings up the next.
LISTED = 200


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
    """The keys that a meeting has for names like these, and for those enrolled since.

    People shorten their own names, but a list that has "Medic" and "Chief medic" means two. So only
    names that are `self_chosen`, which their owners typed, are compared with other forms.
    """

    def __init__(self, meeting_id: str, names: Iterable[str], *, self_chosen: bool = False):
        self._alike = {name: likeness(name) for name in names}
        words = {alike.words for alike in self._alike.values()}
        forms: set[str] = set()
        if self_chosen and (personal := list(filter(is_personal, words))):
            with directory(meeting_id) as known:
                forms = forms.union(*map(known.forms.akin, personal))
        fields = "name_words", "name_key", "simulated", "status"
        seats = Seat.objects.filter(meeting=meeting_id).values_list(*fields)
        by_letters = seats.filter(name_key__among={n.letters for n in self._alike.values()})
        self._by_words: dict[str, str] = {}
        self._keys: set[str] = set()
        self._forms = Forms()
        # Of `people` alone: by their words, their keys.
        self._people: defaultdict[str, set[str]] = defaultdict(set)
        self._in_use: set[str] = set()
        rows = list(by_letters.union(seats.filter(name_words__among=words | forms)))
        # A key that was reached by its words may be in use under other words.
        if reached := {key for _, key, *_ in rows} - {n.letters for n in self._alike.values()}:
            rows += seats.filter(name_key__among=reached)
        for each, key, simulated, status in sorted(rows):
            self._note(each, key, person=not simulated and status != Seat.Status.REMOVED)

    def _note(self, words: str, key: str, *, person: bool) -> None:
        self._by_words[words] = key
        self._keys.add(key)
        if person:
            self._forms.add(words)
            self._people[words].add(key)
            self._in_use.add(key)

    def _key(self, name: str) -> str:
        letters, words = self._alike[name]
        return self._by_words.get(words, letters)

    def key_in_use(self, name: str) -> str | None:
        return key if (key := self._key(name)) in self._in_use else None

    def _key_of_another_form(self, words: str) -> str | None:
        """Of a name with more words or fewer. One that several people's names fit means none."""
        if not is_personal(words):
            return None
        keys = {key for form in self._forms.akin(words) for key in self._people[form]}
        return keys.pop() if len(keys) == 1 else None

    def enrol(
        self, name: str, *, self_chosen: bool = False, simulated: bool = False
    ) -> dict[str, Any]:
        """The fields of a new seat with this name, which later ones are then compared with."""
        key, words = self._key(name), self._alike[name].words
        doubted = key in self._keys
        if self_chosen and not doubted and (other := self._key_of_another_form(words)):
            key, doubted = other, True
        self._note(words, key, person=not simulated)
        return {"name_key": key, "name_words": words, "doubted": doubted}


def key_in_use(meeting_id: str, name: str) -> str | None:
    return Names(meeting_id, [name]).key_in_use(name)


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
