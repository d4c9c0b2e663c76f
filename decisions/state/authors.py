"""Whose words these are, and when they came, as far as moderators may know.

Every list of what experts said takes these from here.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import TypeVar

from decisions.contracts.question import Author
from decisions.kinds.parts import NameOf
from decisions.models import Dissent, Objection, Question, Suggestion
from decisions.privacy.anonymous import ANONYMOUS

Remark = TypeVar("Remark", Dissent, Objection, Suggestion)


def author(question: Question, seat_id: str | None, name_of: NameOf) -> Author:
    if question.anonymous or seat_id is None:
        return {"seat": None, "name": str(ANONYMOUS)}
    return {"seat": seat_id, "name": name_of(seat_id)}


def time_of(question: Question, said: Remark) -> datetime | None:
    return None if question.anonymous else said.at


def id_of(question: Question, row: int) -> int:
    return question.draw.number(row) if question.anonymous else row


def in_order(question: Question, remarks: Iterable[Remark]) -> list[Remark]:
    """As they came, or by lot."""
    return sorted(remarks, key=lambda said: id_of(question, said.pk))
