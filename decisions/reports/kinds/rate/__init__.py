"""What rating each item adds to the reports."""

from collections.abc import Collection, Iterator
from typing import Any

from decisions.charts.figure import Chart, Json, first_of, paragraph
from decisions.charts.ratings import distributions
from decisions.kinds.rate.view import given_away, headline
from decisions.method.rating import words
from decisions.method.rating.settings import RULES, RatingSettings
from decisions.method.rating.verdicts import VERDICTS
from decisions.reports.document import Section, Table
from decisions.reports.kinds.part import Part, Protocol
from decisions.reports.kinds.rate import findings, tables
from decisions.reports.kinds.rate.items import Items
from decisions.words import _, exact_percent, ngettext, number

ITEMS_SHOWN = 6


class Rating(Part):
    rules = RULES
    result_columns = "verdict", *VERDICTS

    def headline(self, result: Json, *, set_off: bool = True) -> str:
        return headline(result["items"].values(), result["counts"]["experts"])

    def grounds(self, result: Json) -> list[str]:
        short = sum(not item["quorate"] and item["asked"] for item in result["items"].values())
        answered = result["counts"]["answered"]
        _turnout, *quorum, ahead = words.explanation(
            answered, result["seats"], short, result["decide"]
        )
        rule = words.rule(RatingSettings(**result["settings"]))[0]
        return [rule, *quorum, *([] if self.facts.decision else [ahead])]

    def key_figures(self, result: Json) -> Iterator[tuple[str, str]]:
        experts, items = result["counts"]["experts"], result["items"].values()
        accepted = sum(i["verdict"] == "accepted" and not given_away(i, experts) for i in items)
        share = _("%(some)s of %(all)s", some=number(accepted), all=number(len(items)))
        yield share, ngettext("item accepted", "items accepted", len(items))

    def chart(self, result: Json) -> Chart:
        experts = result["counts"]["experts"]
        shown = [n for n in result["alternatives"] if not given_away(result["items"][n], experts)]
        items = list(self.facts.part(Items).by_need(result, shown).items())
        reading = paragraph(_("Unsettled items come first."), first_of(len(items), ITEMS_SHOWN))
        return distributions(_("Ratings"), reading, dict(items[:ITEMS_SHOWN]), result["settings"])

    def departure(self, result: Json, decided: Json) -> str:
        choice, items = decided["choice"], result["items"]
        if isinstance(choice, str) and choice not in self.facts.part(Items).options:
            return _("The decision is in the moderator's own words, and names no item.")
        chosen = {choice} if isinstance(choice, str) else set(choice)
        accepted = {name for name, item in items.items() if item["verdict"] == "accepted"}
        if chosen == accepted:
            return _("The decision adopts exactly the items that were accepted.")
        added, left = len(chosen - accepted), len(accepted - chosen)
        adopts = ngettext(
            "The decision adopts %(count)s item that was not accepted.",
            "The decision adopts %(count)s items that were not accepted.",
            added,
        )
        omits = ngettext(
            "The decision leaves out %(count)s item that was accepted.",
            "The decision leaves out %(count)s items that were accepted.",
            left,
        )
        return paragraph(adopts if added else None, omits if left else None)

    def method(self) -> str:
        return paragraph(
            _(
                "Each expert rates each item, or says that they cannot judge it. Every item stands "
                "or falls alone, on a count of heads."
            ),
            *words.rule(RatingSettings(**self.facts.starting_rules)),
            _("Later rounds ask only about the unsettled items, and any that a moderator reopens."),
        )

    def counted(self, result: Json) -> Collection[str]:
        return [seat for camp in result["clusters"] for seat in camp]

    def sections(self) -> list[Section]:
        writers = [
            (_("The result"), findings.outcome),
            (_("The flow of items"), findings.flow),
            (_("Ratings by round"), findings.by_round),
            (_("Ratings by group"), findings.by_group),
            (_("Response and stability"), findings.response),
            (_("Camps"), findings.camps),
        ]
        return [Section(title, list(write(self.facts))) for title, write in writers]

    def protocol(self, result: Json) -> Protocol:
        settings, seen = RatingSettings(**result["settings"]), self.facts.seen
        stops = {
            "agreed": _("Every item was settled."),
            "deadlock": _("Every unsettled item was stable between two rounds."),
            "max_rounds": ngettext(
                "The limit of %(count)s round was reached.",
                "The limit of %(count)s rounds was reached.",
                settings.max_rounds,
            ),
            None: _("No stopping rule had been met."),
        }
        base = _("Those who could not judge an item were left out of its figures.")
        if settings.cannot_judge == "counted" and settings.rule == "share":
            base = _("Shares are of all who answered an item, with those who could not judge it.")
        feedback = _(
            "Between rounds: each expert's own rating, each item's distribution, and comments from "
            "each end of the scale, without names."
        )
        grouped = any(each["settings"]["show_groups"] for each in self.facts.rounds)
        return Protocol(
            method=_(
                "A Delphi: rounds of rating each item from %(low)s to %(high)s.",
                low=settings.scale[0],
                high=settings.scale[1],
            ),
            agreement=paragraph(
                *words.rule(settings),
                base,
                _(
                    "An item needed ratings from %(quorum)s of the seats.",
                    quorum=exact_percent(settings.quorum),
                ),
            ),
            weighting=_("None. Heads were counted."),
            stopping=stops[seen["decide"] if seen else None],
            feedback=paragraph(feedback, _("Distributions were also shown by group.") * grouped),
        )

    def result_cells(self, result: Json) -> list[Any]:
        return [result["verdict"], *(result["verdicts"][verdict] for verdict in VERDICTS)]

    def result_tables(self) -> list[Table]:
        return tables.results(self.facts)

    def opinion_tables(self) -> list[Table]:
        return tables.opinions(self.facts)


PART = Rating
