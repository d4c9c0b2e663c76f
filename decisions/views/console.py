"""The moderator's live console."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
