"""What a question that rates each item shows to the room, to each seat and to the console."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from itertools import groupby
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from decisions.contracts.rate.analysis import ItemFindings
from decisions.contracts.rate.answer import RateAnswer
from decisions.contracts.rate.view import (
    GroupRatings,
    RateAsking,
    RateConsole,
    RateResult,
    RateSeat,
    RateStanding,
    RatingForm,
)
from decisions.kinds.kind import View
from decisions.kinds.parts import Asked, NameOf, Stored
from decisions.kinds.rate.kept import Kept, to_ask
from decisions.method.rating import words
from decisions.method.rating.analysis import findings
from decisions.method.rating.answers import renamed
from decisions.method.rating.rounds import RatingResult
from decisions.method.rating.settings import RatingSettings
from decisions.method.rating.verdicts import UNANSWERED
from decisions.privacy import groups_to_show, too_few


def given_away(item: Mapping[str, Any], experts: int) -> bool:
    """Whether so few rated it that the room must not see it. A result of too few is not shown."""
    rated = sum(item["counts"])
    return "withheld" in item or (bool(rated) and too_few(rated) and not too_few(experts))


def headline(items: Iterable[Mapping[str, Any]], experts: int) -> str:
    return words.headline(
        Counter(
            "withheld"
            if item["verdict"] != "undecided" and given_away(item, experts)
            else item["verdict"]
            for item in items
        )
    )


class RateView(View):
    def __init__(self, asked: Asked):
        self.asked, self.settings = asked, RatingSettings(**asked.settings)
        self.offered = {option.key: option.name for option in asked.options.offered}
        self.asks = frozenset(asked.asks)
        self.kept: Kept | None = asked.result.whole if asked.result else None

    @property
    def latest(self) -> RatingResult:
        assert self.kept
        return self.kept.result

    @cached_property
    def rows(self) -> dict[str, int]:
        return {seat: row for row, seat in enumerate(self.latest.experts if self.kept else ())}

    @cached_property
    def columns(self) -> list[int | None]:
        """Where the latest result has each item that is on offer."""
        at = {key: column for column, key in enumerate(self.latest.items)}
        return [at.get(key) for key in self.offered]

    @cached_property
    def items(self) -> tuple[dict[str, ItemFindings], dict[str, ItemFindings]]:
        """Those that anyone who sees the result may see, and those that too few rated."""
        latest, names = self.latest, self.asked.options.names
        parts: tuple[Any, Any] = {}, {}
        for key, item in zip(latest.items, findings(latest.tally), strict=True):
            parts[given_away(item, len(latest.experts))][names[key]] = item
        return parts

    def result(self) -> RateResult:
        latest, (shown, few) = self.latest, self.items
        short = int((~latest.tally.quorate & latest.asked).sum())
        sizes = np.bincount(latest.camps).tolist()
        return {
            "round": latest.number,
            "verdict": latest.verdict,
            "headline": headline([*shown.values(), *few.values()], len(latest.experts)),
            "explanation": list(
                words.explanation(len(latest.answered), latest.seats, short, latest.decide)
            ),
            "experts": len(latest.experts),
            "items": shown,
            "camps": [size for size in sizes if not too_few(size)],
            "groups": self._public_groups() if self.settings.show_groups else [],
        }

    def _public_groups(self) -> list[GroupRatings]:
        """Each item is a result of its own, and a large group may have only one rater of it."""
        assert self.kept
        rounds = self.kept.raters
        shown = [
            groups_to_show([each.get(item, {}) for each in rounds]) for item in self.latest.items
        ]
        groups = self._groups(lambda name, column: name in shown[column])
        return [group for group in groups if any(group["counts"])]

    def _groups(self, shown: Callable[[str, int], bool]) -> list[GroupRatings]:
        def group(name: str) -> GroupRatings:
            tally = self.latest.by_group[name]
            at = [c if c is not None and shown(name, c) else None for c in self.columns]
            return {
                "name": name,
                "size": int(self.latest.members[name].sum()),
                "counts": [None if c is None else tally.counts[c].tolist() for c in at],
                "verdicts": [None if c is None else cast(Any, tally.verdicts[c]) for c in at],
            }

        return list(map(group, self.latest.members))

    def _positions(self, keys: Collection[str]) -> list[int]:
        return [at for at, key in enumerate(self.offered) if key in keys]

    def _form(self) -> RatingForm:
        settings = self.settings
        runs = groupby(enumerate(self.asked.options.offered), lambda each: each[1].section)
        starts = [(title, next(run)[0]) for title, run in runs]
        return {
            "scale": (settings.scale[0], settings.scale[1]),
            "labels": list(settings.labels) if settings.labels else None,
            "high": settings.high,
            "low": settings.low,
            "rule": words.rule(settings),
            "sections": [{"title": title, "start": at} for title, at in starts if title or at],
        }

    def _reworded(self) -> dict[str, list[str]]:
        options = self.asked.options
        earlier = {o.name: [e.name for e in options.earlier_wordings(o)] for o in options.offered}
        return {name: wordings for name, wordings in earlier.items() if wordings}

    def round(self, *, with_result: bool) -> RateAsking:
        return {**self._form(), "asks": self._positions(self.asks), "reworded": self._reworded()}

    def console(self, name_of: NameOf) -> RateConsole:
        return {
            "form": self._form(),
            "next_asks": self._positions(set(to_ask(self.asked))),
            "few": self.items[1] if self.kept else {},
            "by_group": self._groups(lambda name, column: True) if self.kept else [],
            "reworded": self._reworded(),
        }

    def standing(self, seat_id: str) -> RateStanding | None:
        if (row := self.rows.get(seat_id)) is None:
            return None
        rated = int((self.latest.ratings[row] >= 0).sum())
        return {"cluster": int(self.latest.camps[row]) + 1, "rated": rated}

    @cached_property
    def _lasts(self) -> NDArray[Any]:
        """(m, on offer) as a seat is told them. The two negative codes count from the end."""
        ratings = np.pad(self.latest.ratings, ((0, 0), (0, 1)), constant_values=UNANSWERED)
        told = np.array([*self.latest.settings.points, None, "cannot_judge"], object)
        return told[ratings[:, [-1 if column is None else column for column in self.columns]]]

    def seat(self, seat_id: str, stored: Stored | None) -> RateSeat:
        said, row = stored.answer if stored else {}, self.rows.get(seat_id)
        remaining = len(self.asks.difference(said.get("ratings", ())))
        return {
            "step": "rate" if remaining else "answered",
            "task": "rate",
            "answer": cast("RateAnswer | None", renamed(said, self.offered) or None),
            "remaining": remaining,
            "last": None if row is None else self._lasts[row].tolist(),
        }
