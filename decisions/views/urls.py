"""Routes of the pages."""

from django.urls import path

from decisions.views import accounts, console, meetings, screen

urlpatterns = [
    path("sign-in", accounts.sign_in, name="sign-in"),
    path("sign-out", accounts.sign_out, name="sign-out"),
    path("welcome/<purpose>", accounts.welcome, name="welcome"),
    path("account", accounts.account, name="account"),
    path("meetings", meetings.meeting_list, name="meetings"),
    path("meetings/new", meetings.new_meeting, name="new-meeting"),
    path("meetings/import", meetings.meeting_from_file, name="meeting-from-file"),
    path("meetings/<meeting_id>/import", meetings.import_into, name="import"),
    path("meetings/<meeting_id>/report", meetings.report, name="report"),
    path("meetings/<meeting_id>/qr.svg", screen.qr_code, name="qr-code"),
    path("screen/<meeting_id>", screen.screen, name="screen"),
    *console.urlpatterns,
]
