"""Giving a moderator's own texts in further languages.

A translation belongs to the very words of its original, so a reworded text has none.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from django.contrib.auth.models import User

from decisions import texts
from decisions.actions import groups, options, typed
from decisions.actions.change import Change, changing
from decisions.actions.distinct import require_distinct, require_distinct_in
from decisions.errors import Conflict
from decisions.formats.languages import not_on_offer
from decisions.method.errors import place
from decisions.models import Meeting, Translation
from decisions.state.wording import Text, by_language, groups_of, in_force, texts_of
from decisions.words import later, shown
from decisions.words.catalogue import languages
from decisions.words.wording import Wording

_RULES = {
    "briefing": typed.BRIEFING,
    "group": groups.NAME,
    "title": typed.TITLE,
    "section": options.SECTION,
    "description": typed.DESCRIPTION,
    "choice": typed.DECISION,
    "reason": typed.WHY_DECIDED,
    "what": typed.ACTION,
    "owner": typed.ACTION_OWNER,
    "time": typed.ACTION_TIME,
    "review": typed.REVIEW,
    "update": typed.UPDATE,
}
_LONG_LABEL = later("A label has %(length)s characters; the limit is %(limit)s.")


def _rule(original: Text) -> typed.Typed:
    if original.sort in _RULES:
        return _RULES[original.sort]
    assert original.question
    kind = original.question.kind
    if original.sort == "label":
        return typed.Typed(kind.longest_label, _LONG_LABEL, one_line=True)
    return replace(typed.OPTION, limit=kind.longest_name)


def _checked(meeting: Meeting, given: Wording) -> dict[str, str]:
    """Each is held to the limits of every place where its original stands."""
    rules = defaultdict(list)
    for each in texts_of(meeting):
        rules[each.text].append(_rule(each))
    checked = {}
    for original, text in given.items():
        if original not in rules:
            raise Conflict(
                "The meeting has no text %(text)s. It may have been reworded.", text=shown(original)
            )
        with place(shown(original)):
            for rule in rules[original]:
                text = texts.printable(text) and rule(text)
        checked[original] = text
    return checked


def _require_all_distinct(meeting: Meeting) -> None:
    given = by_language(meeting)
    require_distinct(given, groups_of(meeting))
    for question in meeting.agenda():
        require_distinct_in(given, question)


def give(change: Change, language: str, given: Wording) -> bool:
    """An empty text takes its translation away. Gives whether anything changed."""
    if language not in languages():
        raise not_on_offer(language)
    meeting = change.meeting
    before, checked = by_language(meeting).get(language, {}), _checked(meeting, given)
    if not (new := {old: text for old, text in checked.items() if text != before.get(old, "")}):
        return False
    meeting.translations.filter(language=language, original__among=list(new)).delete()
    _store(meeting, language, new)
    _require_all_distinct(meeting)
    # The log leaves the console, where a small group must not be told apart.
    public = {each.text for each in texts_of(meeting) if each.sort != "group"} | {*meeting.groups}
    logged = {old: text for old, text in new.items() if old in public}
    change.log("texts_translated", language=language, count=len(new), translations=logged)
    change.tell_room()
    return True


def _store(meeting: Meeting, language: str, wording: Wording) -> None:
    Translation.objects.bulk_create(
        Translation(meeting=meeting, language=language, original=original, text=text)
        for original, text in wording.items()
        if text
    )


def translate(meeting_id: str, who: User, language: str, given: Wording) -> None:
    """Also after the last decision, whose text has only then been written."""
    with changing(meeting_id, who, over=True) as change:
        change.require_writable()
        if not give(change, language, given):
            change.discard()


def copy(change: Change, template: Meeting) -> None:
    """Those of the texts that the new meeting has too."""
    own = {each.text for each in texts_of(change.meeting)}
    for language, wording in in_force(template, own).items():
        if language in languages():
            give(change, language, wording)


def unpack(meeting: Meeting, recorded: Mapping[str, Wording]) -> None:
    """From an imported record, whose log has them already."""
    for language, wording in recorded.items():
        tidied = {texts.printable(old): texts.printable(text) for old, text in wording.items()}
        _store(meeting, texts.printable(language), tidied)
    if recorded:
        _require_all_distinct(meeting)
