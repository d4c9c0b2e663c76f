"""The projector, and the QR code that it shares with the console."""

import io

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from decisions.actions import throttle
from decisions.addresses import address_state, join_link
from decisions.models import Meeting
from decisions.views.rules import in_meeting
from decisions.views.second_language import second_language
from decisions.words import catalogue, language


@in_meeting("screen")
@require_safe
def screen(request: HttpRequest, meeting_id: str) -> HttpResponse:
    meeting = Meeting.current(meeting_id)
    throttle.note_hall(meeting, throttle.address(request))
    context = {
        "meeting": meeting,
        "address": address_state(request, moderator=False),
        "second": second_language(request.GET.get("second", "")),
        "others": {code: name for code, name in catalogue.names().items() if code != language()},
    }
    return render(request, "screen/screen.html", context)


@in_meeting("moderator", "screen")
@require_safe
def qr_code(request: HttpRequest, meeting_id: str) -> HttpResponse:
    image = io.BytesIO()
    code = segno.make_qr(join_link(request, Meeting.current(meeting_id).code), error="m")
    # Dark on white in either theme, since some cameras cannot read the reverse.
    code.save(image, kind="svg", scale=8, light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
