"""Moderators' own accounts."""

from typing import Any

from ninja import Router

from decisions.actions import accounts
from decisions.addresses import site_url
from decisions.api.base import ANY_MODERATOR, Request, who
from decisions.api.meetings import Name
from decisions.state.listing import moderator_names

router = Router(tags=["Moderators"], auth=ANY_MODERATOR)


@router.get("/moderators")
def list_moderators(request: Request) -> list[str]:
    """Those who can be made deputies."""
    return moderator_names()


@router.post("/moderators/invitations")
def invite_moderator(request: Request) -> dict[str, str]:
    """A link, good for two days, with which one person makes a moderator's account."""
    return {"link": site_url(request) + accounts.invitation_link()}


@router.post("/moderators/password-links")
def reset_password(request: Request, body: Name) -> dict[str, str]:
    """Only for the moderator who set the server up."""
    return {"link": site_url(request) + accounts.password_link_for(who(request), body.name)}


@router.get("/tokens")
def list_tokens(request: Request) -> list[Any]:
    return list(who(request).api_tokens.order_by("pk").values("id", "created_at"))


@router.post("/tokens")
def create_token(request: Request) -> dict[str, str]:
    return {"token": accounts.create_api_token(who(request))}


@router.delete("/tokens/{int:token_id}")
def revoke_token(request: Request, token_id: int) -> None:
    accounts.revoke_api_token(who(request), token_id)
