"""Choosing among options, by the consensus method. The mathematics is in `decisions.method`."""

from collections.abc import Callable, Collection, Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import comb
from operator import attrgetter

import numpy as np

from decisions.contracts.charts import Charts
from decisions.contracts.choose.view import ChooseEvidence
from decisions.formats.panel_file import panel_to_json
from decisions.kinds.choose import anonymous, flags, recorded
from decisions.kinds.choose.figures import ANALYSIS
from decisions.kinds.choose.results import named, named_panel, played, round_input, rounds_given
from decisions.kinds.choose.view import ChooseView
from decisions.kinds.kind import Kind, Names, View, mean_bytes
from decisions.kinds.options import Options
from decisions.kinds.parts import Asked, Given, Json, NameOf, Played, Stored, Terms
from decisions.method import frozen
from decisions.method.analysis import analysis_json, overview_json, round_json
from decisions.method.answers import check_answer, renamed, without_knowing
from decisions.method.attendance import gather
from decisions.method.errors import InputError
from decisions.method.lazy import Lazy
from decisions.method.opinions import first_choices
from decisions.method.panel import RoundInput
from decisions.method.result import RoundResult
from decisions.method.rounds import counted_without_answering, play_round
from decisions.method.settings import PRESET_NAMES, RULES, Settings
from decisions.method.verdict import closest
from decisions.method.withdrawing import on_offer
from decisions.privacy.reader import Label, Lot, Said

_OF_AGREEMENT = "winners", "backing_threshold", "quorum", "verdict_from"
# In a record: an expert's figures in one round, and one advice or link without its options' names.
_EXPERT_BYTES, _ADVICE_BYTES, _LINK_BYTES = 400, 26, 50


def _named(results: Sequence[Played], names: Names) -> Sequence[RoundResult]:
    return Lazy(lambda result: named(result.whole, names), results)


