"""The list of meetings, and the pages that begin, feed and end one."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from decisions.access import access_meeting
from decisions.addresses import only_this_machine
from decisions.formats.record_schema import QUESTIONS
from decisions.formats.templates import TEMPLATES
from decisions.models import Meeting, Seat
from decisions.reports.exports import EXPORTS
from decisions.state import record
from decisions.state.drafts import template
from decisions.state.listing import agendas_of, meetings_of
from decisions.views.rule_fields import kind_forms
from decisions.views.rules import in_meeting, moderator, signed_in

RECENT = 5


def _decided(agenda: list[Any]) -> list[dict[str, Any]]:
    decided = [(row.title, row.decision["choice"]) for row in agenda if row.decision]
    return [
        {"title": title, "choices": choice if isinstance(choice, list) else [choice]}
        for title, choice in decided
    ]


@signed_in
@require_safe
def meeting_list(request: HttpRequest) -> HttpResponse:
    archived = "archived" in request.GET
    meetings = meetings_of(moderator(request), archived=archived)
    agendas = agendas_of([meeting["id"] for meeting in meetings])
    context = {
        "archived": archived,
        "meetings": [{**each, "decided": _decided(agendas[each["id"]])} for each in meetings],
        "archive_size": moderator(request).meetings.filter(archived=True).count(),
    }
    return render(request, "meetings/list.html", context)


@signed_in
@require_safe
def new_meeting(request: HttpRequest) -> HttpResponse:
    past, people = None, 0
    if copied := request.GET.get("copy"):
        past = Meeting.current(access_meeting(request, copied, "moderator").meeting_id)
        if record.has_names(past):
            people = past.seats.filter(status__in=Seat.ENTITLED, simulated=False).count()
    start = {
        "kinds": kind_forms(),
        "questions": template(past) if past else [],
        "most": QUESTIONS,
        "time_zone": past and past.time_zone,
    }
    recent = meetings_of(moderator(request), most=RECENT)
    context = {"past": past, "people": people, "recent": recent, "start": start}
    return render(request, "meetings/new.html", context)


@signed_in
@require_safe
def meeting_from_file(request: HttpRequest) -> HttpResponse:
    return _import_page(request, None)


@in_meeting("moderator")
@require_safe
def import_into(request: HttpRequest, meeting_id: str) -> HttpResponse:
    return _import_page(request, Meeting.current(meeting_id))


def _import_page(request: HttpRequest, meeting: Meeting | None) -> HttpResponse:
    context = {
        "meeting": meeting,
        "templates": TEMPLATES,
        "mail": settings.MAIL_CONFIGURED,
        "unreachable": only_this_machine(request),
    }
    return render(request, "meetings/import.html", context)


@in_meeting("moderator")
@require_safe
def report(request: HttpRequest, meeting_id: str) -> HttpResponse:
    meeting = Meeting.current(meeting_id)
    context = {
        "meeting": meeting,
        "exports": EXPORTS,
        "has_names": record.has_names(meeting),
        "any_anonymous": any(question.anonymous for question in meeting.agenda()),
    }
    return render(request, "meetings/report.html", context)
