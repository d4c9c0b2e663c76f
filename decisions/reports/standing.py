"""How a decision stands to the result, and all that should make a reader doubt that result."""

from collections.abc import Iterator
from itertools import dropwhile

from decisions.charts.figure import Json, paragraph
from decisions.privacy import too_few
from decisions.reports.facts import Facts
from decisions.reports.kinds import part_of
from decisions.reports.kinds.part import Departure
from decisions.words import _, ngettext


def withheld(result: Json, seated: bool) -> bool:
    """Whether the reader has a seat, and the result is of so few that it gives answers away."""
    return seated and too_few(result["counts"]["experts"])


def departure(facts: Facts) -> Departure:
    if not facts.seen:
        return Departure(_("The decision was taken before any round had a result."))
    return part_of(facts).departure(facts.seen)


def doubts(facts: Facts, seen: Json) -> Iterator[str]:
    if facts.decision and (short := part_of(facts).without_quorum(seen)):
        yield short
    if doubtful := max((facts.decision or {}).get("doubtful_seats") or 0, len(facts.doubles(seen))):
        yield _("The count is in doubt.")
        yield ngettext(
            "This result counts %(count)s seat that was likely a double, or was later merged "
            "or removed.",
            "This result counts %(count)s seats that were likely doubles, or were later merged "
            "or removed.",
            doubtful,
        )


def afterwards(facts: Facts, seated: bool = False) -> str | None:
    """What came of a round that counts, but had no result yet when the decision was recorded."""
    counting = (held["number"] for held in facts.meeting["rounds"] if held["voided"] is None)
    last: int = max(counting, default=0)
    if not facts.decision or last <= (facts.decision["round"] or 0):
        return None
    closings = (entry["detail"] for entry in facts.logged("round_closed"))
    if (last, "decision") in ((facts.ordinal(c.get("round")), c.get("cause")) for c in closings):
        then = _("Round %(round)s was still open, and the decision closed it.", round=last)
    else:
        then = _(
            "Round %(round)s was still being computed when the decision was recorded.", round=last
        )
    if not facts.latest or facts.latest["round"] != last:
        since = _("It has no result yet.")
    elif withheld(facts.latest, seated):
        since = _("Its result came afterwards, and only the moderators can see it.")
    else:
        headline = part_of(facts).headline(facts.latest)
        since = _("Its result came afterwards: %(headline)s.", headline=headline)
    return paragraph(then, since)


def interventions(facts: Facts) -> Iterator[str]:
    """What moderators changed once the voting had begun."""
    since = list(dropwhile(lambda entry: entry["event"] != "round_opened", facts.record["log"]))

    def details(*events: str) -> list[Json]:
        return [entry["detail"] for entry in since if entry["event"] in events]

    # A round that the decision overtook was voided by nobody.
    rounds = (held for held in facts.meeting["rounds"] if not held.get("overtaken"))
    if voided := sum(held["voided"] is not None for held in rounds):
        yield ngettext(
            "Moderators voided %(count)s round.", "Moderators voided %(count)s rounds.", voided
        )
    if added := len(details("option_added")):
        yield ngettext(
            "Moderators added %(count)s option.", "Moderators added %(count)s options.", added
        )
    if gone := len(details("option_withdrawn")):
        yield ngettext(
            "Moderators withdrew %(count)s option.", "Moderators withdrew %(count)s options.", gone
        )
    waivers = details("penalty_waived")
    if facts.anonymous and waivers:
        yield ngettext(
            "Moderators waived %(count)s penalty.",
            "Moderators waived %(count)s penalties.",
            len(waivers),
        )
    elif spared := len({detail.get("seat") for detail in waivers}):
        yield ngettext(
            "Moderators waived the penalty of %(count)s expert.",
            "Moderators waived the penalty of %(count)s experts.",
            spared,
        )
    if rules := {name for each in details("settings_changed") for name in each.get("changes", ())}:
        yield ngettext(
            "Moderators changed %(count)s rule.", "Moderators changed %(count)s rules.", len(rules)
        )


def confidentiality(facts: Facts) -> str:
    if not facts.anonymous:
        return _("Experts could not see each other's answers. Moderators could, by name.")
    if not facts.withheld:
        return _("The question was anonymous: moderators saw who answered, and not who said what.")
    return _(
        "The question was anonymous: moderators saw who answered, and not who said what. Each "
        "expert's own answers are left out here and in the record, since attendance, groups or a "
        "figure from only one or two could tell whose they are."
    )
