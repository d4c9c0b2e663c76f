"""The two pages that a whole hall asks for. Each is made once for all who are waiting for it."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils import translation

from decisions import tokens
from decisions.live.threads import READERS, Batcher
from decisions.method import limits
from decisions.models import Meeting, Seat
from decisions.words import language, speaking

_CSRF_TOKEN = tokens.new_token()


def _rendered(template: str, tongue: str, context: Mapping[str, Any]) -> str:
    """With a blank request, so that nothing of one reader's can reach another."""
    with speaking(tongue), translation.override(tongue):
        return render_to_string(template, {**context, "csrf_token": _CSRF_TOKEN}, HttpRequest())


def _join_pages(code: str, tongue: str, found: Sequence[Meeting]) -> list[str]:
    # A copy, since it keeps its title in the first language that it is asked for.
    meeting = copy(found[0])
    mixed = len({question.anonymous for question in meeting.agenda()}) > 1
    context = {"meeting": meeting, "mixed": mixed, "name_length": limits.NAME_LENGTH}
    with speaking(tongue):
        context["groups"] = zip(meeting.groups, meeting.translated(*meeting.groups), strict=True)
    return [_rendered("experts/join.html", tongue, context)] * len(found)


def _seat_pages(meeting_id: str, tongue: str, seat_ids: Sequence[str]) -> list[str]:
    context = {"meeting": Meeting.current(meeting_id), "text_length": limits.REASON_LENGTH}
    doubles = Seat.objects.filter(merged_into__among=frozenset(seat_ids))
    merged: dict[str, dict[str, Any]] = {}
    for kept, double in doubles.values_list("merged_into", "pk"):
        facts = merged.setdefault(kept, {"meeting": meeting_id, "seat": kept, "doubles": []})
        facts["doubles"].append(double)
    plain = _rendered("experts/seat.html", tongue, context)
    return [
        _rendered("experts/merged_seat.html", tongue, {**context, "merged": merged[seat_id]})
        if seat_id in merged
        else plain
        for seat_id in seat_ids
    ]


_joining: Batcher[Meeting, str] = Batcher(READERS, _join_pages, gather=0.15)
_seated: Batcher[str, str] = Batcher(READERS, _seat_pages, gather=0.15)


def _for(request: HttpRequest, page: str) -> HttpResponse:
    return HttpResponse(page.replace(_CSRF_TOKEN, get_token(request)))


def join_page(request: HttpRequest, meeting: Meeting) -> HttpResponse:
    # By its code, so that whoever has the old one is never shown the new.
    return _for(request, _joining.ask(meeting, meeting.code, language()))


def seat_page(request: HttpRequest, meeting_id: str, seat_id: str) -> HttpResponse:
    return _for(request, _seated.ask(seat_id, meeting_id, language()))
