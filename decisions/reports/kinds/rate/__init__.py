"""What rating each item adds to the reports."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from decisions.charts.figure import Json, paragraph
from decisions.kinds.rate.view import headline
from decisions.method.rating import words
from decisions.method.rating.settings import RULES, RatingSettings
from decisions.method.rating.verdicts import VERDICTS
from decisions.method.setting_rows import Rule
from decisions.privacy.reader import Said
from decisions.reports.document import Section, Table
from decisions.reports.facts import GivenAnswer
from decisions.reports.kinds.part import Departure, Part, Protocol, stopping
from decisions.reports.kinds.rate import decision, findings, tables
from decisions.words import _, exact_percent


class Rating(Part):
    result_columns = "verdict", *VERDICTS
    wide_tables = "Ratings", "Final ratings", "Sorted ratings"

    def headline(self, result: Json, *, set_off: bool = True) -> str:
        return headline(result["items"].values(), result["counts"]["experts"])

    def differing(self, result: Json, seated: bool) -> Iterator[str]:
        if result["settings"]["show_groups"] or not seated:
            yield from decision.differing(self.facts, result)

    def particulars(self, result: Json) -> Iterator[tuple[str, str]]:
        return decision.by_verdict(result)

    def departure(self, result: Json) -> Departure:
        return decision.departure(self.facts, result)

    def without_quorum(self, result: Json) -> str | None:
        return decision.without_quorum(result)

    def rules(self) -> Mapping[str, Rule]:
        return RULES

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
        settings = RatingSettings(**result["settings"])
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
            stopping=stopping(
                self.facts.seen,
                settings.max_rounds,
                agreed=_("Every item was settled."),
                deadlock=_("Every unsettled item was stable between two rounds."),
            ),
            feedback=paragraph(feedback, _("Distributions were also shown by group.") * grouped),
        )

    def placer(self) -> Callable[[GivenAnswer, Said], Said]:
        settings = {each["round"]: each["settings"] for each in self.facts.rounds}
        standing: dict[str, Json] = {}
        ratings = {}
        for given in self.facts.answers():
            if given.counted:
                standing[given.seat] = standing.get(given.seat, {}) | given.answer.get(
                    "ratings", {}
                )
                ratings[given.round, given.seat] = standing[given.seat]

        def place(given: GivenAnswer, said: Said) -> Said:
            if said.stance is not None:
                return said
            rating, ends = (
                ratings[given.round, given.seat].get(said.option or ""),
                settings[given.round],
            )
            if rating is None or ends["low"] < rating < ends["high"]:
                return said
            return said._replace(stance="for" if rating >= ends["high"] else "against")

        return place

    def put_forward(self, result: Json) -> Collection[str]:
        return [name for name, item in result["items"].items() if item["verdict"] == "accepted"]

    def result_cells(self, result: Json) -> list[Any]:
        return [result["verdict"], *(result["verdicts"][verdict] for verdict in VERDICTS)]

    def table_notes(self) -> Iterator[str]:
        if self.facts.withheld:
            yield _(
                "“Sorted ratings” has the ratings that stood after each round. Each column is "
                "sorted by itself, so a row is no one expert. An item that fewer than three rated "
                "is blank."
            )

    def result_tables(self) -> list[Table]:
        return tables.results(self.facts)

    def opinion_tables(self) -> list[Table]:
        return [*tables.opinions(self.facts), *tables.set_aside(self.facts)]


PART = Rating
