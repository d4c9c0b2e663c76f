"""Who may open a page. Every view carries one of these, as its `access_rule`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.crypto import constant_time_compare

from decisions.access import Credentials, Role
from decisions.errors import NotFound
from decisions.live.batches import admitted

View = Callable[..., HttpResponseBase]


def _declared(view: View, rule: str | tuple[Role, ...]) -> View:
    vars(view)["access_rule"] = rule
    return view


def public(view: View) -> View:
    return _declared(view, "public")


def operator(view: View) -> View:
    """Whoever sends LSGDM_METRICS_TOKEN as Bearer. While that is not set, nobody."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        given = Credentials.of_request(request).bearer
        if not (given and constant_time_compare(given, settings.METRICS_TOKEN)):
            raise Http404
        return view(request)

    return _declared(guarded, "operator")


def signed_in(view: View) -> View:
    """Any moderator. Others are sent to sign in, and come back."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        try:
            return view(request, **route)
        except NotFound:
            raise Http404 from None

    return _declared(guarded, "signed in")


def in_meeting(*roles: Role) -> Callable[[View], View]:
    """Those with one of `roles` in the route's `meeting_id`, who become `request.auth`.

    Anyone else gets the same reply whether or not the meeting exists.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, meeting_id: str, **route: Any) -> HttpResponseBase:
            try:
                vars(request)["auth"] = admitted(request, meeting_id, *roles)
                return view(request, meeting_id=meeting_id, **route)
            except NotFound:
                known = request.user.is_authenticated or Credentials.of_request(request).bearer
                # An expert has no account, so signing in would not help them.
                if known or "seat" in roles:
                    raise Http404 from None
                return redirect_to_login(request.get_full_path())

        return _declared(guarded, roles)

    return decorate


def moderator(request: HttpRequest) -> User:
    """The caller of a `signed_in` view."""
    assert isinstance(request.user, User)
    return request.user
