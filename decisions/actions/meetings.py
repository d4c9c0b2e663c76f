"""Creating a meeting, and what a moderator changes about it as a whole."""

from collections.abc import Mapping, Sequence
from zoneinfo import ZoneInfo

from django.contrib.auth.models import User

from decisions import tokens
from decisions.actions import questions, seats, translations, typed
from decisions.actions.accounts import find_moderator
from decisions.actions.change import Change, changing, writing
from decisions.actions.groups import as_list
from decisions.errors import Conflict, Forbidden
from decisions.method.errors import InputError
from decisions.models import Meeting, Question, Round
from decisions.state.agenda import ordinal
from decisions.words import shown


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise InputError(
            "%(name)s is not a time zone, such as Europe/London.", name=shown(name)
        ) from None


def create_meeting(
    owner: User,
    *agenda: Question,
    briefing: str = "",
    groups: Sequence[str] = (),
    drill: bool = False,
    time_zone: str = "UTC",
    address: str = "",
    roster_of: Meeting | None = None,
    template: Meeting | None = None,
) -> Meeting:
    """The `agenda` is from `questions.draft`. The seats of `roster_of` are invited afresh.

    Texts that the `template` has too keep its translations.
    """
    meeting = Meeting(
        briefing=typed.BRIEFING(briefing),
        groups=as_list(groups),
        drill=drill,
        time_zone=_zone(time_zone),
        owner=owner,
        chair=owner,
        address=address,
    )
    with writing():
        meeting.code = seats.unused_code()
        meeting.save(force_insert=True)
        meeting.moderators.add(owner)
        change = Change(meeting, owner)
        for question in agenda:
            questions.add(change, question)
        if roster_of:
            seats.copy_roster(change, roster_of)
        if template:
            translations.copy(change, template)
    return meeting


def edit_meeting(
    meeting_id: str, who: User, title: str | None, briefing: str | None, drill: bool | None
) -> None:
    with changing(meeting_id, who) as change:
        meeting = change.meeting
        given = {
            "title": meeting.title if title is None else typed.TITLE(title),
            "briefing": meeting.briefing if briefing is None else typed.BRIEFING(briefing),
        }
        if edited := {name: text for name, text in given.items() if text != getattr(meeting, name)}:
            change.save(briefing=given["briefing"])
            change.save_question(title=given["title"])
            change.log("meeting_edited", **edited)
        if drill not in (None, meeting.drill):
            change.tell_room(drill=drill)
            change.log("drill_marked" if drill else "drill_unmarked")


def post_update(meeting_id: str, who: User, text: str, by_language: Mapping[str, str]) -> None:
    text = typed.UPDATE(text)
    with changing(meeting_id, who) as change:
        change.meeting.updates.create(revision=change.revision, text=text)
        change.log("update_posted", text=text)
        for language, translation in by_language.items():
            translations.give(change, language, {text: translation})
        change.tell_room()


def set_archived(meeting_id: str, who: User, *, archived: bool) -> None:
    with changing(meeting_id, who, over=True) as change:
        if archived and (held := change.meeting.rounds.exclude(status=Round.Status.CLOSED).last()):
            if held.question_id != change.question.pk:
                raise Conflict(
                    "The last round of “%(title)s” is still being computed.",
                    title=held.question.title,
                )
            raise Conflict(
                "Round %(number)s is not closed yet. Close or void it first.", number=ordinal(held)
            )
        if change.meeting.archived == archived:
            return change.discard()
        change.tell_room(archived=archived)
        change.log("archived" if archived else "unarchived")
    return None


def _moderator(name: str) -> User:
    moderator = find_moderator(name)
    if moderator is None:
        raise InputError(
            "There is no moderator called %(name)s. Invite them first.", name=shown(name)
        )
    return moderator


def add_deputy(meeting_id: str, who: User, name: str) -> None:
    with changing(meeting_id, who, over=True) as change:
        deputy = _moderator(name)
        if not change.meeting.moderators.contains(deputy):
            change.meeting.moderators.add(deputy)
            change.log("deputy_added", name=deputy.username)


def remove_deputy(meeting_id: str, who: User, name: str) -> None:
    with changing(meeting_id, who, over=True) as change:
        meeting, deputy = change.meeting, _moderator(name)
        if deputy.pk == meeting.owner_id:
            raise Forbidden("The moderator who created the meeting cannot be removed from it.")
        if deputy.pk == meeting.chair_id:
            raise Conflict(
                "%(name)s has the chair. Hand it to someone else first.", name=deputy.username
            )
        if meeting.moderators.contains(deputy):
            meeting.moderators.remove(deputy)
            change.log("deputy_removed", name=deputy.username)


def hand_over_chair(meeting_id: str, who: User, name: str) -> None:
    """Any of its moderators may, since the chair may be the one who has dropped out."""
    with changing(meeting_id, who) as change:
        chair = _moderator(name)
        if not change.meeting.moderators.contains(chair):
            raise InputError("%(name)s is not a deputy of this meeting.", name=chair.username)
        change.save(chair=chair)
        change.log("chair_handed_over", name=chair.username)


def new_screen_token(meeting_id: str, who: User) -> str:
    """For a projector's computer, which should not hold a moderator's rights. Replaces the last."""
    token = tokens.new_token()
    with changing(meeting_id, who, over=True) as change:
        change.save(screen_digest=tokens.digest(token))
        change.log("screen_link_made")
    return token
