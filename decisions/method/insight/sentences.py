"""How firm a result is, for a moderator in a hurry: the answer first, then its grounds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from decisions.method.insight.firmness import ACCEPT
from decisions.method.opinions import TOLERANCE
from decisions.method.ordering import line
from decisions.method.words import Name, Summary
from decisions.words import Message, _, filled, later, listed, number, percent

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
_HAIR = 0.001


def sentences(insight: Insight, latest: Summary, name: Name = str) -> list[str]:
    """`latest` is the round's `overview_json`, or the whole of it."""
    said = _Telling(insight, latest, name)
    parts = said.overall, said.stability, said.other_rules, said.chances, said.fewest, said.divided
    return [sentence for part in parts for sentence in part()] + on_criteria(insight, latest, name)


def on_criteria(insight: Insight, latest: Summary, name: Name = str) -> list[str]:
    return list(_Telling(insight, latest, name).criteria())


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
            yield _("There is a tie, so no lead is firm.")
            return
        leaders, others = self.names(latest["leaders"]), self.insight["other_rankings"].values()
        if latest["quorate"] and latest["counts"]["experts"] < _FEW:
            text = _("The panel is too small to call the lead of %(leaders)s firm.")
        elif not latest["quorate"]:
            text = _("Too few took part to call the lead of %(leaders)s firm.")
        elif (
            latest["backing"] < 0.5 - TOLERANCE
            or set(self.insight["resampling"]["accept"]) != set(latest["leaders"])
            or any(other["leader_changes"] for other in others)
        ):
            text = _("The lead of %(leaders)s is not firm.")
        elif latest["verdict"] == "agreed":
            text = _("The lead of %(leaders)s is firm.")
        else:
            text = _("The lead of %(leaders)s is firm, but the room has not agreed on it.")
        yield filled(text, {"leaders": leaders})

    def either(self, first: Sequence[str], leads: Message, tie: Message, **values: object) -> str:
        """`first` is the winners, with any that are tied for the last place."""
        text = leads if len(first) == self.latest["settings"]["winners"] else tie
        return _(text.text, first=self.names(first), **values)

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
                above, tied = line(map(tuple, other["ranking"]), self.latest["settings"]["winners"])
                yield self.either(above + tied, leads, tie)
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
            for option in (drawn["accept"] + drawn["defer"])[
                : self.latest["settings"]["winners"] + 2
            ]
        )
        shares = [_("%(option)s in %(share)s", **other) for other in others]
        yield _(
            "In %(draws)s panels drawn at random from these experts, %(shares)s.",
            draws=number(drawn["draws"]),
            shares=[_("%(option)s leads in %(share)s", **first), *shares],
        )

    def fewest(self) -> Iterator[str]:
        fewest = self.insight["fewest_changes"]
        if fewest and fewest["of"] > 1:
            yield self.either(
                fewest["then_first"],
                later("If %(some)s of %(all)s changed sides to %(to)s, then %(first)s would lead."),
                later("If %(some)s of %(all)s changed sides to %(to)s, then %(first)s would tie."),
                some=fewest["experts"],
                all=fewest["of"],
                to=self.name(fewest["towards"]),
            )

    def criteria(self) -> Iterator[str]:
        if divided := (self.latest["criteria"] or {}).get("most_divided"):
            yield _("The room disagrees most about %(criterion)s.", criterion=self.name(divided))
        if not (found := self.insight.get("sensitivity")):
            return
        for point in found["tipping_points"][:1]:
            if abs(point["at"] - point["share"]) < _HAIR:
                yield _(
                    "The slightest change to the weight of %(criterion)s would change the lead.",
                    criterion=self.name(point["criterion"]),
                )
                return
            yield self.either(
                point["then_first"],
                later(
                    "If the weight of %(criterion)s went from %(share)s past %(at)s, %(first)s "
                    "would lead."
                ),
                later(
                    "If the weight of %(criterion)s went from %(share)s to %(at)s, %(first)s "
                    "would tie."
                ),
                criterion=self.name(point["criterion"]),
                share=percent(round(point["share"], 4), round(point["at"], 4)),
                at=percent(round(point["at"], 4), round(point["share"], 4)),
            )
        if not found["tipping_points"]:
            yield _("No change to the weight of one criterion would change the lead.")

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
