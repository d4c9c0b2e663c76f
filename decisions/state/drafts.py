"""A meeting's questions as a moderator would type them: to edit, or to hold again."""

from decisions.contracts.meetings import ListedAddendum, ListedQuestion, QuestionDraft
from decisions.models import Meeting, Question
from decisions.state.roster import seat_names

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
    }


def template(meeting: Meeting) -> list[QuestionDraft]:
    """With only the rules that its moderator chose, so that it takes today's method version."""

    def afresh(question: Question) -> QuestionDraft:
        settings = question.settings
        fixed = {name: settings[name] for name in question.kind.fixed_settings}
        usual = question.kind.rules(None, fixed | {"method_version": settings["method_version"]})
        chosen = {name: value for name, value in settings.items() if value != usual.get(name)}
        return draft_of(question) | {"settings": fixed | chosen}

    return list(map(afresh, meeting.agenda()))


def questions_of(meeting: Meeting) -> list[ListedQuestion]:
    names = seat_names(meeting.pk)
    return [
        {
            "number": question.number,
            "draft": draft_of(question),
            "dissent": [
                {"seat": said.seat_id, "name": names[said.seat_id], "text": said.text}
                for said in question.dissent.order_by("pk")[:DISSENT_SHOWN]
            ],
        }
        for question in meeting.agenda()
    ]


def addenda(meeting: Meeting) -> list[ListedAddendum]:
    return [
        {"question": each.question, "by": each.by, "at": each.at, "text": each.text}
        for each in meeting.addenda.all()
    ]
