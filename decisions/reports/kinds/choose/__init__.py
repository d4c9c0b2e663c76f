"""What choosing between options adds to the reports."""

from collections.abc import Collection, Iterator
from typing import Any

from decisions.charts.figure import Chart, Json, quoted
from decisions.charts.result import ranking
from decisions.method import insight, words
from decisions.method.settings import RULES
from decisions.reports.document import Section, Table
from decisions.reports.kinds.choose import conduct, decision, findings, study, tables
from decisions.reports.kinds.choose.replayed import replayed
from decisions.reports.kinds.part import Opposition, Part, Protocol
from decisions.words import _, figure, percent

OPTIONS_SHOWN = 6


class Choosing(Part):
    rules = RULES
    result_columns = "verdict", "leader", "rival", "backing", "consensus"

    def headline(self, result: Json, *, set_off: bool = True) -> str:
        return words.headline(result, quoted if set_off else str)

    def grounds(self, result: Json) -> list[str]:
        facts = self.facts
        grounds, next_step = words.explanation(result, quoted), words.what_next(result, quoted)
        if not facts.decision:
            grounds.append(next_step)
        if facts.insight and result is facts.latest:
            grounds += insight.sentences(facts.insight, result, quoted)[:1]
        return grounds

    def key_figures(self, result: Json) -> Iterator[tuple[str, str]]:
        settings = result["settings"]
        if result["backing"] is not None:
            backing = percent(result["backing"], settings["backing_threshold"])
            yield backing, _("backing for the leader")
        group = figure(result["tested"]["group"], settings["group_threshold"])
        yield group, _("consensus in the group")

    def chart(self, result: Json) -> Chart:
        return ranking(result, OPTIONS_SHOWN)

    def departure(self, result: Json, decided: Json) -> str:
        return decision.departure(result, decided["choice"], self.facts.meeting["options"])

    def caveats(self, result: Json) -> Iterator[str]:
        # Thresholds that once held go on holding, so one round alone would not show this.
        if result["penalties_carried"]:
            yield _(
                "In round %(round)s the thresholds held only because weights were lowered.",
                round=result["round"],
            )

    def method(self) -> str:
        return _(
            "Each expert compares the options. Experts are grouped into clusters by their opinions "
            "and the trust they state. Consensus, from 0 to 1, measures how close opinions are "
            "within and between clusters; while it is too low, those furthest out are advised how "
            "to move. Backing is the share of experts, by head count, who prefer the leader to its "
            "nearest rival, and it leaves out changes made on advice."
        )

    def counted(self, result: Json) -> Collection[str]:
        return list(result["weights"])

    def sections(self) -> list[Section]:
        writers = [
            (_("The result"), findings.result),
            (_("Clusters, trust and weights"), findings.clusters),
            (_("How firm the result is"), findings.firmness),
            (_("Penalties and altruism"), conduct.conduct),
        ]
        return [Section(title, list(write(self.facts))) for title, write in writers]

    def protocol(self, result: Json) -> Protocol:
        return study.protocol(result["settings"], self.facts.seen)

    def opposition(self) -> Opposition | None:
        return decision.opposition(self.facts)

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
        if self.facts.latest and not replayed(self.facts).results:
            yield _(
                "The table of opinions is empty, because this release computes the meeting "
                "differently from the one that ran it."
            )

    def rankings(self) -> bytes:
        return tables.rankings(self.facts)


PART = Choosing
