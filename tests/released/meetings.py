"""The meetings that `make` holds on a release. README.md says where each is left."""

from itertools import pairwise

from tests.released.frozen import DEPUTY
from tests.support.claims import claim, confirm_all
from tests.support.clients import Meeting

OPTIONS = ["Boats", "Medics", "Scouts", "Drones"]
# Thresholds that a divided room misses, and ones that it meets at once.
STRICT = {"cluster_threshold": 0.9, "group_threshold": 0.93, "clusters": 2}
LAX = {"cluster_threshold": 0.5, "group_threshold": 0.5, "clusters": 2}
HIDDEN = "The crew of the second boat cannot be trusted."
REASONS = [
    "The ground floors will be under water before dark.",
    "Debris under the bridge could capsize a loaded boat.",
    "水位は上昇中 — the gauge reads 4.2 m & rising <fast>.",
]


def whole_view(place, options):
    """Two camps, in every form of answer."""
    order = options[place % 2 :] + options[: place % 2]
    if place % 3 == 2:
        order[-2:] = order[:-3:-1]
    return [
        {"ranking": order},
        {"ranking": [order[0], order[1:]]},
        {"scores": {name: 9 - 2 * at for at, name in enumerate(order)}, "scale": [0, 10]},
        {"ratios": [[a, b, 3] for a, b in pairwise(order)]},
        {"ranking": order[:2]},
    ][place % 5]


def partial_view(place, options):
    """Pairs that leave options out, do not connect, or connect only through the last option."""
    a, b, *_, c, last = options if len(options) > 3 else [*options[:2], *options[1:]]
    pairs = [
        [(a, b)],
        [(b, a), (c, last)],
        [(a, last), (last, b)],
        [(last, a)],
        [(b, last), (a, b), (c, a)],
        [(b, a)],
    ][place % 6]
    return {"pairs": [[x, y, 0.95 - place / 50] for x, y in pairs if x != y]}


def revision(place, advice):
    """Following, refusing, going further, and going the other way on one pair."""
    a, b, value = advice[0]
    against = {"pairs": [[a, b, float(value < 0.5)]]}
    return [{"follow": 1}, {"hold": True}, {"follow": 1.6}, {"follow": 0.75}, against][place % 5]


class Held(Meeting):
    """A meeting, with what has to be remembered of it."""

    def __init__(self, chair, title, seats, view=whole_view, **more):
        made = chair.create(f"Simulated: {title}", OPTIONS, **more)
        super().__init__(made.url, made.token, made.id, made.code)
        self.view, self.repeats, self.jobs = view, [], []
        self.experts = [
            self.join(f"Simulated expert {number}", simulated=True)
            for number in range(1, seats + 1)
        ]
        self.tokens = {expert.id: expert.token for expert in self.experts}
        self.screen_token = self.call("POST", "/screen-link")["token"]

    def person(self, name):
        """A seat that can be claimed and merged, as one marked as simulated cannot."""
        expert = self.join(name)
        self.tokens[expert.id] = expert.token
        self.experts.append(expert)
        return expert

    def trust(self):
        for place, expert in enumerate(self.experts):
            others = [other for other in self.experts[place % 2 :: 2] if other is not expert]
            expert.call("PUT", "/trust", {other.id: 0.9 - place / 40 for other in others})

    def once(self, caller, method, path, **request):
        """A write that its sender may repeat, even after an upgrade."""
        caller.request(method, path, **request).raise_for_status()
        status = caller.request(method, path, **request).status_code
        request |= {"method": method, "path": path}
        self.repeats.append({"token": caller.token, "request": request, "status": status})

    def answers(self, first=None):
        """Those of the `first` so many who have yet to answer do so. Gives what they said."""
        given = {}
        for place, expert in enumerate(self.experts[:first]):
            state = expert.state()
            number, kind, focus = (state["round"][field] for field in ("number", "kind", "focus"))
            if state["answer"]:
                continue
            if kind == "revision" and state["advice"]:
                answer = revision(place, state["advice"])
            elif kind == "focus":
                answer = {"pairs": [[*sorted(focus[0]), 0.3 if place % 4 == 1 else 0.8]]}
            elif kind == "revision":
                answer = {"hold": True} if state["opinion"] else {"abstain": True}
            else:
                answer = self.view(place, state["alternatives"])
            answer["reason"] = HIDDEN if place == number else f"{REASONS[place % 3]} ({number})"
            path = f"/rounds/{number}/answer"
            expert.call("PUT", path, answer, params={"id": f"round-{number}"})
            given[expert.id] = answer
        return given

    def begin(self, kind, first=None, **options):
        self.open(**options)
        assert self.state()["round"]["kind"] == kind, self.state()["round"]
        self.answers(first)

    def hold(self, kind):
        self.begin(kind)
        self.close()

    def hide(self):
        reasons = self.call("GET", "/reasons")["reasons"]
        unkind = next(reason for reason in reasons if reason["text"] == HIDDEN)
        self.call("PUT", f"/reasons/{unkind['id']}", {"hidden": True})

    def waive(self):
        flag = next(flag for flag in self.call("GET", "/flags")["flags"] if flag["waivable"])
        self.call("POST", f"/seats/{flag['seat']}/waive", {"reason": "They had no signal."})

    def update(self, text):
        self.once(self, "POST", "/updates", body={"text": text}, headers={"Idempotency-Key": text})

    def object(self, expert, text, **more):
        self.once(expert, "POST", "/objections", body={"text": text, "id": text[:12], **more})


