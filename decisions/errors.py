"""Why a request that is well formed cannot be done. Each message is written for its user."""

from typing import Any

from django.db import InterfaceError, InternalError, OperationalError

from decisions.words import Message, WordedError, later

# The database's trouble, not the request's. "Read-only", in a failover, is an InternalError.
OUTAGE = (OperationalError, InterfaceError, InternalError)


class Refusal(WordedError):
    status = 400


class NotFound(Refusal):
    """Missing and forbidden look the same, so that nobody learns what exists."""

    status = 404

    def __init__(self, message: str | Message | None = None, /, **values: Any):
        unknown = later("There is no such meeting, or you have no right to it.")
        super().__init__(message or unknown, **values)


class Forbidden(Refusal):
    status = 403


class Conflict(Refusal):
    """The meeting is not at a step where this makes sense."""

    status = 409


class DoorLocked(Conflict):
    def __init__(self) -> None:
        super().__init__("The door is locked. Wait for the moderator to let you in.")


class TooSlow(Refusal):
    status = 408


class TooLarge(Refusal):
    status = 413


class Throttled(Refusal):
    status = 429


class Unavailable(Refusal):
    status = 503

    def __init__(self) -> None:
        super().__init__("The database cannot be used just now. Nothing was saved; try again.")


class Interrupted(Refusal):
    status = 503

    def __init__(self) -> None:
        super().__init__("The work was interrupted. The server may be short of memory.")


class DiskFull(Refusal):
    status = 503

    def __init__(self) -> None:
        super().__init__(
            "The server has no room on its disk for this file. Nothing was saved; "
            "ask whoever runs it to free some space, then try again."
        )
