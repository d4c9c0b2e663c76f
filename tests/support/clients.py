"""Moderators and experts as scripts: through the API and sockets, with nothing from inside."""

import json
import time

import httpx
from websockets.sync.client import connect

from tests.support.services import eventually

OPTIONS = ["Boats", "Medics", "Scouts"]


class Refused(AssertionError):
    def __init__(self, response):
        self.status = response.status_code
        super().__init__(f"{self.status} {response.request.url.path}: {response.text[:500]}")


class Caller:
    """`call` gives the JSON reply or raises Refused; `request` gives the response as it is."""

    def __init__(self, url, token=None, prefix=""):
        self.url, self.token, self.prefix = url, token, prefix
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        # No certificates to load, which takes longer than most tests.
        self.http = httpx.Client(headers=self.headers, timeout=60, verify=False, trust_env=False)

    def request(self, method, path, body=None, **options):
        return self.http.request(method, f"{self.url}/api{self.prefix}{path}", json=body, **options)

    def call(self, method, path, body=None, **options):
        response = self.request(method, path, body, **options)
        if not response.is_success:
            raise Refused(response)
        return response.json()


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.heard = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def next(self, wanted=lambda message: True, seconds=30):
        deadline = time.monotonic() + seconds
        while True:
            self.heard.append(json.loads(self.connection.recv(deadline - time.monotonic())))
            if wanted(self.heard[-1]):
                return self.heard[-1]

    def state(self, wanted=lambda state: True):
        """The next pushed state that is `wanted`."""
        return self.next(lambda m: m["type"] == "state" and wanted(m["state"]))["state"]

    def send(self, message):
        """Gives the `saved` or `error` that comes back."""
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))
        return self.next(lambda reply: reply["type"] in ("saved", "error"))

    def answer(self, id, round, answer):
        return self.send({"type": "answer", "id": id, "round": round, "answer": answer})


class InMeeting(Caller):
    def __init__(self, url, token, meeting_id):
        super().__init__(url, token, f"/meetings/{meeting_id}")
        self.meeting_id = meeting_id

    def state(self, wanted=lambda state: True):
        """The caller's state, once it is `wanted`."""
        return eventually(lambda: wanted(state := self.call("GET", "/state")) and state)

    def socket(self, **options):
        address = f"{self.url.replace('http', 'ws', 1)}/ws{self.prefix}"
        options = {"additional_headers": self.headers, "proxy": None, "max_size": None, **options}
        return Socket(connect(address, **options).__enter__())


class Expert(InMeeting):
    def __init__(self, url, meeting, seat, token):
        super().__init__(url, token, meeting)
        self.id = seat

    def answer(self, answer, round=None):
        number = round or self.state()["round"]["number"]
        self.call("PUT", f"/rounds/{number}/answer", answer)

    def rank(self, *ranking, **more):
        self.answer({"ranking": list(ranking), **more})


class Meeting(InMeeting):
    """A meeting, as its moderator."""

    def __init__(self, url, token, id, code):
        super().__init__(url, token, id)
        self.id, self.code = id, code

    def join(self, name="Expert", **more):
        ticket = Caller(self.url).call("POST", "/join", {"code": self.code, "name": name, **more})
        return Expert(self.url, **ticket)

    def seat(self, count):
        return [self.join(f"Expert {number}") for number in range(1, count + 1)]

    def open(self, **options):
        return self.call("POST", "/rounds", options or None)["number"]

    def close(self):
        """Close the open round, and give the moderator's state with its result."""
        self.call("POST", f"/rounds/{self.state()['round']['number']}/close")
        return self.closed()

    def closed(self):
        state = self.state(
            lambda s: s["round"]["status"] == "closed" or s["next"]["action"] == "retry"
        )
        assert state["round"]["status"] == "closed", state["job"]
        return state

    def play(self, answers):
        """One whole round, from pairs of an expert and their answer."""
        number = self.open()
        for expert, answer in answers:
            expert.answer(answer, number)
        return self.close()

    def decide(self, choice="Boats", reason="It reaches the most people."):
        self.call("POST", "/decision", {"choice": choice, "reason": reason})

    def record(self, **params):
        return self.call("GET", "/record", params=params)

    def output(self, job):
        """A job's output, once it is done."""
        path = f"/jobs/{job['id']}"
        eventually(lambda: self.call("GET", path)["status"] in ("done", "failed"), 90)
        response = self.request("GET", f"{path}/output")
        assert response.is_success, response.text
        return response

    def export(self, format, **more):
        return self.output(self.call("POST", "/exports", {"format": format, **more})).content


class Moderator(Caller):
    def create(self, title="Which plan goes first?", alternatives=OPTIONS, **more):
        made = self.call(
            "POST", "/meetings", {"title": title, "alternatives": alternatives, **more}
        )
        return Meeting(self.url, self.token, made["id"], made["code"])
