"""The list of meetings, and the pages that begin, feed and end one."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from decisions.access import access_meeting
from decisions.addresses import only_this_machine
from decisions.formats.templates import TEMPLATES
from decisions.method.settings import PRESETS, Settings
from decisions.models import Meeting, Seat
from decisions.reports.exports import EXPORTS
from decisions.state import record
from decisions.state.listing import meetings_of
from decisions.views.rule_fields import rule_fields, typed_rules
from decisions.views.rules import in_meeting, moderator, signed_in


@signed_in
@require_safe
def meeting_list(request: HttpRequest) -> HttpResponse:
    archived = "archived" in request.GET
    context = {
        "archived": archived,
        "meetings": meetings_of(moderator(request), archived=archived),
        "archive_size": moderator(request).meetings.filter(archived=True).count(),
    }
    return render(request, "meetings/list.html", context)


@signed_in
@require_safe
def new_meeting(request: HttpRequest) -> HttpResponse:
    past, people, options, rules = None, 0, [], PRESETS["default"]
    if copied := request.GET.get("copy"):
        past = Meeting.current(access_meeting(request, copied, "moderator").meeting_id)
        people = past.seats.filter(status__in=Seat.ENTITLED, simulated=False).count()
        options, rules = past.question.options.offered, Settings.stored(past.question.settings)
        if not record.has_names(past):
            people = 0
    start = {
        "options": [{"name": o.name, "description": o.description} for o in options],
        "rules": typed_rules(rules),
        "time_zone": past and past.time_zone,
        "presets": {name: typed_rules(preset) for name, preset in PRESETS.items()},
    }
    context = {"past": past, "people": people, "rules": rule_fields(), "start": start}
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
    context = {"meeting": meeting, "exports": EXPORTS, "has_names": record.has_names(meeting)}
    return render(request, "meetings/report.html", context)
