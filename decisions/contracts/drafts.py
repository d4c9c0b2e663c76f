"""What the server makes of a question that is still being written."""

from typing_extensions import TypedDict

from decisions.contracts.uploads import ListedOption


class ListedItem(ListedOption):
    section: str


class ItemsRead(TypedDict):
    items: list[ListedItem]
    left_out: list[str]
    """Lines round the list, such as an email's greeting."""


class CheckedQuestion(TypedDict):
    problems: dict[str, str]
    """Why it would be refused, by the name of the field or the setting."""
    rule: list[str]
    """When an item is accepted, rejected and divided. Only for `rate`."""
