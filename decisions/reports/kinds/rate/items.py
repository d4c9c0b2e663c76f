"""A record's items: their numbers, their wordings, and which groups may be shown for each."""

from collections.abc import Iterable
from functools import cached_property

from decisions.charts.figure import Json
from decisions.kinds.rate.recorded import groups_by_item
from decisions.method.rating.verdicts import VERDICTS
from decisions.reports.facts import Facts
from decisions.words import _


class Items:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        listed = {option["name"]: option for option in facts.meeting["options"]}
        rated = (name for each in facts.rounds for name in each["items"])
        self.options: dict[str, Json] = listed | {n: {} for n in rated if n not in listed}
        self.successors = {o["replaces"]: n for n, o in self.options.items() if "replaces" in o}

    @cached_property
    def numbers(self) -> dict[str, str]:
        """The wordings of one item share its number, as 7, 7b and 7c."""
        numbers: dict[str, str] = {}
        items = 0
        for name in self.options:
            if name in numbers:
                continue
            items, wordings = items + 1, 0
            wording: str | None = name
            while wording and wording not in numbers:
                letter = chr(ord("a") + wordings) if wordings < 26 else f"-{wordings + 1}"
                numbers[wording] = f"{items}{letter if wordings else ''}"
                wording, wordings = self.successors.get(wording), wordings + 1
        return numbers

    def label(self, name: str) -> str:
        return _("%(number)s. %(item)s", number=self.numbers[name], item=name)

    def section(self, name: str) -> str:
        return str(self.options[name].get("section", ""))

    def by_need(self, result: Json, names: Iterable[str]) -> dict[str, Json]:
        """By label, with the divided first."""
        items = result["items"]
        ordered = sorted(names, key=lambda name: VERDICTS.index(items[name]["verdict"]))
        return {self.label(name): items[name] for name in ordered}

    def groups(self, result: Json, name: str) -> dict[str, Json]:
        """Each group's figures for an item. Without names, none that gives a rating away."""
        return {
            group: figures["items"][name]
            for group, figures in result["groups"].items()
            if name in figures["items"] and (self.facts.named or group in self._shown[name])
        }

    @cached_property
    def _shown(self) -> dict[str, set[str]]:
        return groups_by_item(self.facts.rounds, self.facts.minutes.original_group)
