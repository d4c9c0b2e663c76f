"""What an expert sees: their own answer, advice and standing, and the group."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import orjson

from decisions.method import panel
from decisions.method.analysis import BEHAVIOURS
from decisions.method.answers import renamed, tiers
from decisions.method.limits import SMALLEST_SHOWN
from decisions.method.opinions import contradictions
from decisions.method.result import Floats, RoundResult
from decisions.method.standing import standing
from decisions.models import Meeting, Round, Seat
from decisions.state.room import Room

_NO_OPINION: dict[str, Any] = dict.fromkeys(("opinion", "cluster", "standing")) | {"advice": []}


class SeatRow(NamedTuple):
    id: str
    name: str
    status: str
    revision: int
    trust: str
    dissent: str
    token_digest: str


class SeatState(NamedTuple):
    seat_id: str
    token_digest: str
    revision: int
    json: bytes


def _dumps(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


class _Positions:
    """Where each expert stands in a result, laid out for the options now on offer."""

    def __init__(self, room: Room, result: RoundResult):
        self.result = result
        self.row = {expert: row for row, expert in enumerate(result.experts)}
        keys, offered = result.alternatives, [option.key for option in room.options.offered]
        first, second = np.triu_indices(len(keys), 1)
        q, n = len(first), len(keys)
        # Where each cell of the matrix is found in [p, 1 - p, 0.5, NaN].
        cells = np.full((n + 1, n + 1), 2 * q + 1)
        cells[first, second], cells[second, first] = np.arange(q), q + np.arange(q)
        cells[range(n), range(n)] = 2 * q
        at = [keys.index(key) if key in keys else n for key in offered]
        self.cells = cells[np.ix_(at, at)]
        self.pairs = [
            (room.names[keys[i]], room.names[keys[j]]) for i, j in zip(first, second, strict=True)
        ]
        current = room.round
        fresh = current and current.kind == "fresh" and current.status != Round.Status.CLOSED
        on_offer = np.isin(keys, offered) & (not fresh)
        self.advised = ~np.isnan(result.advice.values) & on_offer[first] & on_offer[second]
        self.judged = dict(zip(keys, ~result.unseen.T, strict=True))
        sizes = np.bincount(result.clustering.labels)
        self.clusters = [self._cluster(k, int(size)) for k, size in enumerate(sizes)]
        givers = result.conduct.cover[:, 0].astype(int)
        self.covered = np.bincount(givers, minlength=len(result.experts))
        self.waived, ledger = room.waived, result.ledger
        before = standing(ledger.factors[:, :-1], ledger.recovered[:, :-1])
        self.stood = dict(zip(ledger.experts, before.tolist(), strict=True))

    def matrix(self, pairs: Floats) -> Floats:
        return np.concatenate((pairs, 1 - pairs, (0.5, np.nan))).round(6)[self.cells]

    def _cluster(self, k: int, size: int) -> orjson.Fragment | None:
        if size < SMALLEST_SHOWN:
            return None
        consensus = self.result.consensus
        cluster = {
            "size": size,
            "opinion": self.matrix(consensus.cluster_opinions[k]),
            "consensus": consensus.clusters[k],
            "consensus_if_followed": self.result.advice.clusters_if_followed[k],
        }
        return orjson.Fragment(_dumps(cluster))

    def of(self, row: int) -> dict[str, Any]:
        result, conduct = self.result, self.result.conduct
        asked = self.advised[row].nonzero()[0]
        values = result.advice.values[row, asked].tolist()
        judged = None
        if conduct.judged[row]:
            judged = {
                "flags": [b for b, up in zip(BEHAVIOURS, conduct.flags[row], strict=True) if up],
                "altruism": conduct.altruism[row],
                "factor": conduct.factor[row],
            }
        return {
            "opinion": self.matrix(result.opinions[row]),
            "cluster": self.clusters[result.clustering.labels[row]],
            "advice": [(*self.pairs[p], v) for p, v in zip(asked.tolist(), values, strict=True)],
            "standing": {
                "value": result.standing[row],
                "before": self.stood[result.experts[row]],
                "waived": result.experts[row] in self.waived,
                "judged": judged,
                "covered": self.covered[row],
            },
        }


class _Renderer:
    def __init__(self, room: Room):
        self.revision, self.round, self.names = room.revision, room.round, room.names
        self.open = bool(room.round and room.round.status == Round.Status.OPEN)
        public = room.public
        self.over = bool(public["decision"] or public["meeting"]["archived"])
        self.alternatives = public["alternatives"]
        self.focused = bool(room.round and public["round"]["focus"])
        self.offered = {option.key: option.name for option in room.options.offered}
        self.late = [option for option in room.options.offered if option.added]
        self.positions = _Positions(room, room.result) if room.result else None
        group = None
        if self.positions and not room.withheld:
            group = self.positions.matrix(self.positions.result.consensus.collective)
        # Serialised once, and spliced into each seat's object.
        self.common = b"," + _dumps({**public, "role": "seat", "group": group})[1:]
        # Someone at the locked door is told only what they are waiting for.
        self.outside = b"," + _dumps(_outside(public))[1:]

    def __call__(self, seat: SeatRow, stored: tuple[panel.Answer, int, bool] | None) -> SeatState:
        revision = self.revision + seat.revision
        row = self.positions.row.get(seat.id) if self.positions else None
        own = self.positions.of(row) if self.positions and row is not None else _NO_OPINION
        # An answer that was only about withdrawn options is asked for again.
        answer = (renamed(stored[0], self.offered) or None) if stored else None
        unjudged = self._unjudged(row, stored) if self.late else []
        state = {
            "revision": revision,
            "seat": {"id": seat.id, "name": seat.name, "status": seat.status},
            "step": self._step(seat, own, answer, unjudged),
            # The step that changing an answer goes back to.
            "task": self._step(seat, own, None, []),
            "answer": answer,
            "answer_revision": stored[1] if stored else 0,
            "entered": bool(stored and stored[2]),
            "contradictions": self._contradictions(answer) if answer else [],
            "unjudged": unjudged,
            "trust": orjson.Fragment(seat.trust),
            "dissent": seat.dissent or None,
            **own,
        }
        common = self.outside if seat.status == Seat.Status.WAITING else self.common
        return SeatState(seat.id, seat.token_digest, revision, _dumps(state)[:-1] + common)

    def _contradictions(self, answer: panel.Answer) -> list[tuple[str, str]]:
        """Only a loop of pairs can contradict itself, and only an open round can mend it."""
        pairs = answer.get("pairs") or answer.get("ratios") or ()
        options = {option for pair in pairs for option in pair[:2]}
        if len(pairs) < max(3, len(options)) or not self.open:
            return []
        return contradictions(answer, self.alternatives)

    def _unjudged(
        self, row: int | None, stored: tuple[panel.Answer, int, bool] | None
    ) -> list[str]:
        """Options that were added after this expert gave their view."""
        if (row is None and stored is None) or (stored and "abstain" in stored[0]):
            return []
        judged = self.positions.judged if self.positions and row is not None else {}
        return [
            option.name
            for option in self.late
            if not (option.key in judged and judged[option.key][row])
            and not (stored and _covers(stored[0], option.key, stored[1] > option.added))
        ]

    def _step(
        self, seat: SeatRow, own: dict[str, Any], answer: panel.Answer | None, unjudged: list[str]
    ) -> str:
        current = self.round
        if self.over:
            return "over"
        if seat.status == Seat.Status.WAITING:
            return "door"
        if current is None or (current.status == Round.Status.CLOSED and not self.positions):
            return "lobby"
        if current.status != Round.Status.OPEN:
            return "computing" if current.status == Round.Status.COMPUTING else "result"
        if answer is not None:
            return "new" if unjudged else "answered"
        if own is _NO_OPINION:
            return "first"
        if current.kind == "revision":
            return "advice" if own["advice"] else "no-advice"
        if self.focused:
            return "focus"
        return "new" if unjudged else "review"


def _outside(common: dict[str, Any]) -> dict[str, Any]:
    empty: dict[str, Any] = {
        name: [] if isinstance(value, list) else None for name, value in common.items()
    }
    meeting = {**common["meeting"], "briefing": ""}
    return {**empty, "role": "seat", "group": None, "meeting": meeting}


def _covers(answer: panel.Answer, key: str, given_since: bool) -> bool:
    if any(key in pair[:2] for form in ("pairs", "ratios", "new") for pair in answer.get(form, ())):
        return True
    if "ranking" in answer:
        ranked = any(key in place for place in tiers(answer["ranking"]))
        return ranked or (key in answer["among"] if "among" in answer else given_since)
    return key in answer.get("scores", ())


_renderers: WeakKeyDictionary[Room, _Renderer] = WeakKeyDictionary()


def seat_states(meeting: Meeting, seat_ids: Collection[str]) -> Iterator[SeatState]:
    """These seats' states, in two queries however many they are. Removed seats have none."""
    room = Room.of(meeting)
    if room not in _renderers:
        _renderers[room] = _Renderer(room)
    render = _renderers[room]
    seats = Seat.objects.filter(pk__among=seat_ids).exclude(status=Seat.Status.REMOVED)
    rows = [SeatRow._make(row) for row in seats.values_list(*SeatRow._fields)]
    current = meeting.round
    answers = {}
    if current and current.voided is None:
        answers = current.latest_answers(seat_ids)
    return (render(seat, answers.get(seat.id)) for seat in rows)
