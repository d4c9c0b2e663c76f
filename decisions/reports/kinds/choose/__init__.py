"""What choosing between options adds to the reports."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from decisions.charts.figure import Json, paragraph, quoted
from decisions.method import words
from decisions.method.opinions import first_choices
from decisions.method.setting_rows import Rule
from decisions.method.settings import RULES
from decisions.privacy.reader import Said
from decisions.reports.document import Section, Table, as_sentence
from decisions.reports.facts import GivenAnswer
from decisions.reports.kinds.choose import (
    conduct,
    criteria,
    decision,
    findings,
    groups,
    study,
    tables,
)
from decisions.reports.kinds.choose.replayed import replayed
from decisions.reports.kinds.part import Departure, Part, Protocol
from decisions.words import _, ngettext


class Choosing(Part):
    result_columns = "verdict", "leader", "rival", "backing", "consensus"
    wide_tables = ("Opinions",)

    def headline(self, result: Json, *, set_off: bool = True) -> str:
        return words.headline(result, quoted if set_off else str)

    def particulars(self, result: Json) -> Iterator[tuple[str, str]]:
        if result["backing"] is None:
            yield _("The tie"), as_sentence(words.head_count(result["duels"][0], quoted))
        if behind := result["counts"]["yet_to_judge"]:
            undecided = ngettext(
                "%(count)s expert had not judged an added option, and counts as undecided on it.",
                "%(count)s experts had not judged an added option, and count as undecided on it.",
                behind,
            )
            yield _("Not judged"), undecided

    def differing(self, result: Json, seated: bool) -> list[str]:
        return words.differing(groups.shown(self.facts, result), quoted)

    def departure(self, result: Json) -> Departure:
        return decision.departure(result, self.facts.chosen, self.facts.meeting["options"])

    def without_quorum(self, result: Json) -> str | None:
        return None if result["quorate"] else _("The decision rests on no quorum.")

    def caveats(self, result: Json) -> Iterator[str]:
        settings = result["settings"]
        thresholds_decide = (
            settings["verdict_from"] == "scores" or not settings["backing_threshold"]
        )
        # Thresholds that once held go on holding, so one round alone would not show this.
        if result["penalties_carried"] and thresholds_decide:
            yield _(
                "In round %(round)s the thresholds held only because weights were lowered.",
                round=result["round"],
            )
        if result["penalties_changed_leader"]:
            yield _(
                "In round %(round)s the lead changed because weights were lowered.",
                round=result["round"],
            )

    def rules(self) -> Mapping[str, Rule]:
        in_force = self.facts.starting_rules, *(each["settings"] for each in self.facts.rounds)
        return RULES | study.OF_CRITERIA if any("criteria" in own for own in in_force) else RULES

    def method(self) -> str:
        latest = self.facts.latest
        settings = latest["settings"] if latest else self.facts.starting_rules
        return paragraph(*study.method(settings), self._without_trust())

    def counted(self, result: Json) -> Collection[str]:
        return list(result["weights"])

    def sections(self) -> list[Section]:
        writers = [
            (_("The result"), findings.result),
            (_("Criteria"), criteria.criteria),
            (_("Results by group"), groups.by_group),
            (_("Clusters, trust and weights"), findings.clusters),
            (_("How firm the result is"), findings.firmness),
            (_("Penalties and altruism"), conduct.conduct),
        ]
        return [Section(title, list(write(self.facts))) for title, write in writers]

    def protocol(self, result: Json) -> Protocol:
        protocol = study.protocol(result["settings"], self.facts.seen)
        return replace(protocol, weighting=paragraph(protocol.weighting, self._without_trust()))

    def _without_trust(self) -> str | None:
        unused = _("Since this question was anonymous, no stated trust was used.")
        return unused if self.facts.anonymous else None

    def placer(self) -> Callable[[GivenAnswer, Said], Said]:
        firsts = {
            (self.facts.ordinal(result.number), seat): result.alternatives[first]
            for result in replayed(self.facts).results
            for seat, first in zip(result.experts, first_choices(result.opinions), strict=True)
            if first >= 0
        }

        def place(given: GivenAnswer, said: Said) -> Said:
            first = firsts.get((given.round, given.seat))
            return Said(said.text, first, "for") if first and said.stance is None else said

        return place

    def put_forward(self, result: Json) -> Collection[str]:
        return decision.put_forward(result)

    def result_cells(self, result: Json) -> list[Any]:
        figures = result | {"consensus": result["tested"]["group"]}
        return [figures[column] for column in self.result_columns]

    def result_tables(self) -> list[Table]:
        return tables.results(self.facts)

    def expert_tables(self) -> list[Table]:
        return [tables.standing(self.facts)]

    def opinion_tables(self) -> list[Table]:
        return [tables.opinions(self.facts)]

    def table_notes(self) -> Iterator[str]:
        if self.facts.latest and not self.facts.withheld and not replayed(self.facts).results:
            yield _(
                "The table of opinions is empty, because this release computes the meeting "
                "differently from the one that ran it."
            )

    def rankings(self) -> bytes | None:
        return tables.rankings(self.facts) if self.facts.latest else None


PART = Choosing
