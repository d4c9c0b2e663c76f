"""Each text that people type: how long it may be, and what they are told if it will not do."""

from dataclasses import dataclass

from decisions import texts
from decisions.method import limits
from decisions.method.errors import InputError
from decisions.words import Message, later


@dataclass(frozen=True)
class Typed:
    limit: int
    too_long: Message
    empty: Message | None = None
    """None where it may be left so."""
    one_line: bool = False

    def __call__(self, text: str) -> str:
        """As it is to be stored."""
        text = texts.printable(" ".join(text.split()) if self.one_line else text)
        if self.empty and not text:
            raise InputError(self.empty)
        if len(text) > self.limit:
            raise InputError(self.too_long.text, length=len(text), limit=self.limit)
        return text


TITLE = Typed(
    500,
    later("The question has %(length)s characters; the limit is %(limit)s."),
    later("The question is empty."),
    one_line=True,
)
BRIEFING = Typed(10_000, later("The briefing has %(length)s characters; the limit is %(limit)s."))
UPDATE = Typed(
    limits.REASON_LENGTH,
    later("The update has %(length)s characters; the limit is %(limit)s."),
    later("The update is empty."),
)
OPTION = Typed(
    limits.NAME_LENGTH,
    later("An option's name has %(length)s characters; the limit is %(limit)s."),
    later("An option's name is empty."),
    one_line=True,
)
DESCRIPTION = Typed(
    limits.REASON_LENGTH,
    later("An option's description has %(length)s characters; the limit is %(limit)s."),
)
NAME = Typed(
    limits.NAME_LENGTH,
    later("The name has %(length)s characters; the limit is %(limit)s."),
    later("The name is empty."),
    one_line=True,
)
EMAIL = Typed(
    254,
    later("The email address has %(length)s characters; the limit is %(limit)s."),
    one_line=True,
)
MODERATOR = Typed(
    100,
    later("The moderator's name has %(length)s characters; the limit is %(limit)s."),
    later("The moderator's name is empty."),
    one_line=True,
)
OBJECTION = Typed(
    limits.REASON_LENGTH,
    later("The objection has %(length)s characters; the limit is %(limit)s."),
    later("The objection is empty."),
)
DISSENT = Typed(
    limits.REASON_LENGTH,
    later("The dissent has %(length)s characters; the limit is %(limit)s."),
    later("The dissent is empty."),
)
DECISION = Typed(
    limits.NAME_LENGTH,
    later("The decision has %(length)s characters; the limit is %(limit)s."),
    later("The decision is empty."),
    one_line=True,
)
WHY_DECIDED = Typed(
    limits.REASON_LENGTH,
    later("The reason for the decision has %(length)s characters; the limit is %(limit)s."),
    later("The reason for the decision is empty."),
)
WHY_VOIDED = Typed(
    limits.REASON_LENGTH,
    later("The reason for voiding has %(length)s characters; the limit is %(limit)s."),
    later("The reason for voiding is empty."),
)
WHY_WAIVED = Typed(
    limits.REASON_LENGTH,
    later("The reason for waiving has %(length)s characters; the limit is %(limit)s."),
    later("The reason for waiving is empty."),
)
RESPONSE = Typed(
    limits.REASON_LENGTH,
    later("The response has %(length)s characters; the limit is %(limit)s."),
    later("The response is empty."),
)
SUGGESTION = Typed(
    OPTION.limit,
    later("The suggestion has %(length)s characters; the limit is %(limit)s."),
    later("The suggestion is empty."),
    one_line=True,
)
ACTION = Typed(
    500,
    later("An action has %(length)s characters; the limit is %(limit)s."),
    later("An action does not say what is to be done."),
    one_line=True,
)
ACTION_OWNER = Typed(
    limits.NAME_LENGTH,
    later("An action's owner has %(length)s characters; the limit is %(limit)s."),
    later("An action has no owner."),
    one_line=True,
)
ACTION_TIME = Typed(
    limits.NAME_LENGTH,
    later("An action's time has %(length)s characters; the limit is %(limit)s."),
    later("An action has no time."),
    one_line=True,
)
REVIEW = Typed(
    limits.NAME_LENGTH,
    later("The time to review has %(length)s characters; the limit is %(limit)s."),
    one_line=True,
)
ADDENDUM = Typed(
    10_000,
    later("The addendum has %(length)s characters; the limit is %(limit)s."),
    later("The addendum is empty."),
)
