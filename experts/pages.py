"""The two pages that a whole hall asks for. Each is drawn once for many."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import orjson
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils import translation

from decisions import kept, tokens
from decisions.live import bridge
from decisions.live.threads import READERS, Batcher
from decisions.method import limits
from decisions.models import Meeting, Seat
from decisions.state.seat import seat_states
from decisions.words import language, speaking

# Where each reader's own goes.
_CSRF_TOKEN, _SEAT = tokens.new_token(), tokens.new_token()


def _rendered(template: str, tongue: str, context: Mapping[str, Any]) -> str:
    """With a blank request, so that nothing of one reader's can reach another."""
    with speaking(tongue), translation.override(tongue):
        return render_to_string(template, {**context, "csrf_token": _CSRF_TOKEN}, HttpRequest())


def _for(request: HttpRequest, page: str) -> HttpResponse:
    return HttpResponse(page.replace(_CSRF_TOKEN, get_token(request)))


def join_page(request: HttpRequest, meeting: Meeting) -> HttpResponse:
    key, made_of = ("join", language()), (meeting.code, meeting.room_revision, meeting.groups)
    was_of, page = kept.get(meeting.pk, key) or (None, "")
    if was_of != made_of:
        bridge.use_thread()
        context = {
            "meeting": meeting,
            "mixed": len({question.anonymous for question in meeting.agenda()}) > 1,
            "groups": zip(meeting.groups, meeting.translated(*meeting.groups), strict=True),
            "name_length": limits.NAME_LENGTH,
        }
        page = _rendered("experts/join.html", language(), context)
        kept.put(meeting.pk, key, (made_of, page), len(page))
    return _for(request, page)


def _seat_pages(meeting_id: str, tongue: str, seat_ids: Sequence[str]) -> list[str | None]:
    """Each with its seat's state, and the seats that were merged into it."""
    meeting, asked, doubles = Meeting.current(meeting_id), frozenset(seat_ids), defaultdict(list)
    for into, double in Seat.objects.filter(merged_into__among=asked).values_list(
        "merged_into", "pk"
    ):
        doubles[into].append(double)
    context = {"meeting": meeting, "own": _SEAT, "text_length": limits.REASON_LENGTH}
    page, pages = _rendered("experts/seat.html", tongue, context), {}
    for seat in seat_states(meeting, asked):
        own = {"state": orjson.Fragment(seat.json(tongue)), "doubles": doubles[seat.seat_id]}
        # In JSON that sign is always inside a string, and without it nothing ends the element.
        pages[seat.seat_id] = page.replace(
            _SEAT, orjson.dumps(own).decode().replace("<", r"\u003c")
        )
    return [pages.get(seat_id) for seat_id in seat_ids]


_seated: Batcher[str, str | None] = Batcher(READERS, _seat_pages, gather=0.25)


def seat_page(request: HttpRequest, meeting_id: str, seat_id: str) -> HttpResponse:
    if page := _seated.ask(seat_id, meeting_id, language()):
        return _for(request, page)
    raise Http404
