"""The report's section on how advice was met, and whether the penalties mattered."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from decisions.charts.figure import Json, named, paragraph
from decisions.method.opinions import TOLERANCE
from decisions.method.result import RoundResult
from decisions.method.rounds import play_round
from decisions.reports.document import Block, Heading, Points, Table, Text, left_out
from decisions.reports.facts import Facts
from decisions.reports.kinds.choose.decision import in_the_lead
from decisions.reports.kinds.choose.findings import MOST_ROWS
from decisions.reports.kinds.choose.replayed import replayed
from decisions.reports.terms import verdict_name
from decisions.words import _, later, later_plural, listed, ngettext, percent

# For each flag: what an expert did, and the same at the head of a row.
CONDUCT = {
    "refusal": (later("stayed short of the advice"), later("Stayed short of the advice")),
    "drift": (later("moved away from the group"), later("Moved away from the group")),
    "sinking": (later("marked the leader down"), later("Marked the leader down")),
}


def conduct(facts: Facts) -> Iterator[Block]:
    if not facts.latest:
        return
    if facts.withheld:
        yield from _in_numbers(facts)
        return
    if not any(each["conduct"] for each in facts.rounds):
        yield Text(_("No answer was judged against advice, so there were no penalties."))
        return
    yield Text(
        _(
            "An expert who was advised to move, and stayed short of the advice, moved away or "
            "marked the leader down, can lose weight in the ranking and in consensus. Colleagues "
            "who trust them can cover for them by going further than asked, which is called "
            "altruism. Backing counts every head the same, whatever the penalty."
        )
    )
    yield Heading(_("Did they matter?"))
    yield Points([*_penalties_mattered(facts), *_altruism_mattered(facts)])
    rows = [
        [
            each["round"],
            len(each["conduct"]),
            len(each["flags"]),
            sum(judged["altruism"] > 0 for judged in each["conduct"].values()),
            each["counts"]["penalised"],
        ]
        for each in facts.rounds
        if each["conduct"]
    ]
    columns = [_("Round"), _("Judged"), _("Flagged"), _("Covered"), _("Lost weight")]
    yield Table(_("By round"), columns, rows)
    yield from _cases(facts, facts.latest["standing"])
    if waivers := facts.logged("penalty_waived"):
        yield Heading(_("Waivers"))
        yield Points([facts.minutes.sentence(entry) for entry in waivers[:MOST_ROWS]])
        yield from left_out(
            later_plural(
                "The workbook's sheet “%(sheet)s” has %(count)s more waiver.",
                "The workbook's sheet “%(sheet)s” has %(count)s more waivers.",
                len(waivers) - MOST_ROWS,
                sheet="Log",
            )
        )
        yield Text(_("A waiver takes effect in the next round that is computed."), "aside")


def _in_numbers(facts: Facts) -> Iterator[Block]:
    """For an anonymous question whose record has nothing about any one expert."""
    waivers = map(facts.minutes.sentence, facts.logged("penalty_waived")[:MOST_ROWS])
    yield Points([*_penalties_mattered(facts), *waivers])
    rows = [
        [each["round"], each["counts"]["flagged"], each["counts"]["penalised"]]
        for each in facts.rounds
        if each["counts"]["flagged"]
    ]
    if rows:
        yield Table(_("By round"), [_("Round"), _("Flagged"), _("Lost weight")], rows)


def _cases(facts: Facts, standing: Json) -> Iterator[Block]:
    cases = [(each, seat) for each in facts.rounds for seat in facts.in_seat_order(each["flags"])]
    if len(cases) > MOST_ROWS:
        kinds = Counter(flag for each, seat in cases for flag in each["flags"][seat])
        rows = [[str(heading), kinds[flag]] for flag, (_did, heading) in CONDUCT.items()]
        yield Table(_("What was flagged"), [_("What happened"), _("Cases")], rows)
        elsewhere = ngettext(
            "The workbook's sheet “%(sheet)s” has the %(count)s case.",
            "The workbook's sheet “%(sheet)s” has all %(count)s cases.",
            len(cases),
            sheet="Standing",
        )
        yield Text(elsewhere, "aside")
    elif cases:
        rows = [
            [
                facts.name_of(seat),
                each["round"],
                listed(CONDUCT[flag][0] for flag in each["flags"][seat]),
                percent(each["conduct"][seat]["altruism"]),
                percent(each["conduct"][seat]["factor"]),
                percent(standing[seat]) if seat in standing else None,
            ]
            for each, seat in cases
        ]
        columns = [
            _("Expert"),
            _("Round"),
            _("What happened"),
            _("Covered"),
            _("Factor"),
            _("Standing"),
        ]
        yield Table(_("Each case"), columns, rows)
        yield Text(
            _("The factor is the share of weight kept. Standing is as it was at the end."), "aside"
        )


def _penalties_mattered(facts: Facts) -> Iterator[str]:
    if not any(each["counts"]["penalised"] for each in facts.rounds):
        yield _("Nobody lost any weight.")
        return
    found = []
    for each in facts.rounds:
        if each["penalties_carried"]:
            found.append(
                _(
                    "In round %(round)s the thresholds held only because of its penalties.",
                    round=each["round"],
                )
            )
        if each["penalties_changed_leader"]:
            found.append(
                _("In round %(round)s its penalties changed the leader.", round=each["round"])
            )
    yield from found or [
        _("No round's penalties carried it over the thresholds or changed its leader.")
    ]
    if not facts.insight:
        return
    spared = facts.insight["other_rankings"]["no_penalties"]
    if spared["leader_changes"]:
        yield _(
            "With every penalty undone, first place in the final ranking would be taken by "
            "%(first)s.",
            first=named(in_the_lead(spared["ranking"], facts.rounds[-1]["settings"]["winners"])),
        )
    else:
        yield _("With every penalty undone, first place in the final ranking would be the same.")


def _altruism_mattered(facts: Facts) -> Iterator[str]:
    """Each round in which someone was covered is judged again, from the same past, without it."""
    covered = [at for at, each in enumerate(facts.rounds) if at and each["cover"]]
    if not covered:
        yield _("Nobody was covered by a colleague, so altruism made no difference.")
    elif not replayed(facts).results:
        yield _(
            "What altruism changed cannot be worked out, because this release computes the "
            "meeting differently from the one that ran it."
        )
        return
    for at in covered:
        given, kind = replayed(facts).panel.rounds[at], replayed(facts).results[at]
        harsh = play_round(
            replayed(facts).results[at - 1],
            replace(given, settings=replace(given.settings, altruism=False)),
        )
        number = facts.rounds[at]["round"]
        eased = _("In round %(round)s altruism eased the penalty of nobody.", round=number)
        if spared := int((kind.conduct.factor > harsh.conduct.factor + TOLERANCE).sum()):
            eased = ngettext(
                "In round %(round)s altruism eased the penalty of %(count)s expert.",
                "In round %(round)s altruism eased the penalty of %(count)s experts.",
                spared,
                round=number,
            )
        yield paragraph(eased, _without_altruism(kind, harsh))


def _without_altruism(kind: RoundResult, harsh: RoundResult) -> str:
    verdict = verdict_name(harsh.outcome.verdict)
    with_it, without = (in_the_lead(r.outcome.ranking, r.settings.winners) for r in (kind, harsh))
    first = named([harsh.alternatives[i] for i in without])
    same_first = set(with_it) == set(without)
    if harsh.outcome.verdict == kind.outcome.verdict:
        if same_first:
            return _("Without it, the verdict and the leader would be the same.")
        return _("Without it, %(first)s would have been first.", first=first)
    if same_first:
        return _("Without it, the verdict would have been “%(verdict)s”.", verdict=verdict)
    return _(
        "Without it, the verdict would have been “%(verdict)s” and %(first)s would have been "
        "first.",
        verdict=verdict,
        first=first,
    )
