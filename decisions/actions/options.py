"""Adding, renaming and withdrawing options; and, where each stands alone, asking one again."""

from collections.abc import Sequence
from dataclasses import replace

from django.contrib.auth.models import User

from decisions.actions import jobs, pieces, record_size, typed
from decisions.actions.change import Change, changing
from decisions.errors import Conflict
from decisions.kinds import KINDS, Kind
from decisions.kinds.options import Option, Options
from decisions.method import limits
from decisions.method.errors import InputError
from decisions.models import Job, Round
from decisions.state.agenda import ordinal
from decisions.words import later

SECTION = typed.Typed(
    limits.NAME_LENGTH,
    later("A section's heading has %(length)s characters; the limit is %(limit)s."),
    one_line=True,
)


def first_options(given: Sequence[Sequence[str]], kind: Kind = KINDS["choose"]) -> Options:
    """Each is a name and a description, and may have a section too."""
    options = Options([])
    for each in given:
        _offer(kind, options, *each, revision=0)
    if 0 < len(options.all) < kind.fewest_options:
        raise InputError("Give at least two options, or none to gather them from the room.")
    return options


def option_name(kind: Kind, name: str) -> str:
    return replace(typed.OPTION, limit=kind.longest_name)(name)


def _free_name(options: Options, name: str, owner: Option | None = None) -> str:
    """A former name stays reserved, since an unsent answer on some phone may still use it."""
    namesake = options.named(name)
    for option in options.all:
        if option is owner:
            continue
        if option is namesake:
            raise InputError("There is already an option called “%(name)s”.", name=option.name)
        if name in option.former_names:
            raise InputError(
                "“%(old)s” was the name of “%(name)s”. Choose another.", old=name, name=option.name
            )
    return name


def _offer(
    kind: Kind, options: Options, name: str, description: str, section: str = "", *, revision: int
) -> Option:
    if len(options.offered) >= kind.most_options:
        raise InputError("A question takes at most %(limit)s options.", limit=kind.most_options)
    option = options.named(name := option_name(kind, name))
    if option and option.withdrawn:
        option.withdrawn, option.added = False, revision
        return option
    key = f"o{len(options.all)}"
    option = Option(key, _free_name(options, name), typed.DESCRIPTION(description), added=revision)
    options.all.append(option)
    if section:
        _file_under(kind, options, option, section)
    return option


def _file_under(kind: Kind, options: Options, option: Option, section: str) -> None:
    """It goes last in its section."""
    if not kind.itemwise:
        raise InputError("Only a question that rates each item has sections.")
    option.section = SECTION(section)
    others = [each for each in options.all if each is not option]
    fellows = [at + 1 for at, each in enumerate(others) if each.section == option.section]
    others.insert(max(fellows, default=len(others)), option)
    options.all = others


def _open_round(change: Change) -> Round | None:
    """Of an itemwise question."""
    current = change.question.round
    return current if current and current.asks and current.status == Round.Status.OPEN else None


def _save(change: Change, options: Options, ask_now: Option | None = None) -> None:
    change.save_question(stored_options=options.as_stored(), options_revision=change.revision)
    if current := _open_round(change):
        if ask_now:
            current.asks = list(dict.fromkeys([*(current.asks or ()), ask_now.key]))
            current.save(update_fields=["asks"])
        if not change.question.asked().asks:
            raise Conflict(
                "Round %(number)s asks about no other item. Close or void it first.",
                number=ordinal(current),
            )
        pieces.recount(change)


def offer_option(change: Change, name: str, description: str = "", section: str = "") -> None:
    """A withdrawn option comes back when it is added again."""
    question, options, current = change.question, change.question.options, _open_round(change)
    revision = change.revision if question.round else 0
    option = _offer(question.kind, options, name, description, section, revision=revision)
    # It does not break into a vote on chosen items.
    _save(change, options, option if current and current.kind != "chosen" else None)
    if (latest := question.round) and latest.status == Round.Status.OPEN:
        record_size.require_room(change.meeting, latest.asks)
    change.log("option_added", option=option.name)


def add_option(
    meeting_id: str, who: User, name: str, description: str = "", section: str = ""
) -> None:
    with changing(meeting_id, who) as change:
        offer_option(change, name, description, section)


def rename_option(
    meeting_id: str,
    who: User,
    name: str,
    to: str,
    description: str | None = None,
    section: str | None = None,
    *,
    keep_ratings: bool = False,
) -> None:
    with changing(meeting_id, who) as change:
        question, options = change.question, change.question.options
        option, new = options.on_offer(name), option_name(question.kind, to)
        if (
            description is not None
            and (text := typed.DESCRIPTION(description)) != option.description
        ):
            option.description = text
            change.log("option_described", option=option.name, text=text)
        if section is not None and SECTION(section) != option.section:
            _file_under(question.kind, options, option, section)
            change.log("option_moved", option=option.name, section=option.section)
        asked = any(
            option.key in (asks or ()) for asks in question.rounds.values_list("asks", flat=True)
        )
        namesake = options.named(new)
        undone = namesake is not None and namesake.key == option.replaces
        if namesake is not option and (undone or (asked and not keep_ratings)):
            return _reword(change, options, option, new)
        if (old := option.name) != _free_name(options, new, option):
            before = [each.name for each in options.all]
            option.name = new
            record_size.renamed(change, before, [each.name for each in options.all])
            option.former_names = [name for name in [*option.former_names, old] if name != new]
            change.log("option_renamed", old=old, new=new)
            # It names the options.
            question.results.update(insight=None)
            if question.result_id:
                jobs.create_job(change, Job.Kind.INSIGHT, question=question.pk)
        change.save_question(stored_options=options.as_stored())
    return None


def _reword(change: Change, options: Options, old: Option, wording: str) -> None:
    """The new wording is another item, so that no rating of the old one can be taken for it."""
    old.withdrawn = True
    new = _offer(change.question.kind, options, wording, "", revision=change.revision)
    new.description, new.section, new.replaces = old.description, old.section, old.key
    options.all.remove(new)
    options.all.insert(options.all.index(old) + 1, new)
    current = _open_round(change)
    joins = current and (current.kind != "chosen" or old.key in (current.asks or ()))
    _save(change, options, new if joins else None)
    change.log("option_reworded", old=old.name, new=new.name)


def reopen_option(meeting_id: str, who: User, name: str) -> None:
    """Its ratings stand until their experts change them."""
    with changing(meeting_id, who) as change:
        question, options, current = change.question, change.question.options, _open_round(change)
        if not question.kind.itemwise:
            raise Conflict("Only a question that rates each item can reopen one.")
        option = options.on_offer(name)
        asked = question.asked()
        if option.key in (asked.asks if current else question.kind.to_ask(asked)):
            return change.discard()
        option.added = change.revision
        _save(change, options, option)
        change.log("option_reopened", option=option.name)
    return None


def withdraw_option(meeting_id: str, who: User, name: str) -> None:
    with changing(meeting_id, who) as change:
        kind, options = change.question.kind, change.question.options
        option = options.on_offer(name)
        if change.question.spare_options <= 0:
            if kind.itemwise:
                raise Conflict("A question needs an item to rate. Add another first.")
            raise Conflict(
                "The question needs at least %(count)s options. Add another first.",
                count=kind.options_needed(change.question.settings),
            )
        option.withdrawn = True
        _save(change, options)
        change.log("option_withdrawn", option=option.name)
