"""Mail to experts."""

from datetime import datetime

from typing_extensions import TypedDict


class SeatMail(TypedDict):
    """The newest mail to a seat."""

    purpose: str
    """`invitation`, `link`, `opening` or `reminder`."""
    status: str
    """`queued`, `sent` once the mail server has taken it, or `failed`."""
    at: datetime
    problem: str
    """Why it failed or is delayed, or else empty."""


class MailState(TypedDict):
    configured: bool
    per_minute: int
    addressed: int
    """Seats that have an email address."""
    queued: int
    """Seats whose newest mail is waiting. `sent` and `failed` count likewise."""
    sent: int
    failed: int
    delay: str
    """Why some mail is waiting to be tried again, or else empty."""
    to_remind: int
    """Seats that the open round waits for, and that have an address."""
    on_opening: bool
    hours_before: list[int]
    long_hours: int
    """Mail goes by itself only for a round that has had this long left."""
    next_reminder: datetime | None


class Queued(TypedDict):
    queued: int
