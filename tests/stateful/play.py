"""One meeting, played by chance on a real server, and told to the model move by move."""

import signal
import uuid
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import combinations, count
from random import Random

from tests.stateful import checks
from tests.stateful.model import Model, Option, Said
from tests.support.clients import OPTIONS, Expert, InMeeting, Meeting
from tests.support.services import eventually

COMMON_REASONS = ("The bridge is down.", "It is getting dark & cold.", "水位は上昇中")


@dataclass
class Message:
    """An answer in a phone's outbox."""

    seat: str
    round: int
    id: str
    answer: dict
    said: Said
    saved: bool = False


@dataclass
class Write:
    """What a moderator pressed, with the state that they were looking at."""

    by: Meeting
    request: tuple
    headers: dict
    subject: object
    """Once another write has changed this, this one must do nothing."""
    after: int
    """How many writes had been done."""
    effect: Callable
    possible: Callable


class Play(ExitStack):
    def __init__(self, site, seed):
        super().__init__()
        self.site, self.chance, self.serial = site, Random(seed), count(1)
        self.model = Model("Which plan goes first?", OPTIONS)
        self.chair = site.moderator().create(self.model.question["title"])
        deputy = Meeting(site.url, site.token("deputy"), self.chair.id, self.chair.code)
        self.chair.call("POST", "/deputies", {"name": "deputy"})
        self.moderators = [self.chair, deputy]
        token = self.chair.call("POST", "/screen-link")["token"]
        self.screen = InMeeting(site.url, token, self.chair.id)
        self.experts, self.sockets = {}, {}
        self.outbox, self.delivered = [], []
        self.delayed, self.done = [], []
        # The subject of each write that has had an effect.
        self.changed = []
        self.moves = 0

    def run(self, moves, restarts):
        weights = {
            self.answer: 30,
            self.answer_across_a_change: 5,
            self.deliver_late: 7,
            self.deliver_again: 3,
            self.enter_answer: 2,
            self.join: 2,
            self.step: 4,
            self.void: 1.5,
            self.add_option: 3,
            self.rename_option: 2,
            self.withdraw_option: 3,
            self.remove_seat: 1.5,
            self.bring_back: 1,
            self.merge: 1,
            self.hide: 3,
            self.edit: 2,
            self.post_update: 0.5,
            self.write_late: 5,
            self.write_again: 3,
        }
        plan = [self.join] * self.chance.randint(2, 7)
        plan += self.chance.choices(list(weights), list(weights.values()), k=moves)
        for _ in range(restarts):
            plan.insert(self.chance.randrange(len(plan)), self.restart)
        for move in [*plan, self.decide]:
            told = self.moves
            move()
            if self.moves > told:
                self.check(thoroughly=move in (self.step, self.void, self.restart, self.decide))

    def tell(self, event, *detail):
        """pytest shows the story of a run that fails."""
        self.moves += 1
        print(event, *detail)

    def pick(self, items):
        return self.chance.choice(items) if items else None

    def socket_of(self, caller):
        if caller not in self.sockets:
            self.sockets[caller] = self.enter_context(caller.socket(max_queue=None))
        return self.sockets[caller]

    def restart(self):
        how = self.chance.choice([signal.SIGKILL, signal.SIGTERM])
        self.tell("restart", how.name)
        self.site.webs[0].stop(how)
        self.site.webs[0].start()
        self.sockets.clear()

    # Experts

    def join(self):
        expert = self.chair.join(f"Simulated expert {next(self.serial)}", simulated=True)
        self.experts[expert.id] = expert
        self.model.seats.append(expert.id)
        self.tell("join", expert.id)

    def compose(self, seat):
        chance, names = self.chance, [option.name for option in self.model.offered]
        some = chance.sample(names, chance.randint(2, len(names)))
        order = chance.sample(names, len(names))

        def pairs(values):
            return [[a, b, chance.choice(values)] for a, b in combinations(some, 2)]

        forms = [
            *[{"ranking": order}] * 4,
            {"ranking": order, "among": names},
            {"ranking": [order[:2], *order[2:]]},
            {"ranking": order[:1], "among": names},
            {"scores": {name: chance.randint(0, 10) for name in some}, "scale": [0, 10]},
            {"pairs": pairs([0, 0.25, 0.5, 0.7, 1])},
            {"ratios": pairs([0.2, 1, 3, 9])},
            {"abstain": True},
        ]
        if seat in self.model.holders:
            forms += [{"follow": 1}, {"follow": 0.5}, {"hold": True}]
            forms += [{"hold": True, "new": pairs([0.2, 0.9])[:1]}]
        reason = chance.choice([None, self.pick(COMMON_REASONS), f"Reason {next(self.serial)}"])
        answer = chance.choice(forms) | ({"reason": reason} if reason else {})
        said = Said.read(answer, self.model.options)
        return Message(seat, self.model.open_round.number, f"m{next(self.serial)}", answer, said)

    def answer(self):
        if not self.model.open_round:
            return self.step()
        if seat := self.pick(self.model.seated):
            message = self.compose(seat)
            if self.chance.random() < 0.25:
                self.outbox.append(message)
                self.tell("held back", seat, message.id, message.answer)
            else:
                self.deliver(message)
        return None

    def answer_across_a_change(self):
        """The options change while they write their reason."""
        if self.model.open_round and (seat := self.pick(self.model.seated)):
            message = self.compose(seat)
            self.pick([self.add_option] * 2 + [self.rename_option, self.withdraw_option])()
            self.deliver(message, "late answer")

    def deliver_late(self):
        if message := self.pick(self.outbox):
            self.outbox.remove(message)
            self.deliver(message, "late answer")

    def deliver_again(self):
        if message := self.pick(self.delivered):
            self.deliver(message, "repeated answer")

    def deliver(self, message, event="answer"):
        expert, current = self.experts[message.seat], self.model.open_round
        seated = message.seat in self.model.seated
        by_socket = seated and self.chance.random() < 0.5
        if by_socket:
            reply = self.socket_of(expert).answer(message.id, message.round, message.answer)
            status = reply.get("status", 200)
        else:
            path, params = f"/rounds/{message.round}/answer", {"id": message.id}
            status = expert.request("PUT", path, message.answer, params=params).status_code
        way = "socket" if by_socket else "HTTP"
        self.tell(event, message.seat, message.id, message.answer, way, status)
        left = message.said.about(self.model.offered)
        if not seated:
            assert status in (401, 404)
        elif message.saved:
            assert status == 200
        elif not current or current.number != message.round:
            assert status == 409
        elif not left:
            assert status == 422
        else:
            assert status == 200
            self.model.answer(message.seat, left)
            message.saved = True
            self.delivered.append(message)

    # Moderators

    def enter_answer(self):
        if (current := self.model.open_round) and (seat := self.pick(self.model.seated)):
            message = self.compose(seat)
            self.tell("entered", seat, message.answer)
            path = f"/seats/{seat}/rounds/{current.number}/answer"
            self.pick(self.moderators).call("PUT", path, message.answer)
            self.model.answer(seat, message.said, entered=True)
            self.changed.append("an answer")

    def press(self, subject, effect, *request, possible=lambda: True):
        """The request goes now, or is on its way until `write_late`."""
        by = self.pick(self.moderators)
        headers = {
            "Seen-Revision": str(by.state()["revision"]),
            "Idempotency-Key": uuid.uuid4().hex,
        }
        write = Write(by, request, headers, subject, len(self.changed), effect, possible)
        if self.chance.random() < 0.25:
            self.delayed.append(write)
            self.tell("delayed", *request)
        else:
            self.send(write, "write")

    def write_late(self):
        if write := self.pick(self.delayed):
            self.delayed.remove(write)
            self.send(write, "late write")

    def send(self, write, event):
        reply = write.by.request(*write.request, headers=write.headers)
        self.tell(event, *write.request, reply.status_code)
        since = self.changed[write.after :]
        if write.subject in since:
            # It may be refused, or have nothing left to do. The checks show that it did nothing.
            assert reply.status_code < 500, reply.text
        elif reply.is_success:
            assert write.possible()
            write.effect(reply.json())
            self.done.append(write)
            self.changed.append(write.subject)
        else:
            assert reply.status_code == 409, reply.text
            assert not write.possible() or (since and reply.json().get("stale")), reply.text

    def write_again(self):
        """As when the reply was lost."""
        if write := self.pick(self.done):
            reply = write.by.request(*write.request, headers=write.headers)
            self.tell("repeated write", *write.request, reply.status_code)
            assert (reply.status_code, reply.json().get("done")) == (409, True), reply.text

    def step(self):
        model = self.model
        if not model.open_round:
            self.press("rounds", lambda _: model.open(), "POST", "/rounds")
        else:
            path = f"/rounds/{model.open_round.number}/close"
            self.press(
                "rounds", lambda _: model.close(), "POST", path, possible=model.holders_at_a_close
            )

    def void(self):
        if standing := [past for past in self.model.rounds if not past.voided]:
            past, why = standing[-1], {"reason": "The question was misread."}
            path = f"/rounds/{past.number}/void"
            self.press("rounds", lambda _: self.model.void(past), "POST", path, why)

    def change_option(self, option, path, body, **fields):
        def effect(_):
            vars(option).update(fields)
            if option not in self.model.options:
                self.model.options.append(option)

        self.press("options", effect, "POST", f"/options{path}", {"name": option.name, **body})

    def add_option(self):
        if len(self.model.offered) < 5:
            withdrawn = [option for option in self.model.options if not option.offered]
            option = self.pick([*withdrawn[:1], Option(f"Plan {next(self.serial)}")])
            self.change_option(option, "", {}, offered=True)

    def rename_option(self):
        name = f"Plan {next(self.serial)}"
        self.change_option(self.pick(self.model.offered), "/rename", {"to": name}, name=name)

    def withdraw_option(self):
        if len(self.model.offered) > 2:
            self.change_option(self.pick(self.model.offered), "/withdraw", {}, offered=False)

    def remove_seat(self):
        if seat := self.pick(self.model.seated):
            self.press(seat, lambda _: self.model.removed.add(seat), "DELETE", f"/seats/{seat}")

    def bring_back(self):
        def effect(link):
            self.model.removed.remove(seat)
            self.experts[seat] = Expert(self.site.url, self.chair.id, seat, link["token"])

        gone = self.model.removed - self.model.merged
        if seat := self.pick([seat for seat in self.model.seats if seat in gone]):
            self.press(seat, effect, "POST", f"/seats/{seat}/reissue")

    def merge(self):
        if len(self.model.seated) < 2:
            return
        both = self.chance.sample(self.model.seated, 2)
        kept = self.pick(self.moderators).call("POST", "/merge", {"seats": both})["seat"]
        [dropped] = set(both) - {kept}
        self.tell("merge", dropped, "into", kept)
        self.model.merge(kept, dropped)
        self.changed.append(dropped)
        # Either phone now speaks for the seat that remains.
        token = self.experts[self.pick(both)].token
        self.experts[kept] = Expert(self.site.url, self.chair.id, kept, token)
        for message in (*self.outbox, *self.delivered):
            if message.seat == dropped:
                message.seat = kept

    def hide(self):
        if reason := self.pick(self.model.reasons):
            number, seat, text = reason
            [id] = [r["id"] for r in self.reasons() if (r["round"], r["seat"]) == (number, seat)]
            hidden = text not in self.model.hidden
            flip = self.model.hidden.add if hidden else self.model.hidden.discard
            self.press(text, lambda _: flip(text), "PUT", f"/reasons/{id}", {"hidden": hidden})

    def edit(self):
        part = self.pick(list(self.model.question))
        change = {part: f"Wording {next(self.serial)}"}
        self.press(part, lambda _: self.model.question.update(change), "PATCH", "", change)

    def post_update(self):
        text = f"Update {next(self.serial)}"
        self.press(
            text, lambda _: self.model.updates.append(text), "POST", "/updates", {"text": text}
        )

    def decide(self):
        choice, reason = self.pick(self.model.offered).name, "It reaches the most people."
        self.tell("decide", choice)
        self.pick(self.moderators).decide(choice, reason)
        self.model.decide(choice, reason)

    # What everyone sees

    def reasons(self):
        pages = range(1, self.chair.call("GET", "/reasons")["pages"] + 1)
        replies = [self.chair.call("GET", "/reasons", params={"page": page}) for page in pages]
        return [reason for reply in replies for reason in reply["reasons"]]

    def check(self, thoroughly):
        model, moderator = self.model, self.pick(self.moderators)
        console = moderator.state(lambda state: state["next"]["action"] != "wait")
        callers = [self.screen, *(self.experts[seat] for seat in model.seated)]
        screen, *seats = states = [caller.state() for caller in callers]
        checks.check_states(model, console, screen, dict(zip(model.seated, seats, strict=True)))
        checks.check_reasons(model, self.reasons(), screen["reasons"])
        if thoroughly:
            for caller, state in zip([moderator, *callers], [console, *states], strict=True):
                self.wait_for_push(caller, state)
            checks.check_record(model, moderator.record(), console)
            checks.check_brief(model, moderator.export("brief.html").decode(), console)
        if model.decision:
            exported = {"file": ("record.json", moderator.export("record.json"))}
            self.site.moderator().call("POST", "/records", files=exported)
            for seat in model.seated[:1]:
                checks.check_brief(model, self.brief_of(seat), console, for_a_seat=True)

    def brief_of(self, seat):
        expert = self.experts[seat]

        def page():
            reply = expert.http.get(f"{self.site.url}/m/{self.chair.id}/brief")
            return reply.raise_for_status().status_code == 200 and reply.text

        return eventually(page)

    def wait_for_push(self, caller, state):
        """A page that has been open all along comes to show what a fresh one does."""

        def same(pushed):
            fields = (*checks.SHARED, "answered", "answer", "opinion", "advice", "step")
            return all(pushed.get(name) == state.get(name) for name in fields)

        socket = self.socket_of(caller)
        heard = [message["state"] for message in socket.heard if message["type"] == "state"]
        if not (heard and same(heard[-1])):
            socket.state(same)