def eventful(chair):
    meeting = Held(
        chair,
        "which rescue plan goes first?",
        7,
        settings=STRICT,
        briefing="The river is rising by 20 cm an hour.",
        descriptions={"Boats": "Take people out, starting with the care home."},
        time_zone="Asia/Kathmandu",
    )
    call = meeting.call
    call("POST", "/deputies", {"name": DEPUTY})
    hydrologist, double = (meeting.person("Simulated hydrologist") for _ in range(2))
    namesakes = [meeting.person("Simulated medic") for _ in range(2)]
    call("POST", "/tell-apart", {"seats": [each.id for each in namesakes]})
    people = [{"name": "Simulated pilot", "email": "pilot@example.org"}, {"name": "Simulated cook"}]
    invited = call("POST", "/seats", {"people": people})
    meeting.tokens |= {link["seat"]: link["token"] for link in invited}
    meeting.trust()

    meeting.begin("first")
    call("PUT", f"/seats/{invited[0]['seat']}/rounds/1/answer", {"ranking": OPTIONS})
    survey = "expert,Boats,Medics,Scouts,Drones\nSimulated surveyor,2,1,3,4\n"
    call("POST", "/uploads/opinions", files={"file": ("survey.csv", survey)})
    meeting.close()
    meeting.hide()
    call("POST", "/merge", {"seats": [hydrologist.id, double.id]})
    meeting.experts.remove(double)
    meeting.begin("revision", 4)
    meeting.close()
    call("POST", "/rounds/2/void", {"reason": "Several read “first” as “most urgent”."})
    call("DELETE", f"/seats/{meeting.experts.pop().id}")
    meeting.hold("revision")

    meeting.waive()
    meeting.object(hydrologist, "The substation is about to flood.")
    meeting.object(meeting.experts[1], "No boat can pass under the bridge.", option="Boats")
    call("POST", f"/objections/{meeting.state()['objections'][0]['id']}/note")
    call("PATCH", "/settings", {"quorum": 0.6})
    meeting.update("The east bridge has been closed.")
    call("POST", "/options/rename", {"name": "Medics", "to": "Medical teams"})
    call("POST", "/options/withdraw", {"name": "Scouts"})
    meeting.begin("fresh", 4)
    call("POST", "/options", {"name": "Helicopter", "description": "Winch people from roofs."})
    meeting.answers()
    meeting.close()
    meeting.decide()
    hydrologist.call("PUT", "/dissent", {"text": "The shelter is still not ready."})
    meeting.experts[1].call("PUT", "/dissent", {"text": "This is taken back."})
    meeting.experts[1].call("DELETE", "/dissent")
    return meeting


def paper(chair):
    meeting = Held(chair, "the paper's rules", 6, settings={"preset": "paper", **STRICT})
    meeting.trust()
    meeting.hold("first")
    meeting.hold("revision")
    meeting.decide()
    return meeting


def archived(chair):
    meeting = Held(chair, "too few to show", 2, drill=True)
    meeting.hold("first")
    meeting.decide("Wait for daylight")
    meeting.call("PUT", "/archive", {"archived": True})
    return meeting


def cut_short(chair):
    meeting = Held(chair, "decided in mid-round", 6, partial_view, settings=STRICT)
    meeting.hold("first")
    meeting.call("POST", "/options/withdraw", {"name": "Drones"})
    meeting.open()
    meeting.answers(4)
    meeting.decide()
    meeting.closed()
    return meeting


def left_open(chair):
    meeting = Held(chair, "much is pending", 4, settings=STRICT)
    for name in "Simulated hydrologist", "Simulated medic", "Simulated medic":
        meeting.person(name)
    meeting.tokens["confirmed claim"] = claim(meeting, "Simulated hydrologist").token
    confirm_all(meeting)
    meeting.tokens["refused claim"] = claim(meeting, "Simulated medic").token
    [refused] = meeting.call("GET", "/namesakes")["claims"]
    meeting.call("POST", "/claims", {"claims": {refused["id"]: None}})
    meeting.tokens["waiting claim"] = claim(meeting, "Simulated hydrologist").token
    meeting.trust()
    meeting.hold("first")
    meeting.hide()
    meeting.hold("revision")
    meeting.begin("revision", 3)
    meeting.waive()
    meeting.call("POST", "/recluster")
    meeting.update("The power is out at the care home.")
    meeting.object(meeting.experts[0], "The dam upstream may give way.")
    return meeting


def revising(chair):
    meeting = Held(chair, "in mid-revision", 8, partial_view, settings=STRICT)
    meeting.trust()
    meeting.hold("first")
    meeting.begin("revision", 5)
    meeting.call("POST", "/options/withdraw", {"name": "Drones"})
    return meeting


def focusing(chair):
    meeting = Held(chair, "in mid-focus", 8, partial_view, settings=LAX)
    meeting.begin("first")
    meeting.call("POST", "/options/withdraw", {"name": "Drones"})
    meeting.close()
    meeting.begin("focus", 4, seconds=3600)
    return meeting


def lapsed(chair):
    meeting = Held(chair, "the timer ran out with no answer", 4, partial_view)
    meeting.open(seconds=1)
    meeting.state(lambda state: state["round"]["deadline"] is None)
    return meeting


def unopened(chair):
    meeting = Held(chair, "no round yet", 3)
    meeting.call("PUT", "/door", {"locked": True})
    late = meeting.join("Simulated latecomer")
    meeting.tokens[late.id] = late.token
    return meeting


def computing(chair):
    """`make` closes its round once the worker has gone."""
    meeting = Held(chair, "closed, and not yet computed", 5, settings=STRICT)
    meeting.hold("first")
    meeting.begin("revision")
    return meeting


MEETINGS = {
    "eventful": eventful,
    "paper": paper,
    "archived": archived,
    "cut-short": cut_short,
    "open": left_open,
    "revising": revising,
    "focusing": focusing,
    "lapsed": lapsed,
    "unopened": unopened,
    "computing": computing,
}
