"""The roster, and the names by which moderators know seats."""

from collections import Counter
from functools import cache, partial
from typing import Literal, cast

import orjson
from django.db.models import Count, Q, QuerySet

from decisions import texts
from decisions.contracts import kinds
from decisions.contracts.roster import (
    Groups,
    OneSeat,
    RosterLine,
    RosterPage,
)
from decisions.kinds.parts import NameOf
from decisions.models import Meeting, Round, Seat
from decisions.names import tag
from decisions.state.counts import ENTERED, NOT_COME
from decisions.state.mail import failed, mail_of
from decisions.state.namesakes import key_in_use, people, whereabouts
from decisions.state.paging import paged
from decisions.state.quorum import not_asked
from decisions.state.room import Room
from decisions.state.seat import seat_states
from decisions.words import language

Show = Literal[
    "all",
    "missing",
    "answered",
    "online",
    "offline",
    "invited",
    "entered",
    "waiting",
    "removed",
    "dissenting",
    "namesakes",
    "mail_failed",
]


def _matching(seats: QuerySet[Seat], search: str) -> QuerySet[Seat]:
    for word in texts.folded(search).split()[:5]:
        seats = seats.filter(sort_name__contains=word)
    return seats.order_by("sort_name", "number")


def tags_of(meeting_id: str, seats: list[Seat]) -> dict[str, str]:
    """A few letters that tell apart those who share a name."""
    same = Seat.objects.filter(meeting=meeting_id, sort_name__among={s.sort_name for s in seats})
    counted = same.filter(merged_into=None).values_list("sort_name").annotate(seats=Count("pk"))
    shared = {name for name, _ in counted.filter(seats__gt=1)}
    return {s.pk: tag(s.pk) for s in seats if s.sort_name in shared or s.merged_into_id}


def _counting(meeting: Meeting) -> Round | None:
    return (
        meeting.question.round
        if meeting.question.round and meeting.question.round.voided is None
        else None
    )


def roster(
    meeting: Meeting, show: Show = "all", search: str = "", page: int = 1, group: str | None = None
) -> RosterPage:
    current = _counting(meeting)
    entitled = Q(status__in=Seat.ENTITLED)
    answered = Q(answered_round=current.number if current else -1)
    filters = {
        "all": ~Q(status=Seat.Status.REMOVED),
        "missing": entitled & ~answered & ~Q(pk__among=not_asked(meeting.question)),
        "answered": entitled & answered,
        "online": entitled & Q(online_until__isnull=False),
        "offline": entitled & Q(online_until=None),
        "invited": NOT_COME,
        "entered": ENTERED,
        "dissenting": Q(pk__in=meeting.question.dissent.filter(question__lot="").values("seat")),
        "mail_failed": Q(pk__in=failed(meeting.pk).values("seat")),
    }
    if show == "namesakes":
        found = _matching(people(meeting.pk).filter(name_key=key_in_use(meeting.pk, search)), "")
    else:
        found = _matching(meeting.seats.filter(filters.get(show, Q(status=show))), search)
    if group is not None:
        found = found.filter(group=texts.printable(group))
    seats, position = paged(found, page)
    return {**position, "seats": _described(meeting, seats)}


def groups(meeting: Meeting) -> Groups:
    present = meeting.seats.exclude(status=Seat.Status.REMOVED).values_list("group")
    sizes = dict.fromkeys(meeting.groups, 0) | dict(present.annotate(Count("pk")))
    ungrouped = sizes.pop("", 0)
    in_order = {name: sizes[name] for name in sorted(sizes, key=texts.sortable)}
    return {"listed": meeting.groups, "sizes": in_order, "ungrouped": ungrouped}


def one_seat(meeting: Meeting, seat: Seat) -> OneSeat:
    """Its line of the roster, with the opinion and advice that its own phone would show."""
    state = None if meeting.question.anonymous else next(seat_states(meeting, [seat.pk]), None)
    own = orjson.loads(state.json(language())) if state else {}
    [line] = _described(meeting, [seat])
    return {**line, "preferences": own.get("opinion"), "advice": own.get("advice", [])}


def _described(meeting: Meeting, seats: list[Seat]) -> list[RosterLine]:
    current = _counting(meeting)
    tags, names = tags_of(meeting.pk, seats), meeting.question.options.names
    question, view = meeting.question, Room.of(meeting).view
    known = [] if question.anonymous else [seat.pk for seat in seats]
    answers = current.latest_answers(known) if current else {}
    said = question.dissent.filter(seat__in=known).values_list("seat", "text")
    dissent = dict(said) if question.decision else {}
    mail = mail_of([seat.pk for seat in seats])

    def describe(seat: Seat) -> RosterLine:
        stored = answers.get(seat.pk)
        return {
            "id": seat.pk,
            "name": seat.name,
            "tag": tags.get(seat.pk),
            "pseudonym": seat.pseudonym,
            "email": seat.email,
            "group": seat.group,
            "mail": mail.get(seat.pk),
            "simulated": seat.simulated,
            **whereabouts(seat),
            "answered": bool(current and seat.answered_round == current.number),
            "answer": cast(kinds.Answer, question.kind.renamed(stored.answer, names))
            if stored
            else None,
            "entered": bool(stored and stored.entered),
            "dissent": dissent.get(seat.pk),
            "opinion": None if question.anonymous else view.standing(seat.pk),
        }

    return [describe(seat) for seat in seats]


def with_tag(name: str, seat_id: str) -> str:
    return f"{name} ({tag(seat_id)})"


def seat_names(meeting_id: str) -> dict[str, str]:
    """For moderators. Those who share a name carry the roster's tag."""
    seats = Seat.objects.filter(meeting=meeting_id)
    rows = list(seats.values_list("id", "name", "sort_name", "merged_into"))
    uses = Counter(sort_name for _, _, sort_name, merged in rows if not merged)
    return {
        pk: with_tag(name, pk) if merged or uses[key] > 1 else name
        for pk, name, key, merged in rows
    }


def name_lookup(meeting_id: str) -> NameOf:
    """`seat_names`, read only once one is asked for."""
    names = cache(partial(seat_names, meeting_id))
    return lambda seat_id: names().get(seat_id, seat_id)
