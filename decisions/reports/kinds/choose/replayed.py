"""What choosing's sections need beyond the record's own figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from decisions.charts import Chart, charts_for
from decisions.kinds.choose import anonymous
from decisions.kinds.choose.recorded import panel_of
from decisions.kinds.figures import TOLERANCE
from decisions.method.lazy import spooled
from decisions.method.opinions import as_matrix
from decisions.method.panel import Panel
from decisions.method.result import RoundResult
from decisions.method.rounds import each_round
from decisions.reports.facts import Facts


@dataclass
class Replayed:
    facts: Facts

    @cached_property
    def charts(self) -> dict[str, Chart]:
        facts = self.facts
        if facts.withheld:
            return anonymous.charts(facts.analysis)
        return charts_for(facts.analysis, facts.name_of) if facts.latest else {}

    @cached_property
    def panel(self) -> Panel:
        return (
            panel_of(self.facts.record["panel"], self.facts.record["analysis"])
            if self.facts.latest
            else Panel("", ())
        )

    @cached_property
    def results(self) -> Sequence[RoundResult]:
        """The rounds played again, for the one thing that an analysis lacks: each opinion.

        Every figure that the meeting saw is read from the analysis instead. The list is empty
        where this release computes other results, which no export may mix with the meeting's.
        """
        if self.facts.withheld or not self.facts.latest:
            return []
        results = spooled(each_round(self.panel))
        faithful = all(
            np.allclose(as_matrix(result.consensus.collective), each["collective"], 0, TOLERANCE)
            for result, each in zip(results, self.facts.rounds, strict=True)
        )
        return results if faithful else []


def replayed(facts: Facts) -> Replayed:
    return facts.part(Replayed)
