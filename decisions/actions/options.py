"""Adding, renaming and withdrawing options."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from decisions.actions import jobs, typed
from decisions.actions.change import Change, changing
from decisions.errors import Conflict
from decisions.kinds.options import Option, Options
from decisions.method import limits
from decisions.method.errors import InputError
from decisions.models import Job


def first_options(given: Sequence[tuple[str, str]]) -> Options:
    options = Options([])
    for name, description in given:
        _offer(options, name, description, revision=0)
    if len(options.all) == 1:
        raise InputError("Give at least two options, or none to gather them from the room.")
    return options


def _free_name(options: Options, name: str, owner: Option | None = None) -> str:
    """A former name stays reserved, since an unsent answer on some phone may still use it."""
    name = typed.OPTION(name)
    for option in options.all:
        if option is owner:
            continue
        if option is options.named(name):
            raise InputError("There is already an option called “%(name)s”.", name=option.name)
        if name in option.former_names:
            raise InputError(
                "“%(old)s” was the name of “%(name)s”. Choose another.", old=name, name=option.name
            )
    return name


def _offer(options: Options, name: str, description: str, revision: int) -> Option:
    if len(options.offered) >= limits.ALTERNATIVES:
        raise InputError("A meeting takes at most %(limit)s options.", limit=limits.ALTERNATIVES)
    option = options.named(typed.OPTION(name))
    if option and option.withdrawn:
        option.withdrawn, option.added = False, revision
        return option
    key = f"o{len(options.all)}"
    option = Option(key, _free_name(options, name), typed.DESCRIPTION(description), added=revision)
    options.all.append(option)
    return option


def _offered(options: Options, name: str) -> Option:
    option = options.named(name)
    if option is None and (now := [o.name for o in options.all if name in o.former_names]):
        raise InputError("“%(old)s” has been renamed to “%(name)s”.", old=name, name=now[0])
    if option is None or option.withdrawn:
        raise InputError("There is no option called “%(name)s”.", name=name[:60])
    return option


def offer_option(change: Change, name: str, description: str = "") -> None:
    """A withdrawn option comes back when it is added again."""
    options = change.question.options
    option = _offer(options, name, description, change.revision if change.question.round else 0)
    change.save_question(stored_options=options.as_stored(), options_revision=change.revision)
    change.log("option_added", option=option.name)


def add_option(meeting_id: str, who: User, name: str, description: str = "") -> None:
    with changing(meeting_id, who) as change:
        offer_option(change, name, description)


def rename_option(meeting_id: str, who: User, old: str, new: str, description: str | None) -> None:
    with changing(meeting_id, who) as change:
        options = change.question.options
        option = _offered(options, old)
        old, new = option.name, _free_name(options, new, option)
        if (
            description is not None
            and (text := typed.DESCRIPTION(description)) != option.description
        ):
            option.description = text
            change.log("option_described", option=old, text=text)
        if new != old:
            option.name = new
            option.former_names = [name for name in [*option.former_names, old] if name != new]
            change.log("option_renamed", old=old, new=new)
            # It names the options.
            change.question.results.update(insight=None)
            if change.question.result_id:
                jobs.create_job(change, Job.Kind.INSIGHT, question=change.question.pk)
        change.save_question(stored_options=options.as_stored())


def withdraw_option(meeting_id: str, who: User, name: str) -> None:
    with changing(meeting_id, who) as change:
        options = change.question.options
        option = _offered(options, name)
        if len(options.offered) <= 2:
            raise Conflict("A meeting needs at least two options. Add another first.")
        option.withdrawn = True
        change.save_question(stored_options=options.as_stored(), options_revision=change.revision)
        change.log("option_withdrawn", option=option.name)
