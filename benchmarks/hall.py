"""One real meeting full of sockets, and the moments of it that are timed."""

import asyncio
import random
import time
from typing import Any

import orjson

from benchmarks import crowd
from decisions.simulation.casts import generate
from tests.support.site import Site

TRUST_STATEMENTS = 8
# Tight enough that no room agrees and most experts get advice, which is the larger load.
SETTINGS = {"backing_threshold": 1, "cluster_threshold": 0.9, "group_threshold": 0.9}


def _is_state(message: bytes) -> bool:
    return message.startswith(b'{"type":"state"')


def is_saved(message: bytes) -> bool:
    return b'"saved"' in message[:20]


def first_answers(experts: int, options: int, seed: int) -> tuple[list[str], list[Any]]:
    cast = generate(experts, options, seed=seed)
    return list(cast.options), [expert.first for expert in cast.experts]


def messages(answers: list[Any], number: int, id: str = "") -> list[bytes]:
    head = {"type": "answer", "id": id or f"round {number}", "round": number}
    return [orjson.dumps({**head, "answer": answer}) for answer in answers]


class Hall:
    def __init__(self, site: Site, experts: int, seed: int, options: int = 8):
        self.url = site.url
        question, self.answers = self.question(experts, options, seed)
        self.meeting = site.moderator().create(**question, drill=True)
        people = [{"name": f"Simulated expert {number + 1}"} for number in range(experts)]
        self.tickets = self.meeting.call("POST", "/seats", {"people": people})
        self.headers = [{"Authorization": f"Bearer {t['token']}"} for t in self.tickets]
        address = self.address = (
            f"{site.url.replace('http', 'ws', 1)}/ws/meetings/{self.meeting.id}"
        )
        self.phones = [crowd.Phone(address, headers) for headers in self.headers]
        self.console = crowd.Phone(address, self.meeting.headers)
        self.chance = random.Random(seed)
        # The latest round, and how many of them earlier questions had.
        self.number = self.earlier_rounds = 0

    def question(self, experts: int, options: int, seed: int) -> tuple[dict[str, Any], list[Any]]:
        """As the API takes it, and each expert's first answer."""
        names, answers = first_answers(experts, options, seed)
        return {"alternatives": names, "settings": SETTINGS}, answers

    def revised(self) -> list[Any]:
        """A tenth hold, with a reason; the rest go part of the way, so that the room stays open."""
        return [
            {"follow": 0.6} if seat % 10 else {"hold": True, "reason": f"Simulated reason {seat}"}
            for seat in range(len(self.phones))
        ]

    def import_trust(self) -> None:
        names = [ticket["name"] for ticket in self.tickets]
        lines = ["from,to,trust"]
        for name in names:
            named = [n for n in self.chance.sample(names, TRUST_STATEMENTS + 1) if n != name]
            lines += [
                f"{name},{other},{self.chance.uniform(0.05, 1):.2f}"
                for other in named[:TRUST_STATEMENTS]
            ]
        file = {"file": ("trust.csv", "\n".join(lines).encode())}
        self.meeting.call("POST", "/uploads/trust", files=file, data={"preview": "false"})

    async def answer_by_http(self, at_once: int) -> float:
        path = f"/api/meetings/{self.meeting.id}/rounds/{self.number}/answer"
        calls = [
            crowd.Call("PUT", path, headers, answer)
            for headers, answer in zip(self.headers, self.answers, strict=True)
        ]
        return await crowd.call_all(self.url, calls, at_once)

    async def join_more(self, count: int) -> float:
        call = crowd.Call("POST", "/api/join", {}, {"code": self.meeting.code, "name": "Latecomer"})
        return await crowd.call_all(self.url, [call] * count)

    async def connect(self) -> float:
        """Until every socket holds its state."""
        await self.console.connect(_is_state)
        return await crowd.connect_all(self.phones, _is_state)

    def drop(self) -> None:
        crowd.drop_all([self.console, *self.phones])

    async def _moderate(self, path: str, wanted: crowd.Wanted) -> float:
        arrivals = [phone.expect(wanted) for phone in self.phones]
        start = time.perf_counter()
        call = crowd.Call("POST", f"/api/meetings/{self.meeting.id}{path}", self.meeting.headers)
        await crowd.call_all(self.url, [call])
        return await crowd.last_of(start, arrivals)

    def _mark(self, status: bytes) -> bytes:
        return b'"round":{"number":%d,"ordinal":%d,"status":"%s"' % (
            self.number,
            self.number - self.earlier_rounds,
            status,
        )

    async def open(self) -> float:
        self.number += 1
        mark = self._mark(b"open")
        return await self._moderate("/rounds", lambda message: mark in message)

    async def answer(self, answers: list[Any]) -> float:
        """Until the last durable acknowledgement."""
        return await crowd.send_all(self.phones, messages(answers, self.number), is_saved)

    async def close(self) -> float:
        """Until the last expert holds the result and their own advice."""
        mark = self._mark(b"closed")
        return await self._moderate(f"/rounds/{self.number}/close", lambda m: mark in m)

    def check_nothing_lost(self) -> None:
        """After a close: each socket got its own state, with its answer in the result."""
        states = [orjson.loads(phone.found)["state"] for phone in self.phones]
        assert [state["seat"]["id"] for state in states] == [t["seat"] for t in self.tickets]
        assert all(state["answer"] and state["opinion"] for state in states), "an answer was lost"

    async def settle(self) -> None:
        """Let states, presence and the firmness job finish, so that each figure is its own."""
        await asyncio.sleep(0.6 + len(self.phones) / 4000)
        await asyncio.to_thread(
            self.meeting.state, lambda s: s["firmness"] is not None or not s["result"]
        )

    async def start_over(self) -> None:
        """Void the round, so that the next is a first round again, clustering included."""
        body = {"reason": "To measure it again."}
        await asyncio.to_thread(self.meeting.call, "POST", f"/rounds/{self.number}/void", body)
