"""The expert's pages: from a code or a link to a seat, and the brief."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from decisions import access
from decisions.actions import seats, throttle
from decisions.errors import DoorLocked, Refusal
from decisions.method import limits
from decisions.models import Meeting
from decisions.views.rules import View, in_meeting, public
from experts.briefs import brief_of

# Seconds before a phone asks again for a brief that is still being built.
BRIEF_RETRY = 3


def _meetings_sat_in(request: HttpRequest) -> list[str]:
    credentials = access.Credentials.of_request(request)
    named = [name.removeprefix("seat_") for name in request.COOKIES if name.startswith("seat_")]
    claims = [access.Claim(meeting_id, credentials, ("seat",)) for meeting_id in named]
    return [viewer.meeting_id for viewer in access.admit_all(claims) if viewer]


def _front_page(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    sat_in = Meeting.objects.filter(pk__in=_meetings_sat_in(request), archived=False)
    context["sat_in"] = sat_in.order_by("-created_at").only("title")
    return render(request, "experts/front.html", context, status=status)


@public
@require_safe
def front(request: HttpRequest) -> HttpResponseBase:
    code = request.GET.get("code")
    return _front_page(request) if code is None else join(request, code)


@public
@require_safe
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        meeting = seats.meeting_with_code(code, throttle.address(request))
    except Refusal as refusal:
        return _front_page(request, refusal.status, code=code, error=str(refusal))
    if meeting.pk in _meetings_sat_in(request):
        return redirect("seat", meeting.pk)
    if meeting.decision:
        over = _("That meeting has ended. Ask its moderator for the decision.")
        return _front_page(request, code=code, error=over)
    context = {"meeting": meeting, "name_length": limits.NAME_LENGTH}
    return render(request, "experts/join.html", context)


@public
@require_safe
def enter(request: HttpRequest) -> HttpResponse:
    return render(request, "experts/enter.html")


def _or_way_back(view: View) -> View:
    """Someone who has lost their seat needs more than "not found"."""

    @wraps(view)
    def explained(request: HttpRequest, **route: Any) -> HttpResponseBase:
        try:
            return view(request, **route)
        except Http404:
            return render(request, "experts/no_seat.html", status=404)

    return explained


@_or_way_back
@in_meeting("seat")
@require_safe
def seat(request: HttpRequest, meeting_id: str) -> HttpResponse:
    context = {"meeting": Meeting.current(meeting_id), "text_length": limits.REASON_LENGTH}
    return render(request, "experts/seat.html", context)


@_or_way_back
@in_meeting("seat")
@require_safe
def brief(request: HttpRequest, meeting_id: str) -> HttpResponse:
    seat_id = access.access_meeting(request, meeting_id, "seat").seat_id
    try:
        reader = access.access_admitted_seat(meeting_id, seat_id)
    except DoorLocked:
        raise Http404 from None
    meeting = Meeting.current(meeting_id)
    if not meeting.decision:
        return render(request, "experts/no_brief.html", {"meeting": meeting}, status=409)
    if page := brief_of(meeting, reader):
        return HttpResponse(page)
    response = render(request, "experts/no_brief.html", {"meeting": meeting}, status=202)
    response["Refresh"] = BRIEF_RETRY
    return response
