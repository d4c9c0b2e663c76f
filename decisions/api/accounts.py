"""Moderators' own accounts."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from ninja import Router

from decisions import access
from decisions.actions import accounts
from decisions.addresses import site_url
from decisions.api.base import ANY_MODERATOR, Body, Request, anyone, require_csrf, who
from decisions.api.meetings import Name
from decisions.contracts.accounts import AccountLink, LinkOwner, ListedToken, NewToken, Welcomed
from decisions.errors import Forbidden
from decisions.state.listing import moderator_names

router = Router(tags=["Moderators"], auth=ANY_MODERATOR)


class LinkToken(Body):
    token: str


class Welcome(LinkToken):
    name: str = ""
    password: str = ""


class Passwords(Body):
    old: str = ""
    new: str


@router.post("/welcome/check", auth=anyone)
def check_link(request: HttpRequest, body: LinkToken) -> LinkOwner:
    """For browsers: whose link this is, if it still works. It is not spent."""
    link = accounts.unspent_link(body.token)
    return {"purpose": link.purpose, "name": link.moderator.username if link.moderator else None}


@router.post("/welcome", auth=anyone)
def use_link(request: HttpRequest, response: HttpResponse, body: Welcome) -> Welcomed:
    """For browsers: spend a set-up, invitation, password or sign-in link, and sign in."""
    require_csrf(request)
    moderator, page = accounts.use_link(body.token, body.name, body.password)
    access.sign_in(request, response, moderator)
    return {"next": page}


@router.put("/password")
def change_password(request: Request, body: Passwords) -> None:
    """For browsers, so that a token cannot become a password.

    Other browsers are signed out, and the moderator's tokens and unused links stop working.
    """
    moderator = who(request)
    if request.user != moderator:
        raise Forbidden("A password is changed on the account page, not with a token.")
    accounts.change_password(moderator, body.old, body.new)
    auth.update_session_auth_hash(request, moderator)


@router.get("/moderators")
def list_moderators(request: Request) -> list[str]:
    """Those who can be made deputies."""
    return moderator_names()


@router.post("/moderators/invitations")
def invite_moderator(request: Request) -> AccountLink:
    """A link, good for two days, with which one person makes a moderator's account."""
    return {"link": site_url(request) + accounts.invitation_link(who(request))}


@router.post("/moderators/password-links")
def reset_password(request: Request, body: Name) -> AccountLink:
    """Only for the moderator who set the server up. It replaces any earlier link."""
    return {"link": site_url(request) + accounts.password_link_for(who(request), body.name)}


@router.get("/tokens")
def list_tokens(request: Request) -> list[ListedToken]:
    return list(who(request).api_tokens.order_by("pk").values("id", "created_at"))


@router.post("/tokens")
def create_token(request: Request) -> NewToken:
    return {"token": accounts.create_api_token(who(request))}


@router.delete("/tokens/{int:token_id}")
def revoke_token(request: Request, token_id: int) -> None:
    accounts.revoke_api_token(who(request), token_id)
