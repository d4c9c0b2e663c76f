"""A meeting's questions as a moderator would type them: to edit, or to hold again."""

from decisions.contracts.meetings import ListedAddendum, ListedQuestion, QuestionDraft
from decisions.contracts.question import Settings
from decisions.models import Meeting, Question
from decisions.state.authors import author, in_order
from decisions.state.roster import name_lookup

DISSENT_SHOWN = 200


def draft_of(question: Question) -> QuestionDraft:
    offered = question.options.offered
    return {
        "title": question.title,
        "kind": question.kind_name,
        "alternatives": [option.name for option in offered],
        "descriptions": {each.name: each.description for each in offered if each.description},
        "sections": {each.name: each.section for each in offered if each.section},
        "settings": question.settings,
        "suggesting": question.suggesting,
        "anonymous": question.anonymous,
    }


def template(meeting: Meeting) -> list[QuestionDraft]:
    return [draft_of(each) | {"settings": _as_of_today(each)} for each in meeting.agenda()]


def _as_of_today(question: Question) -> Settings:
    """From an earlier method version: its nearest preset, and what was changed from that."""
    kind, settings = question.kind, question.settings
    version = settings["method_version"]
    if version == kind.rules(None, {})["method_version"]:
        return settings

    def starting_from(preset: str) -> Settings:
        usual = kind.rules(None, {"preset": preset, "method_version": version})
        return {"preset": preset} | {k: v for k, v in settings.items() if v != usual[k]}

    return kind.rules(None, min(map(starting_from, kind.presets), key=len))


def questions_of(meeting: Meeting) -> list[ListedQuestion]:
    names = name_lookup(meeting.pk)
    return [
        {
            "number": question.number,
            "draft": draft_of(question),
            "dissent": [
                {**author(question, said.seat_id, names), "text": said.text}
                for said in in_order(question, question.dissent.all())[:DISSENT_SHOWN]
            ],
        }
        for question in meeting.agenda()
    ]


def addenda(meeting: Meeting) -> list[ListedAddendum]:
    return [
        {"question": each.question, "by": each.by, "at": each.at, "text": each.text}
        for each in meeting.addenda.all()
    ]
