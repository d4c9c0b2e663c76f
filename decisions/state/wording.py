"""The texts that a moderator has written for the room, and their translations."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from decisions.contracts.wording import ListedWording, Sort
from decisions.models import Meeting, Question, Seat
from decisions.words import language
from decisions.words.wording import Wording


class Text(NamedTuple):
    sort: Sort
    text: str
    question: Question | None = None


def groups_of(meeting: Meeting) -> list[str]:
    seats = meeting.seats.exclude(group="").exclude(status=Seat.Status.REMOVED).order_by("group")
    return list(dict.fromkeys([*meeting.groups, *seats.values_list("group", flat=True).distinct()]))


def _of_question(question: Question) -> Iterator[tuple[Sort, str]]:
    yield "title", question.title
    for option in question.options.all:
        yield "section", option.section
        yield "withdrawn" if option.withdrawn else "option", option.name
        yield "description", option.description
    for label in question.kind.labels(question.settings):
        yield "label", label
    if decision := question.decision:
        if isinstance(choice := decision["choice"], str) and not question.options.named(choice):
            yield "choice", choice
        yield "reason", decision["reason"]
        for action in decision.get("actions", ()):
            yield from (("what", action["what"]), ("owner", action["owner"]))
            yield "time", action["time"]
        yield "review", decision.get("review", "")


def texts_of(meeting: Meeting) -> list[Text]:
    """In the order in which the room meets them. The same words may stand in several places."""
    texts = [
        Text("briefing", meeting.briefing),
        *(Text("group", name) for name in groups_of(meeting)),
        *(
            Text(*said, question)
            for question in meeting.agenda()
            for said in _of_question(question)
        ),
        *(Text("update", update.text) for update in meeting.updates.all()),
    ]
    return [each for each in texts if each.text]


def by_language(meeting: Meeting) -> dict[str, Wording]:
    """With those of texts that have since been reworded, which nothing looks up any more."""
    found: defaultdict[str, dict[str, str]] = defaultdict(dict)
    rows = meeting.translations.order_by("language", "pk")
    for code, original, text in rows.values_list("language", "original", "text"):
        found[code][original] = text
    return dict(found)


def of_reader(meeting: Meeting) -> Wording:
    return dict(meeting.translations.filter(language=language()).values_list("original", "text"))


def in_force(meeting: Meeting, texts: Collection[str] = ()) -> dict[str, dict[str, str]]:
    """By language, those of the texts that the meeting has now, or else of `texts`."""
    if not (given := by_language(meeting)):
        return {}
    wanted = set(texts or (each.text for each in texts_of(meeting)))
    kept = {code: {o: own[o] for o in own if o in wanted} for code, own in given.items()}
    return {code: own for code, own in kept.items() if own}


def listing(meeting: Meeting) -> ListedWording:
    first: dict[str, Text] = {}
    for each in texts_of(meeting):
        first.setdefault(each.text, each)
    return {
        "texts": [
            {"sort": sort, "text": text, "question": question.number if question else None}
            for sort, text, question in first.values()
        ],
        "translations": in_force(meeting, first),
    }


def strings_in(value: object) -> Iterator[str]:
    """At any depth of a state, keys included."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from strings_in(each)
