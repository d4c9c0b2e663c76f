"""What is left of a choosing result where nobody may be singled out."""

from typing import Any

from decisions.charts import Chart, people, result
from decisions.contracts.choose.analysis import RoundSummary
from decisions.contracts.choose.view import ChooseAsking, ChooseConsole, Position, SomeExperts
from decisions.kinds.choose.view import ChooseView
from decisions.kinds.parts import Json, NameOf
from decisions.privacy import too_few
from decisions.words import _

_BY_EXPERT = "weights starting_weights consistency advice conduct flags"
_OF_EXPERTS = "answered left_out bridges broken_links cover notes"


class AnonymousView(ChooseView):
    def console(self, name_of: NameOf) -> ChooseConsole:
        whole = super().console(lambda seat: _("an expert"))
        if self.latest is None:
            return whole
        room = self.result()
        criteria: Any = whole["criteria"]
        return {
            **whole,
            "advised": SomeExperts(count=whole["advised"]["count"], names=[]),
            "to_advise": SomeExperts(count=whole["to_advise"]["count"], names=[]),
            "groups": room["groups"],
            "differing": room["differing"],
            "criteria": criteria and _criteria(criteria),
        }

    def round(self, *, with_result: bool) -> ChooseAsking:
        """With no trust, nobody can cover for a colleague."""
        asking = super().round(with_result=with_result)
        return asking | {"judging": asking["judging"] | {"altruism": False}}

    def _task(self, own: Position) -> str:
        """Everyone is asked, or it would show who had been advised."""
        task = super()._task(own)
        return "review" if task == "no-advice" else task


def _criteria(table: Json) -> Any:
    few = {
        row["name"]: {option: None for option, n in row["rated"].items() if n and too_few(n)}
        for row in table["rows"]
    }
    return table | {
        "rows": [row | {"medians": row["medians"] | few[row["name"]]} for row in table["rows"]],
        "means": {name: means | few[name] for name, means in table["means"].items()},
        "totals": table["totals"] | {option: None for each in few.values() for option in each},
    }


def without_few(analysis: Json) -> Json:
    rounds = [
        each | {"criteria": each["criteria"] and _criteria(each["criteria"])}
        for each in analysis["rounds"]
    ]
    return analysis | {"rounds": rounds}


def without_experts(analysis: Json) -> Json:
    """Only what a round's summary declares is kept, so a new field is left out until it is."""

    def kept_of(each: Json) -> Json:
        return {
            **{name: each[name] for name in RoundSummary.__annotations__},
            **{name: {} for name in _BY_EXPERT.split()},
            **{name: [] for name in _OF_EXPERTS.split()},
            # Sentences ask whether anyone stands penalised.
            "standing": {"lowest": min(each["standing"].values())},
            "consensus": each["consensus"] | {"experts": {}},
            "clusters": [[] for _members in each["clusters"]],
            "sse_curve": each.get("sse_curve", []),
            "noted": [note for note in each.get("noted", ()) if "experts" not in note],
        }

    kept = analysis | {"experts": [], "notes": [], "rounds": list(map(kept_of, analysis["rounds"]))}
    if insight := analysis.get("insight"):
        stability = insight["stability"]
        blank: Json = {"favourite": [], "could_live_with": []}
        kept["insight"] = insight | {
            "map": insight["map"] | {"experts": [], "clusters": [], "rounds": []},
            # Where nobody moved, a change in the result is some latecomer's own answer.
            "stability": stability
            | {"rounds": [r | {"movement": None} for r in stability["rounds"]]},
            "similarity": {"clusters": [], "experts": {}},
            "camps": [camp | blank if too_few(camp["size"]) else camp for camp in insight["camps"]],
        }
    return kept


def charts(analysis: Json) -> dict[str, Chart]:
    """Those that can be drawn `without_experts`."""
    latest, insight = analysis["rounds"][-1], analysis.get("insight")
    drawn = {
        "ranking": result.ranking(latest, with_scores=True),
        "consensus": result.consensus(analysis["rounds"]),
        "clusters": people.clusters(latest, insight),
        "chances": insight and result.chances(latest, insight["resampling"]),
    }
    return {name: chart for name, chart in drawn.items() if isinstance(chart, Chart)}
