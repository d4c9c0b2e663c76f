"""The meetings that `make` holds on a release. README.md says where each is left."""

from itertools import pairwise

from tests.released.frozen import DEPUTY
from tests.support.claims import claim, confirm_all
from tests.support.clients import Expert, Meeting
from tests.support.services import eventually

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


def by_criteria(place, options):
    lives = {name: 1 + (at + place % 2) % 5 for at, name in enumerate(options)}
    cost = {name: None if at == place else 5 - at % 5 for at, name in enumerate(options)}
    return {"criteria": {"Lives": lives, "Cost": cost}, "scale": [1, 5]}


def ratings(place, items, number):
    """Boats are accepted, medics divide the room, and the rest stay undecided."""
    given = {"Boats": 8, "Medics": 9 if place % 2 else 1}
    rated = {name: given.get(name, 3 + (place + number) % 4) for name in items}
    cannot_judge = {items[-1]: None} if place == 3 else {}
    comments = {items[0]: f"{REASONS[place % 3]} ({number})"}
    return {"ratings": rated | cannot_judge, "comments": comments}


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
            if state["answer"]:
                continue
            number = state["round"]["number"]
            if state["question"]["kind"] == "rate":
                items = [state["alternatives"][at] for at in state["round"]["asks"]]
                answer = ratings(place, items, number)
            else:
                reason = HIDDEN if place == number else f"{REASONS[place % 3]} ({number})"
                answer = self.choice(place, state) | {"reason": reason}
            path = f"/rounds/{number}/answer"
            expert.call("PUT", path, answer, params={"id": f"round-{number}"})
            given[expert.id] = answer
        return given

    def choice(self, place, state):
        kind, focus = state["round"]["kind"], state["round"]["focus"]
        if kind == "revision" and state["advice"]:
            return revision(place, state["advice"])
        if kind == "focus":
            return {"pairs": [[*sorted(focus[0]), 0.3 if place % 4 == 1 else 0.8]]}
        if kind == "revision":
            return {"hold": True} if state["opinion"] else {"abstain": True}
        return self.view(place, state["alternatives"])

    def begin(self, kind, first=None, **options):
        self.open(**options)
        assert self.state()["round"]["kind"] == kind, self.state()["round"]
        self.answers(first)

    def hold(self, kind):
        self.begin(kind)
        self.close()

    def play_on(self, **options):
        self.open(**options)
        self.answers()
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

    def suggest(self, *texts):
        """Gives the ids of those that wait, by their text."""
        for expert, text in zip(self.experts, texts, strict=False):
            self.once(expert, "POST", "/suggestions", body={"text": text, "id": text})
        path = f"/questions/{self.state()['question']['number']}/suggestions"
        alike = self.call("GET", path)["alike"]
        return {each["text"]: each["id"] for some in alike for each in some["suggestions"]}

    def divide(self):
        self.call("PUT", "/groups", {"groups": ["Fire", "Water"]})
        for place, group in enumerate(["Fire", "Water"]):
            seats = [expert.id for expert in self.experts[place::2]]
            self.call("POST", "/grouping", {"seats": seats, "group": group})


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


def sitting(chair):
    """Its agenda ends as: criteria, two winners, one skipped, an anonymous choice, a rating."""
    later = [
        {"title": "Which road is cleared?", "alternatives": ["North", "South"]},
        {"title": "What is stocked?", "alternatives": OPTIONS, "kind": "rate", "scale": [1, 9]},
        {"title": "Which two go next?", "settings": {"winners": 2}},
        {"title": "Which is stood down?", "alternatives": OPTIONS, "anonymous": True},
    ]
    criteria = [{"name": "Lives", "weight": 2}, "Cost"]
    meeting = Held(chair, "a whole agenda", 6, by_criteria, criteria=criteria, questions=later)
    call, first = meeting.call, meeting.experts[0]
    meeting.divide()
    call("PUT", "/agenda", {"order": [4, 2, 5, 3]})
    call("PUT", "/questions/2/skipped", {"skipped": True})
    call("PATCH", "/translations", {"language": "es", "texts": {"Boats": "Barcos"}})
    call("POST", "/updates", {"text": "The ford is shut.", "translations": {"es": "Sin vado."}})
    meeting.hold("first")
    meeting.object(first, "The slipway is under water.", option="Boats")
    objection = meeting.state()["objections"][0]["id"]
    call("PUT", f"/objections/{objection}/response", {"text": "Launch from the car park."})
    actions = [{"what": "Launch two boats", "owner": "Water", "time": "14:30"}]
    orders = {"choice": "Boats", "reason": "It saves most.", "actions": actions, "review": "Dusk"}
    call("POST", "/decision", orders)
    first.call("PUT", "/dissent", {"text": "It costs too much.", "question": 1})

    meeting.view = whole_view
    ids = meeting.suggest("Pumps", "Sandbags", "Rafts", "Bags of sand", "Wait", "Pray")
    for text in "Pumps", "Sandbags", "Rafts":
        call("POST", "/suggestions/accept", {"ids": [ids[text]]})
    call("POST", "/suggestions/merge", {"ids": [ids["Bags of sand"]], "into": "Sandbags"})
    call("POST", "/suggestions/decline", {"ids": [ids["Pray"]]})
    meeting.hold("first")
    meeting.decide(["Pumps", "Sandbags"])

    meeting.hold("first")
    meeting.object(first, "Nobody may be stood down yet.")
    meeting.play_on()
    meeting.decide("Drones")
    first.call("PUT", "/dissent", {"text": "The drones are our eyes.", "question": 5})

    meeting.play_on()
    meeting.play_on(items=["Scouts"])
    meeting.decide(["Boats"])
    call("POST", "/addenda", {"text": "The boats reached the care home.", "question": 1})
    return meeting


def delphi(chair):
    """`make` asks for reminders once the worker has gone."""
    sections = dict.fromkeys(OPTIONS[2:], "Eyes")
    meeting = Held(chair, "an anonymous Delphi", 6, kind="rate", anonymous=True, sections=sections)
    call = meeting.call
    people = [
        {"name": "Simulated pilot", "email": "pilot@example.org", "language": "es"},
        {"name": "Simulated cook", "email": "nobody@example.org"},
    ]
    for link in call("POST", "/seats", {"people": people, "mail": True}):
        meeting.tokens[link["seat"]] = link["token"]
        meeting.experts.append(Expert(meeting.url, meeting.id, link["seat"], link["token"]))
    call("PUT", "/reminders", {"on_opening": False, "hours_before": [48]})
    eventually(lambda: not call("GET", "/mail")["queued"])
    meeting.divide()
    meeting.play_on()
    ids = meeting.suggest("Pumps", "Rafts")
    call("POST", "/suggestions/accept", {"ids": [ids["Pumps"]]})
    call("POST", "/options/rename", {"name": "Scouts", "to": "Scouts on foot"})
    call("POST", "/options/withdraw", {"name": "Drones"})
    call("POST", "/options/reopen", {"name": "Boats"})
    meeting.open()
    meeting.answers(4)
    meeting.experts[4].answer({"ratings": {"Medics": 2}})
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
    "sitting": sitting,
    "delphi": delphi,
}
