"""Who a caller is, and what they may reach."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase, parse_cookie

from decisions import tokens
from decisions.errors import DoorLocked, NotFound
from decisions.models import Job, Meeting, Seat, SeatClaim

Role = Literal["moderator", "seat", "screen"]
ROLES: tuple[Role, ...] = ("moderator", "seat", "screen")
ID = re.compile(r"[a-z0-9]{12}")
_MODERATORS_REMEMBERED = 10_000

_moderators_seen: set[str] = set()


@dataclass(frozen=True)
class Credentials:
    """What a request or socket presented. A bearer token, if there is one, is all that counts."""

    bearer: str | None
    cookies: Mapping[str, str]

    @classmethod
    def of(cls, authorization: str | None, cookies: Mapping[str, str]) -> "Credentials":
        scheme, _, token = (authorization or "").partition(" ")
        # Another scheme belongs to a proxy in front of us.
        return cls(token.strip(), {}) if scheme.lower() == "bearer" else cls(None, cookies)

    @classmethod
    def of_request(cls, request: HttpRequest) -> "Credentials":
        return cls.of(request.META.get("HTTP_AUTHORIZATION"), request.COOKIES)

    @classmethod
    def of_scope(cls, scope: Mapping[str, Any]) -> "Credentials":
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        return cls.of(headers.get(b"authorization"), parse_cookie(headers.get(b"cookie", "")))

    def digest(self, role: Role, meeting_id: str) -> str:
        return tokens.digest(self.bearer or self.cookies.get(f"{role}_{meeting_id}", ""))


@dataclass(frozen=True)
class Claim:
    """A caller's wish to be in a meeting, in the first of `roles` that they have."""

    meeting_id: str
    credentials: Credentials
    roles: tuple[Role, ...] = ROLES


@dataclass(frozen=True)
class Viewer:
    meeting_id: str
    role: Role
    user: User | None = None
    seat_id: str = ""
    token_digest: str = ""
    """The seat's own, as it was when the viewer came in."""
    claim_digest: str = ""
    """The viewer's, where they came in by a confirmed claim."""


def _cookie(days: int) -> dict[str, Any]:
    secure = settings.SESSION_COOKIE_SECURE
    return {"max_age": days * 24 * 3600, "httponly": True, "samesite": "Lax", "secure": secure}


def remember(response: HttpResponseBase, role: Role, meeting_id: str, token: str) -> None:
    """One cookie per meeting and role, so a moderator's browser can hold a seat too."""
    response.set_cookie(f"{role}_{meeting_id}", token, **_cookie(30))


def forget(response: HttpResponseBase, meeting_id: str) -> None:
    response.delete_cookie(f"seat_{meeting_id}", samesite="Lax")


def sign_in(request: HttpRequest, response: HttpResponseBase, moderator: User) -> None:
    """It also marks the browser as theirs, so that others' guesses cannot lock it out."""
    auth.login(request, moderator)
    mark = f"{moderator.pk} {tokens.new_id()}"
    response.set_signed_cookie("browser", mark, **_cookie(365))


def browser_mark(request: HttpRequest) -> str:
    """It proves only that a moderator once signed in here, and lets nobody in."""
    return request.get_signed_cookie("browser", "") or ""


def roles_for(wish: str | None, allowed: tuple[Role, ...] = ROLES) -> tuple[Role, ...]:
    """Narrow `allowed` to the role that a caller named with `?as=`."""
    return tuple(role for role in allowed if wish in (None, role))


def _moderators_secret(credentials: Credentials) -> str:
    return credentials.bearer or credentials.cookies.get(settings.SESSION_COOKIE_NAME, "")


def seems_moderator(credentials: Credentials) -> bool:
    """With no query, from those that this process has let in. It orders a queue, and no more."""
    secret = _moderators_secret(credentials)
    return bool(secret) and tokens.digest(secret) in _moderators_seen


def moderator_of(credentials: Credentials) -> User | None:
    if user := _stored_moderator(credentials):
        if len(_moderators_seen) >= _MODERATORS_REMEMBERED:
            _moderators_seen.clear()
        _moderators_seen.add(tokens.digest(_moderators_secret(credentials)))
    return user


def _stored_moderator(credentials: Credentials) -> User | None:
    if credentials.bearer is not None:
        digest = tokens.digest(credentials.bearer)
        return User.objects.filter(api_tokens__digest=digest, is_active=True).first()
    key = credentials.cookies.get(settings.SESSION_COOKIE_NAME, "")
    if not key.isalnum():
        return None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = auth.get_user(request)
    return user if isinstance(user, User) else None


