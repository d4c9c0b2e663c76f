"""The moderator's live console. Its scripts draw it from the meeting's state."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from decisions.addresses import address_state
from decisions.models import Meeting
from decisions.views.rule_fields import kind_forms
from decisions.views.rules import in_meeting
from decisions.words import catalogue


@in_meeting("moderator")
@require_safe
def console(request: HttpRequest, meeting_id: str) -> HttpResponse:
    meeting = Meeting.current(meeting_id)
    page = {
        "id": meeting.pk,
        "me": request.user.get_username(),
        "address": address_state(request, moderator=True),
        "mail": settings.MAIL_CONFIGURED,
        "kinds": kind_forms(),
        "languages": catalogue.names(),
    }
    return render(request, "console/console.html", {"meeting": meeting, "page": page})


urlpatterns = [path("meetings/<meeting_id>", console, name="console")]