class Choose(Kind):
    format = frozen.FORMAT
    figures = ANALYSIS
    rows, presets, fixed_settings = RULES, PRESET_NAMES, ("criteria", "scale")
    in_panel, in_analysis = recorded.IN_PANEL, recorded.IN_ANALYSIS

    def labels(self, settings: Json) -> list[str]:
        return [criterion["name"] for criterion in settings.get("criteria", ())]

    def options_needed(self, settings: Json) -> int:
        return int(settings["winners"]) + 1

    def rules(self, stored: Json | None, changes: Mapping[str, object]) -> Json:
        return (Settings.stored(stored) if stored else Settings()).changed(changes).as_json()

    def checker(self, asked: Asked, unheard: Collection[str]) -> Callable[[str, object], Json]:
        options = asked.options
        keys = {name: o.key for o in options.all for name in (*o.former_names, o.name)}
        offered = [option.key for option in options.offered]
        # An answer that waited on a phone may name an option as it was, or one that has gone.
        names = list(keys)
        have_opinion = frozenset(asked.result.experts if asked.result else ())

        settings = Settings.stored(asked.settings)
        criteria = [each["name"] for each in settings.criteria]

        def check(seat_id: str, data: object) -> Json:
            first = seat_id not in have_opinion
            whole = renamed(check_answer(data, names, first=first, criteria=criteria), keys)
            if len(options.all) == len(offered):
                return without_knowing(whole, offered, unheard)
            answer = on_offer(whole, {key: key for key in offered}, settings)
            try:
                return check_answer(without_knowing(answer, offered, unheard), offered, first=first)
            except InputError:
                raise InputError(
                    "The options have changed since this answer. Answer again."
                ) from None

        return check

    def renamed(self, answer: Json, names: Names) -> Json:
        return renamed(answer, names)

    def from_file(self, answer: Json, names: Names, *, all_offered: bool) -> Json:
        answer, kept = renamed(answer, names), list(names.values())
        if not all_offered and answer.keys() & {"ranking", "pairs", "ratios", "scores", "criteria"}:
            # The others are unknown to it, and not last or middling.
            answer.setdefault("among", kept)
        try:
            return check_answer(answer, kept, first=False)
        except InputError:
            return {}

    def abstains(self, answer: Json) -> bool:
        return "abstain" in answer

    def gives_opinion(self, asked: Asked, stored: Stored) -> bool:
        offered = {option.key: option.key for option in asked.options.offered}
        since = [option.key for option in asked.options.offered if option.added > stored.revision]
        settings = Settings.stored(asked.settings)
        answer = on_offer(without_knowing(stored.answer, list(offered), since), offered, settings)
        return bool(gather(None, RoundInput(tuple(offered), {"": answer}, settings)).experts)

    def reasons(self, answer: Json) -> list[Said]:
        if "reason" not in answer:
            return []
        if "about" not in answer:
            return [Said(answer["reason"])]
        stance, option = next(iter(answer["about"].items()), ("", None))
        return [Said(answer["reason"], option, stance)]

    def without_reasons(self, answer: Json, texts: Container[str]) -> Json:
        if answer.get("reason", "") not in texts:
            return answer
        return {field: value for field, value in answer.items() if field not in ("reason", "about")}

    def counted(
        self, options: Options, terms: Terms, stored: Mapping[str, Stored]
    ) -> dict[str, Json]:
        withdrawn = len(terms["alternatives"]) < len(options.all)
        offered = {key: key for key in terms["alternatives"]}
        late = {key: revision for key, revision in terms["added"].items() if revision}
        settings, answers = Settings.stored(terms["settings"]), {}
        for seat, (answer, revision, _) in stored.items():
            since = [key for key in late if late[key] > revision]
            answer = without_knowing(answer, terms["alternatives"], since)
            if remaining := on_offer(answer, offered, settings) if withdrawn else answer:
                answers[seat] = remaining
        return answers

    def play(self, previous: Played | None, given: Given) -> Played:
        return played(play_round(previous.whole if previous else None, round_input(given)))

    def freeze(self, result: Played) -> bytes:
        return frozen.freeze(result.whole)

    def thaw(self, data: bytes) -> Played:
        return played(frozen.thaw(data))

    def upgraded(self, result: Played, previous: Played | None, given: Given) -> Played:
        return played(replace(result.whole, notes=self.play(previous, given).whole.notes))

    def next_round(self, asked: Asked, *, changed: bool) -> tuple[str, str | None]:
        kind, why = super().next_round(asked, changed=changed)
        assert asked.result
        then = asked.result.whole.settings
        same_test = all(asked.settings[name] == getattr(then, name) for name in _OF_AGREEMENT)
        return kind, why if same_test or why == "max_rounds" else None

    def excused(self, result: Played, round_kind: str) -> set[str]:
        rows = np.flatnonzero(counted_without_answering(result.whole, round_kind))
        return {result.experts[row] for row in rows.tolist()}

    def not_asked(self, result: Played, round_kind: str) -> set[str]:
        whole = result.whole
        if round_kind == "revision" and not whole.outcome.focus:
            rows = np.isnan(whole.advice.values).all(axis=1)
        else:
            rows = whole.took_part & (round_kind == "extra" and not whole.outcome.quorate)
        return {result.experts[row] for row in np.flatnonzero(rows).tolist()}

    def penalised(self, result: Played, seat_id: str) -> bool:
        experts = result.experts
        return seat_id in experts and bool(result.whole.standing[experts.index(seat_id)] < 1)

    def view(self, asked: Asked, *, waived: Collection[str] = (), excused: bool = False) -> View:
        return (anonymous.AnonymousView if asked.anonymous else ChooseView)(asked, waived, excused)

    def dispute(self, result: Played) -> Sequence[str]:
        whole = result.whole
        pairs = whole.outcome.focus or closest(whole.outcome, whole.settings)[:1]
        return list(dict.fromkeys(whole.alternatives[i] for pair in pairs for i in pair))

    def placer(self, result: Played) -> Callable[[str, Said], Said]:
        whole = result.whole
        firsts = dict(zip(whole.experts, first_choices(whole.opinions).tolist(), strict=True))

        def place(seat_id: str, said: Said) -> Said:
            first = firsts.get(seat_id, -1)
            return said if first < 0 else Said(said.text, whole.alternatives[first], "for")

        return place

    def flagged(self, result: Played) -> list[str]:
        rows = np.flatnonzero(result.whole.conduct.flags.any(axis=1))
        return [result.experts[row] for row in rows.tolist()]

    def flag(
        self, results: Sequence[Played], seat_id: str, at: int, names: Names, name_of: NameOf
    ) -> ChooseEvidence:
        return flags.describe(Lazy(attrgetter("whole"), results), seat_id, at, names, name_of)

    def panel(self, title: str, rounds: Sequence[Given], names: Names) -> Json:
        return panel_to_json(named_panel(title, rounds, names))

    def rounds_in(self, panel: Json, analysis: Json) -> list[Given]:
        return rounds_given(recorded.panel_of(panel, analysis))

    def relabelled_panel(self, panel: Json, label: Label) -> Json:
        return recorded.relabelled_panel(panel, label)

    def relabelled_analysis(self, analysis: Json, label: Label) -> Json:
        return recorded.relabelled_analysis(analysis, label)

    def by_lot(self, panel: Json, analysis: Json, lots: Iterator[Lot]) -> tuple[Lot, Json, Json]:
        return recorded.by_lot(panel, analysis, lots)

    def analysis(
        self, results: Sequence[Played], names: Names, insight: Json | None, *, whole: bool
    ) -> Json:
        wholes = _named(results, names)
        if insight is not None:
            from decisions.method.insight import worded_insight

            insight = worded_insight(insight, wholes[-1])
        return analysis_json(wholes, (), insight, round_json if whole else overview_json)

    def for_reports(self, analysis: Json) -> Json:
        rounds = [each | {"advice": {}, "broken_links": []} for each in analysis["rounds"]]
        return analysis | {"rounds": rounds}

    def recorded(self, result: Played, inputs: bytes, names: Names) -> int:
        whole, clustering = result.whole, result.whole.clustering
        advised = int(np.count_nonzero(~np.isnan(whole.advice.values)))
        links = map(len, (clustering.broken_must, clustering.broken_cannot, whole.conduct.cover))
        return (
            super().recorded(result, inputs, names)
            + len(result.experts) * _EXPERT_BYTES
            + advised * (2 * mean_bytes(names.values()) + _ADVICE_BYTES)
            + sum(links) * _LINK_BYTES
        )

    def most_recorded(self, options: Collection[str]) -> int:
        """With advice on every pair."""
        advice = comb(len(options), 2) * (2 * mean_bytes(options) + _ADVICE_BYTES)
        return super().most_recorded(options) + _EXPERT_BYTES + advice

    def insight(self, results: Sequence[Played], latest: Given, names: Names) -> Json:
        from decisions.method.insight import insight_figures

        return insight_figures(_named(results, names), latest.trust)

    def charts(self, analysis: Json, name_of: NameOf | None) -> Charts:
        from decisions.charts import charts_for

        if name_of and not analysis["experts"]:
            drawn = anonymous.charts(analysis)
        else:
            drawn = charts_for(analysis, name_of or str, "moderator" if name_of else "room")
        return {name: chart.as_json() for name, chart in drawn.items()}

    def diagnostics(self, rounds: Sequence[Given], names: Names, name_of: NameOf | None) -> Json:
        from decisions.charts import diagnostic_charts
        from decisions.method.insight import diagnostics_json

        found = diagnostics_json(named_panel("", rounds, names))
        if name_of is None:
            # Its comparison of altruism goes expert by expert, and its sentences come last.
            on_altruism = max(1, len(found["altruism"]))
            found |= {"altruism": [], "sentences": found["sentences"][:-on_altruism]}
        drawn = diagnostic_charts(found, name_of or str)
        return {"diagnostics": found, "charts": {name: c.as_json() for name, c in drawn.items()}}

    def traces(self, given: Given) -> Mapping[str, Hashable]:
        """`among` shows who answered before an option was added."""
        return {seat: frozenset(each.get("among", ())) for seat, each in given.answers.items()}

    def without_few(self, analysis: Json) -> Json:
        return anonymous.without_few(analysis)

    def without_experts(self, analysis: Json) -> Json:
        return anonymous.without_experts(analysis)
