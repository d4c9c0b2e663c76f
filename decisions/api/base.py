"""What every route shares: its access rule, its input and its errors."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import ninja
import orjson
from django.contrib.auth.models import User
from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from ninja.renderers import BaseRenderer
from ninja.security.http import HttpAuthBase
from ninja.utils import check_csrf
from pydantic import ConfigDict, Field

from decisions.access import Credentials, Role, Viewer, moderator_of
from decisions.actions.intent import Intent, intending
from decisions.api.replies import refused
from decisions.errors import OUTAGE, Forbidden, Refusal, Unavailable
from decisions.formats.json_text import read_json
from decisions.live.batches import admitted
from decisions.live.hub import hub
from decisions.method.errors import InputError
from decisions.models import Meeting
from decisions.words import _, number

FIELDS = 1000


class Request(HttpRequest):
    """A request that an access rule has let in."""

    auth: Viewer


class Body(Schema):
    """A misspelt field is an error, never a silent default."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


JsonObject = ninja.Body[dict[str, Any]]
Page = Annotated[int, Field(ge=1)]
ONE = "/meetings/{meeting_id}"


def require_csrf(request: HttpRequest) -> None:
    """For whatever trusts or sets a cookie."""
    if check_csrf(request):
        raise Forbidden("This page has expired (its CSRF token is wrong). Reload it and try again.")


class Rule(HttpAuthBase):
    """Runs before the body is read, so an outsider learns nothing from how it is refused."""

    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> Viewer:
        viewer = self.admit(request)
        if Credentials.of_request(request).bearer is None:
            require_csrf(request)
        return viewer

    def admit(self, request: HttpRequest) -> Viewer:
        raise NotImplementedError


class InMeeting(Rule):
    def __init__(self, *roles: Role):
        super().__init__()
        self.roles = roles

    def admit(self, request: HttpRequest) -> Viewer:
        assert request.resolver_match
        return admitted(request, request.resolver_match.kwargs["meeting_id"], *self.roles)


class SignedIn(Rule):
    def admit(self, request: HttpRequest) -> Viewer:
        user = moderator_of(Credentials.of_request(request))
        if user is None:
            raise AuthenticationError(message=_("Sign in, or send a moderator's token as Bearer."))
        return Viewer("", "moderator", user)


def anyone(request: HttpRequest) -> bool:
    """The rule of a route whose body carries its own secret."""
    return True


ANY_MODERATOR = SignedIn()
MODERATOR = InMeeting("moderator")
SEAT = InMeeting("seat")
IN_ROOM = InMeeting("moderator", "seat", "screen")
AT_FRONT = InMeeting("moderator", "screen")


def who(request: Request) -> User:
    assert request.auth.user
    return request.auth.user


def meeting_of(request: Request) -> Meeting:
    return Meeting.current(request.auth.meeting_id)


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        body = read_json(request.body)
        # Validation would describe every one of them, at far more cost than parsing.
        if isinstance(body, dict) and len(body) > FIELDS:
            raise InputError(
                "The body has %(count)s fields; the limit is %(limit)s.",
                count=number(len(body)),
                limit=number(FIELDS),
            )
        return body


class Renderer(BaseRenderer):
    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return orjson.dumps({} if data is None else data)


def _invalid(error: ValidationError) -> str:
    fault = error.errors[0]
    place = ".".join(str(step) for step in fault["loc"][1:] if step != "body")
    return _("%(place)s: %(problem)s", place=place or _("The body"), problem=fault["msg"])


def _unreadable(error: HttpError) -> str:
    cause = error.__cause__
    return str(cause if isinstance(cause, InputError) else error)


def with_intent(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Pass on what the sender saw, and their key for this write."""

    @wraps(view)
    def run(request: HttpRequest, **route: Any) -> HttpResponse:
        seen, key = map(request.META.get, ("HTTP_SEEN_REVISION", "HTTP_IDEMPOTENCY_KEY"))
        if seen is not None and not re.fullmatch("[0-9]{1,18}", seen):
            return refused(400, _("Seen-Revision must be the `revision` of a state."))
        intent = Intent(
            int(seen) if seen else None, key and f"{request.method} {request.path} {key}"
        )
        with intending(intent):
            return view(request, **route)

    return run


def explain_errors(api: NinjaAPI) -> None:
    def on(kind: type[Any], explain: Callable[[Any], HttpResponse]) -> None:
        api.add_exception_handler(kind, lambda request, error: explain(error))

    def database_failed(error: DatabaseError) -> HttpResponse:
        hub.database_failed(error)
        return refused(Unavailable.status, str(Unavailable()))

    on(Refusal, lambda error: refused(error.status, str(error), **error.extra()))
    on(InputError, lambda error: refused(422, str(error), **error.extra()))
    on(ValidationError, lambda error: refused(422, _invalid(error)))
    on(HttpError, lambda error: refused(error.status_code, _unreadable(error)))
    on(Http404, lambda error: refused(404, _("There is no such thing.")))
    for kind in OUTAGE:
        on(kind, database_failed)
