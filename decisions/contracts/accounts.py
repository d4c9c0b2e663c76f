"""The replies about moderators' own accounts."""

from datetime import datetime

from typing_extensions import TypedDict


class LinkOwner(TypedDict):
    purpose: str
    name: str | None


class Welcomed(TypedDict):
    next: str
    """The page to go to."""


class AccountLink(TypedDict):
    link: str


class ListedToken(TypedDict):
    id: int
    created_at: datetime


class NewToken(TypedDict):
    token: str
