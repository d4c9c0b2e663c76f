"""Rating each item, as a Delphi does. The mathematics is in `decisions.method.rating`."""

from collections.abc import Callable, Collection, Container, Hashable, Iterator, Mapping, Sequence

from decisions.formats.rating_file import rating_panel_from_json, rating_panel_to_json
from decisions.kinds.kind import Kind, Names, View
from decisions.kinds.options import Options
from decisions.kinds.parts import Asked, Given, Json, Played, Stored, Terms
from decisions.kinds.rate import anonymous, kept, recorded
from decisions.kinds.rate.view import RateView
from decisions.method.errors import InputError
from decisions.method.rating import answers
from decisions.method.rating.analysis import analysis_json
from decisions.method.rating.rounds import RatingResult
from decisions.method.rating.settings import (
    ITEM_LENGTH,
    ITEMS,
    LABEL_LENGTH,
    PRESETS,
    RULES,
    RatingSettings,
)
from decisions.method.rating.verdicts import CANNOT_JUDGE
from decisions.privacy import too_few
from decisions.privacy.reader import Label, Lot, Said
from decisions.words import shown


class Rate(Kind):
    format = 1
    figures = recorded.ANALYSIS
    reason_per_option = itemwise = True
    fewest_options, most_options, longest_name = 1, ITEMS, ITEM_LENGTH
    rows, presets, fixed_settings = RULES, tuple(PRESETS), ("scale",)
    longest_label, in_panel, in_analysis = LABEL_LENGTH, recorded.IN_PANEL, recorded.IN_ANALYSIS

    def labels(self, settings: Json) -> list[str]:
        return list(settings.get("labels") or ())

    def rules(self, stored: Json | None, changes: Mapping[str, object]) -> Json:
        return RatingSettings(**stored or {}).changed(changes).as_json()

    def checker(self, asked: Asked, unheard: Collection[str]) -> Callable[[str, object], Json]:
        options, points = asked.options, RatingSettings(**asked.settings).points
        # An answer that waited on a phone may name an item as it was, or one that has gone.
        names = {name for o in options.all for name in (*o.former_names, o.name)}
        keys = {name: o.key for o in options.offered for name in (*o.former_names, o.name)}
        unasked = set(keys.values()).difference(asked.asks)
        latest = asked.result.whole.result if asked.result else None

        def check(seat_id: str, data: object) -> Json:
            if not (answer := answers.check_answer(data, names, points)):
                raise InputError("the answer is empty: it needs ratings or comments")
            if not (answer := answers.renamed(answer, keys)):
                raise InputError("The items have changed since this answer. Answer again.")
            ratings = answer.get("ratings", {})
            if repeated := unasked.intersection(ratings):
                stands = _standing(latest, seat_id)
                # A script or a form may repeat the whole list, but one seat cannot reopen an item.
                if changed := sorted(k for k in repeated if stands.get(k, ...) != ratings[k]):
                    raise InputError(
                        "This round does not ask about %(item)s, so its rating cannot be changed.",
                        item=shown(options.names[changed[0]]),
                    )
                answer["ratings"] = {k: v for k, v in ratings.items() if k not in repeated}
            return answer

        return check

    def joined(self, earlier: Json, later: Json) -> Json:
        return answers.joined(earlier, later)

    def finished(self, asks: Collection[str], answer: Json) -> bool:
        return all(map(answer.get("ratings", {}).__contains__, asks))

    def renamed(self, answer: Json, names: Names) -> Json:
        return answers.renamed(answer, names)

    def abstains(self, answer: Json) -> bool:
        return False

    def gives_opinion(self, asked: Asked, stored: Stored) -> bool:
        return any(key in stored.answer.get("ratings", ()) for key in asked.asks)

    def reasons(self, answer: Json) -> list[Said]:
        return [Said(text, item) for item, text in answer.get("comments", {}).items() if text]

    def without_reasons(self, answer: Json, texts: Container[str]) -> Json:
        gone = {item: "" for item, text in answer.get("comments", {}).items() if text in texts}
        return answers.joined(answer, {"comments": gone}) if gone else answer

    def next_round(self, asked: Asked, *, changed: bool) -> tuple[str, str | None]:
        """What has changed is asked by itself. Nobody is put through a long list again for it."""
        assert asked.result
        if not kept.to_ask(asked):
            return "again", "agreed"
        stands = not kept.waiting(asked) and asked.result.decide != "agreed"
        return "again", asked.result.decide if stands else None

    def to_ask(self, asked: Asked) -> list[str]:
        return kept.to_ask(asked)

    def fewest_counted(
        self, asked: Asked, stored: Mapping[str, Stored], seats: Container[str]
    ) -> int:
        raters: dict[str, set[str]] = {key: set() for key in asked.asks}
        if asked.result:
            latest = asked.result.whole.result
            for key, column in zip(latest.items, (latest.ratings >= 0).T, strict=True):
                if key in raters:
                    raters[key].update(latest.experts[row] for row in column.nonzero()[0].tolist())
        for seat, each in stored.items():
            for key, rating in each.answer.get("ratings", {}).items():
                if key in raters:
                    (raters[key].discard if rating is None else raters[key].add)(seat)
        return min((sum(map(seats.__contains__, who)) for who in raters.values()), default=0)

    def counted(
        self, options: Options, terms: Terms, stored: Mapping[str, Stored]
    ) -> dict[str, Json]:
        offered = {key: key for key in terms["alternatives"]}
        withdrawn = len(offered) < len(options.all)
        return {
            seat: remaining
            for seat, (answer, _, _) in stored.items()
            if (remaining := answers.renamed(answer, offered) if withdrawn else answer)
        }

    def play(self, previous: Played | None, given: Given) -> Played:
        return kept.played(kept.play(previous.whole if previous else None, given))

    def freeze(self, result: Played) -> bytes:
        return kept.freeze(result.whole)

    def thaw(self, data: bytes) -> Played:
        return kept.played(kept.thaw(data))

    def view(self, asked: Asked, *, waived: Collection[str] = (), excused: bool = False) -> View:
        return (anonymous.AnonymousView if asked.anonymous else RateView)(asked)

    def dispute(self, result: Played) -> Sequence[str]:
        latest: RatingResult = result.whole.result
        return latest.judged("divided")

    def placer(self, result: Played) -> Callable[[str, Said], Said]:
        latest: RatingResult = result.whole.result
        rows = {seat: row for row, seat in enumerate(latest.experts)}
        columns = {key: column for column, key in enumerate(latest.items)}
        settings, rated = latest.settings, latest.tally.rated.tolist()

        def place(seat_id: str, said: Said) -> Said:
            column, stance = columns[said.option or ""], ""
            # An end would give away a rating that the result keeps from the room.
            if seat_id in rows and not too_few(rated[column]):
                at = int(latest.ratings[rows[seat_id], column])
                if at >= 0 and not settings.low < settings.points[at] < settings.high:
                    stance = "for" if settings.points[at] >= settings.high else "against"
            return said._replace(stance=stance)

        return place

    def panel(self, title: str, rounds: Sequence[Given], names: Names) -> Json:
        return rating_panel_to_json(kept.named_panel(title, rounds, names))

    def rounds_in(self, panel: Json, analysis: Json) -> list[Given]:
        return kept.rounds_given(rating_panel_from_json(panel))

    def relabelled_panel(self, panel: Json, label: Label) -> Json:
        return recorded.relabelled_panel(panel, label)

    def relabelled_analysis(self, analysis: Json, label: Label) -> Json:
        return recorded.relabelled_analysis(analysis, label)

    def by_lot(self, panel: Json, analysis: Json, lots: Iterator[Lot]) -> tuple[Lot, Json, Json]:
        return recorded.by_lot(panel, analysis, lots)

    def analysis(
        self, results: Sequence[Played], names: Names, insight: Json | None, *, whole: bool
    ) -> Json:
        return analysis_json([kept.named(each.whole.result, names) for each in results])

    def traces(self, given: Given) -> Mapping[str, Hashable]:
        """Moderators see who has not finished the list."""
        return {seat: frozenset(each.get("ratings", ())) for seat, each in given.answers.items()}

    def untraceable(self, set_aside: Sequence[Json]) -> list[Json]:
        return anonymous.by_item(set_aside)

    def without_few(self, analysis: Json) -> Json:
        return anonymous.without_few(analysis)

    def without_experts(self, analysis: Json) -> Json:
        return anonymous.without_experts(analysis)


def _standing(latest: RatingResult | None, seat_id: str) -> dict[str, int | None]:
    """A seat's ratings in a result, by item."""
    if latest is None or seat_id not in latest.experts:
        return {}
    own = zip(latest.items, latest.ratings[latest.experts.index(seat_id)].tolist(), strict=True)
    points = latest.settings.points
    return {key: points[at] if at >= 0 else None for key, at in own if at >= CANNOT_JUDGE}
