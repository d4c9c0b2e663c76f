"""A moderator's own texts, and their translations."""

from typing import Literal

from typing_extensions import TypedDict

Sort = Literal[
    "briefing",
    "group",
    "title",
    "section",
    "option",
    "withdrawn",
    "description",
    "label",
    "choice",
    "reason",
    "what",
    "owner",
    "time",
    "review",
    "update",
]


class ListedText(TypedDict):
    text: str
    sort: Sort
    """A `label` is a criterion, or a point of a scale. `choice` to `review` are of a decision."""
    question: int | None
    """Its number, unless the text is of the whole meeting."""


class ListedWording(TypedDict):
    texts: list[ListedText]
    """Each once, under the first place where it stands."""
    translations: dict[str, dict[str, str]]
    """By language, and then by original text."""
