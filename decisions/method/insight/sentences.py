"""How firm a result is, for a moderator in a hurry: the answer first, then its grounds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from decisions.method.insight.firmness import ACCEPT
from decisions.method.opinions import TOLERANCE
from decisions.method.words import Name, Summary
from decisions.words import _, later, listed, number, percent

Insight = Mapping[str, Any]

# For each other rule: how to call it, and what to say where it gives another leader, or a tie.
_RULES = {
    "equal_weights": (
        later("with equal weights"),
        later("With equal weights, %(first)s would lead."),
        later("With equal weights, %(first)s would tie."),
    ),
    "no_penalties": (
        later("with no penalties"),
        later("With no penalties, %(first)s would lead."),
        later("With no penalties, %(first)s would tie."),
    ),
    "majority": (
        later("by majority votes between pairs"),
        later("By majority votes between pairs, %(first)s would lead."),
        later("By majority votes between pairs, %(first)s would tie."),
    ),
}
# Under this many experts, drawing the panel again can only repeat the same few people.
_FEW = 5
_NAMED = 4


def sentences(insight: Insight, latest: Summary, name: Name = str) -> list[str]:
    """`latest` is the round's `overview_json`, or the whole of it."""
    said = _Telling(insight, latest, name)
    parts = said.overall, said.stability, said.other_rules, said.chances, said.fewest, said.divided
    return [sentence for part in parts for sentence in part()]


@dataclass(frozen=True)
class _Telling:
    insight: Insight
    latest: Summary
    name: Name

    def names(self, options: Sequence[str], style: Literal["and", "or"] = "and") -> str:
        return listed(map(self.name, options), style, _NAMED - (len(options) > _NAMED))

    def overall(self) -> Iterator[str]:
        latest = self.latest
        if latest["backing"] is None:
            yield _("There is no leader: %(tied)s are tied.", tied=self.names(latest["ranking"][0]))
            return
        leader, others = self.name(latest["leader"]), self.insight["other_rankings"].values()
        if latest["backing"] < 0.5 - TOLERANCE:
            yield _(
                "A majority (%(against)s) prefers %(rival)s to %(leader)s, "
                "so the lead is not firm.",
                against=percent(1 - latest["backing"]),
                rival=self.name(latest["rival"]),
                leader=leader,
            )
        elif latest["quorate"] and latest["counts"]["experts"] < _FEW:
            yield _(
                "%(leader)s leads, but the panel is too small to call that firm.", leader=leader
            )
        elif not latest["quorate"]:
            yield _("%(leader)s leads, but too few took part to call that firm.", leader=leader)
        elif self.insight["resampling"]["accept"] != [latest["leader"]] or any(
            other["leader_changes"] for other in others
        ):
            yield _("%(leader)s leads, but the lead is not firm.", leader=leader)
        elif latest["verdict"] == "agreed":
            yield _("The lead of %(leader)s is firm.", leader=leader)
        else:
            yield _(
                "The lead of %(leader)s is firm, but the room has not agreed on it.", leader=leader
            )

    def stability(self) -> Iterator[str]:
        stability = self.insight["stability"]
        if not stability["rounds"]:
            return
        last = stability["rounds"][-1]
        if stability["unlikely_to_help"]:
            yield _("This round changed little, so another round is unlikely to help.")
        elif last["leader_changes"]:
            yield _("First place changed in this round.")
        elif last["ws"] is not None and last["ws"] > 1 - TOLERANCE:
            yield _("The ranking is the same as in the round before.")
        else:
            yield _("First place is the same as in the round before; lower places changed.")

    def other_rules(self) -> Iterator[str]:
        penalised, same = min(self.latest["standing"].values()) < 1, []
        for rule, (called, leads, tie) in _RULES.items():
            other = self.insight["other_rankings"][rule]
            if rule == "no_penalties" and not penalised:
                continue
            if other["leader_changes"]:
                first = other["ranking"][0]
                yield _((leads if len(first) == 1 else tie).text, first=self.names(first))
            else:
                same.append(called)
        if same:
            yield _("First place is the same %(under_rules)s.", under_rules=same)

    def chances(self) -> Iterator[str]:
        if self.latest["counts"]["experts"] < _FEW:
            return
        drawn = self.insight["resampling"]
        first, *others = (
            {"option": self.name(option), "share": percent(drawn["chances"][option], ACCEPT)}
            for option in (drawn["accept"] + drawn["defer"])[:3]
        )
        shares = [_("%(option)s in %(share)s", **other) for other in others]
        yield _(
            "In %(draws)s panels drawn at random from these experts, %(shares)s.",
            draws=number(drawn["draws"]),
            shares=[_("%(option)s leads in %(share)s", **first), *shares],
        )
        if drawn["defer"] and drawn["reject"]:
            yield _(
                "Still in the running: %(deferred)s. Can be set aside: %(rejected)s.",
                deferred=self.names(drawn["defer"]),
                rejected=self.names(drawn["reject"]),
            )

    def fewest(self) -> Iterator[str]:
        fewest = self.insight["fewest_changes"]
        if not fewest or fewest["of"] < 2:
            return
        text = _("If %(some)s of the %(all)s experts changed sides to %(to)s, %(first)s would tie.")
        if len(fewest["then_first"]) == 1:
            text = _(
                "If %(some)s of the %(all)s experts changed sides to %(to)s, %(first)s would lead."
            )
        yield text % {
            "some": fewest["experts"],
            "all": fewest["of"],
            "to": self.name(fewest["towards"]),
            "first": self.names(fewest["then_first"]),
        }

    def divided(self) -> Iterator[str]:
        for divided in self.insight["dividing_pairs"][:1]:
            (a, b), (for_a, for_b) = (
                map(self.name, divided["pair"]),
                map(percent, divided["shares"]),
            )
            yield _(
                "The sharpest division is %(a)s (%(for_a)s) against %(b)s (%(for_b)s).",
                a=a,
                for_a=for_a,
                b=b,
                for_b=for_b,
            )
        if ground := self.insight["common_ground"]:
            options = self.names(ground["alternatives"][:3], "or")
            if ground["suits_every_camp"]:
                yield _("Every camp could live with %(options)s.", options=options)
            else:
                yield _(
                    "No option suits every camp. The closest to doing so is %(options)s.",
                    options=options,
                )