def seat_viewers(digests: Collection[str]) -> dict[str, Viewer]:
    """By its digest, what each token that opens a seat opens."""
    own = Seat.objects.filter(token_digest__among=digests).exclude(status=Seat.Status.REMOVED)
    viewers = {
        digest: Viewer(meeting_id, "seat", seat_id=seat_id, token_digest=digest)
        for seat_id, meeting_id, digest in own.values_list("id", "meeting", "token_digest")
    }
    if rest := set(digests) - viewers.keys() - {tokens.digest("")}:
        confirmed = SeatClaim.objects.filter(token_digest__among=rest, seat__isnull=False)
        viewers |= {
            digest: Viewer(meeting_id, "seat", None, seat_id, seats_own, digest)
            for seat_id, meeting_id, seats_own, digest in confirmed.exclude(
                seat__status=Seat.Status.REMOVED
            ).values_list("seat", "meeting", "seat__token_digest", "token_digest")
        }
    return viewers


def seat_with(token: str) -> Seat | None:
    """The seat that a token opens, in whichever meeting."""
    digest = tokens.digest(token)
    viewer = seat_viewers([digest]).get(digest)
    return Seat.objects.get(pk=viewer.seat_id) if viewer else None


def admit_all(claims: Sequence[Claim]) -> list[Viewer | None]:
    """Judge many claims at once: however many seats reconnect, they cost two queries at most."""
    digests = [claim.credentials.digest("seat", claim.meeting_id) for claim in claims]
    seats = {(v.meeting_id, digest): v for digest, v in seat_viewers(digests).items()}
    return [
        _admit(claim, seats.get((claim.meeting_id, digest)))
        for claim, digest in zip(claims, digests, strict=True)
    ]


def _admit(claim: Claim, seat: Viewer | None) -> Viewer | None:
    meeting_id, credentials, roles = claim.meeting_id, claim.credentials, claim.roles
    if not ID.fullmatch(meeting_id):
        return None
    if roles == ("seat",) or (seat and "seat" in roles and credentials.bearer):
        return seat
    user = moderator_of(credentials)
    if user and not user.meetings.filter(pk=meeting_id).exists():
        user = None
    if user and "moderator" in roles:
        return Viewer(meeting_id, "moderator", user)
    if seat and "seat" in roles:
        return seat
    if "screen" in roles:
        digest = credentials.digest("screen", meeting_id)
        if user or Meeting.objects.filter(pk=meeting_id, screen_digest=digest).exists():
            return Viewer(meeting_id, "screen")
    return None


def claim_of(request: HttpRequest, meeting_id: str, roles: tuple[Role, ...]) -> Claim:
    wanted = roles_for(request.GET.get("as"), roles)
    return Claim(meeting_id, Credentials.of_request(request), wanted)


def access_meeting(request: HttpRequest, meeting_id: str, *roles: Role) -> Viewer:
    """The caller, in one of `roles`. Anyone else is told that there is no such meeting."""
    [viewer] = admit_all([claim_of(request, meeting_id, roles)])
    if viewer is None:
        raise NotFound
    return viewer


def access_seat(meeting_id: str, seat_id: str) -> Seat:
    seats = Seat.objects.filter(meeting=meeting_id)
    seat = seats.filter(pk=seat_id).first() if ID.fullmatch(seat_id) else None
    if seat is None:
        raise NotFound("There is no such seat in this meeting.")
    return seat


def access_seats(meeting_id: str, seat_ids: Collection[str]) -> dict[str, Seat]:
    found = Seat.objects.filter(meeting=meeting_id).in_bulk(filter(ID.fullmatch, seat_ids))
    if len(found) < len(set(seat_ids)):
        raise NotFound("There is no such seat in this meeting.")
    return found


def access_admitted_seat(meeting_id: str, seat_id: str) -> Seat:
    seat = access_seat(meeting_id, seat_id)
    if seat.status not in Seat.ENTITLED:
        raise DoorLocked
    return seat


def access_own_claim(request: HttpRequest, meeting_id: str) -> SeatClaim:
    """The caller's claim to a seat, for as long as it is not confirmed."""
    digest = Credentials.of_request(request).digest("seat", meeting_id)
    claims = SeatClaim.objects.filter(token_digest=digest, seat=None)
    claim = claims.select_related("meeting").first()
    if claim is None or claim.meeting_id != meeting_id:
        raise NotFound
    return claim


def access_job(meeting_id: str, job_id: str) -> Job:
    jobs = Job.objects.filter(meeting=meeting_id).defer("output")
    job = jobs.filter(pk=job_id).first() if ID.fullmatch(job_id) else None
    if job is None:
        raise NotFound("There is no such job. A finished file is kept for an hour.")
    return job
