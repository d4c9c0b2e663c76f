"""Routes of the expert's pages."""

from django.urls import path

from experts import views

urlpatterns = [
    path("", views.front, name="front"),
    path("j/<code>", views.join, name="join"),
    path("enter", views.enter, name="enter"),
    path("m/<meeting_id>", views.seat, name="seat"),
    path("m/<meeting_id>/leave", views.leave, name="leave"),
    path("m/<meeting_id>/brief", views.brief, name="seat-brief"),
]
