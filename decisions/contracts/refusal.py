"""How a call ends that has nothing else to give."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from decisions.contracts.uploads import TableShown, WayToRead


class Done(TypedDict):
    """An empty object."""


class Refused(TypedDict):
    """The body of every 4xx and 503."""

    detail: str
    """The cause, in the caller's language."""
    setting: NotRequired[str]
    """The setting that was refused."""
    labelled: NotRequired[str]
    """`detail`, with settings called as forms call them."""
    stale: NotRequired[Literal[True]]
    """What the write bears on has changed since `Seen-Revision`."""
    done: NotRequired[Literal[True]]
    """A write with this `Idempotency-Key` has gone through already."""
    moved_on_from: NotRequired[int]
    """The number of the question that it was for, which is no longer the current one."""
    busy: NotRequired[Literal[True]]
    """The server has too much to do. `Retry-After` says when to send it again."""
    name_taken: NotRequired[Literal[True]]
    choice: NotRequired[str]
    """The form field that would say how to read the file."""
    candidates: NotRequired[list[WayToRead]]
    table: NotRequired[TableShown | None]
    """The file, as far as it was understood."""
    unmatched: NotRequired[list[str]]
    """The file's options that the meeting lacks."""
    free: NotRequired[list[str]]
    """The meeting's options that the file lacks."""
