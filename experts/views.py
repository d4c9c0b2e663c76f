"""The expert's pages: from a code or a link to a seat, the brief, and leaving."""

from contextlib import suppress
from functools import wraps
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from decisions import access
from decisions.api.base import Request
from decisions.errors import DoorLocked, NotFound, Refusal
from decisions.live import batches, bridge
from decisions.models import Meeting, Seat
from decisions.state.namesakes import claim_status
from decisions.views.rules import View, in_meeting, public
from decisions.words import _
from experts import pages
from experts.briefs import brief_of

# Seconds before a phone asks again for a brief that is still being built.
BRIEF_RETRY = 3


def _seats_held(request: HttpRequest) -> QuerySet[Seat]:
    named = [name.removeprefix("seat_") for name in request.COOKIES if name.startswith("seat_")]
    if not named:
        return Seat.objects.none()
    bridge.use_thread()
    credentials = access.Credentials.of_request(request)
    claims = [access.Claim(meeting_id, credentials, ("seat",)) for meeting_id in named]
    ids = [viewer.seat_id for viewer in access.admit_all(claims) if viewer]
    return Seat.objects.filter(pk__in=ids).select_related("meeting")


def _leave_page(request: HttpRequest, seat: Seat, code: str = "") -> HttpResponse:
    """With a `code`, someone has scanned it in a browser that has a seat already."""
    context = {"meeting": seat.meeting, "seat": seat, "code": code}
    return render(request, "experts/leave.html", context)


def _claim_page(request: HttpRequest, meeting_id: str) -> HttpResponse | None:
    bridge.use_thread()
    with suppress(NotFound):
        claim = access.access_own_claim(request, meeting_id)
        context = {"meeting": claim.meeting, "claim": claim, "status": claim_status(claim)}
        return render(request, "experts/claim.html", context)
    return None


def _front_page(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    held = _seats_held(request).filter(meeting__archived=False)
    context["held"] = held.order_by("-meeting__created_at")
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
        meeting = batches.meeting_with_code(request, code)
    except Refusal as refusal:
        return _front_page(request, refusal.status, code=code, error=str(refusal))
    if f"seat_{meeting.pk}" in request.COOKIES:
        if held := _seats_held(request).filter(meeting=meeting).first():
            return _leave_page(request, held, meeting.code)
        if page := _claim_page(request, meeting.pk):
            return page
    if meeting.decided:
        over = _("That meeting has ended. Ask its moderator for the decision.")
        return _front_page(request, code=code, error=over)
    return pages.join_page(request, meeting)


@public
@require_safe
def enter(request: HttpRequest) -> HttpResponse:
    return render(request, "experts/enter.html")


def _or_way_back(view: View) -> View:
    """Someone who has lost their seat, or is waiting for it, needs more than "not found"."""

    @wraps(view)
    def explained(request: HttpRequest, **route: Any) -> HttpResponseBase:
        try:
            return view(request, **route)
        except Http404:
            waiting = _claim_page(request, route["meeting_id"])
            return waiting or render(request, "experts/no_seat.html", status=404)

    return explained


@_or_way_back
@in_meeting("seat")
@require_safe
def seat(request: Request, meeting_id: str) -> HttpResponse:
    return pages.seat_page(request, meeting_id, request.auth.seat_id)


@_or_way_back
@in_meeting("seat")
@require_safe
def leave(request: Request, meeting_id: str) -> HttpResponse:
    return _leave_page(request, access.access_seat(meeting_id, request.auth.seat_id))


@_or_way_back
@in_meeting("seat")
@require_safe
def brief(request: Request, meeting_id: str) -> HttpResponse:
    try:
        reader = access.access_admitted_seat(meeting_id, request.auth.seat_id)
    except DoorLocked:
        raise Http404 from None
    meeting = Meeting.current(meeting_id)
    if not meeting.decided:
        return render(request, "experts/no_brief.html", {"meeting": meeting}, status=409)
    if page := brief_of(meeting, reader):
        return HttpResponse(page)
    response = render(request, "experts/no_brief.html", {"meeting": meeting}, status=202)
    response["Refresh"] = BRIEF_RETRY
    return response
