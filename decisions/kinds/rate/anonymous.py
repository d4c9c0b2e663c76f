"""What is left of a rating result where nobody may be singled out."""

from collections import Counter
from collections.abc import Container, Sequence

from decisions.contracts.rate.view import RateConsole
from decisions.kinds.parts import Json, NameOf
from decisions.kinds.rate.recorded import groups_by_item
from decisions.kinds.rate.view import RateView, given_away
from decisions.method.rating.answers import renamed
from decisions.method.rating.verdicts import VERDICTS, overall
from decisions.privacy import too_few


class AnonymousView(RateView):
    def console(self, name_of: NameOf) -> RateConsole:
        groups = self._public_groups() if self.kept else []
        return super().console(name_of) | {"few": {}, "by_group": groups}


def by_item(answers: Sequence[Json]) -> list[Json]:
    """Each taken apart into its items, without those that too few rated."""
    ratings = (pair for answer in answers for pair in answer.get("ratings", {}).items())
    raters = Counter(item for item, rating in ratings if rating is not None)
    shown = [{item: item} for item, count in raters.items() if not too_few(count)]
    return [piece for item in shown for answer in answers if (piece := renamed(answer, item))]


def without_few(analysis: Json) -> Json:
    """An item keeps its verdict, which the next round shows anyway by asking it or not."""
    rounds = analysis["rounds"]
    shown = groups_by_item(rounds)

    def item(whole: Json, experts: int) -> Json:
        if not given_away(whole, experts):
            return whole
        kept = {name: whole[name] for name in ("verdict", "quorate", "asked", "answered")}
        blank = {"counts": [0] * len(whole["counts"]), "cannot_judge": 0, "withheld": True}
        return dict.fromkeys(whole) | kept | blank

    def group(name: str, whole: Json, open_to_all: Container[str]) -> Json:
        items = {
            k: each for k, each in whole["items"].items() if name in shown[k] or k in open_to_all
        }
        verdicts = [each["verdict"] for each in items.values()]
        totals = {verdict: verdicts.count(verdict) for verdict in VERDICTS}
        return whole | {"items": items, "verdict": overall(verdicts), "verdicts": totals}

    def result(each: Json) -> Json:
        experts, groups = each["counts"]["experts"], each["groups"].items()
        # That nobody of a group rated an item may be said only where it points at no other.
        open_to_all = {
            key
            for key, whole in each["items"].items()
            if not given_away(whole, experts)
            and all(g in shown[key] or not any(own["items"][key]["counts"]) for g, own in groups)
        }
        return each | {
            "items": {name: item(whole, experts) for name, whole in each["items"].items()},
            "groups": {name: group(name, whole, open_to_all) for name, whole in groups},
        }

    return analysis | {"rounds": list(map(result, rounds))}


def without_experts(analysis: Json) -> Json:
    """A camp keeps a blank for each member, since nothing else gives its size."""

    def result(each: Json) -> Json:
        sizes = list(map(len, each["clusters"]))
        dividing = {
            name: [0 if too_few(size) else side for side, size in zip(sides, sizes, strict=True)]
            for name, sides in each["dividing"].items()
        }
        return each | {
            "answered": [],
            "clusters": [[""] * size for size in sizes],
            "dividing": {name: s for name, s in dividing.items() if {1, -1}.issubset(s)},
        }

    return analysis | {"experts": [], "rounds": list(map(result, analysis["rounds"]))}
