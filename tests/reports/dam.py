"""A meeting of several questions, about a dam at risk."""

from types import SimpleNamespace

from decisions.reports.record import read_record

DRAWDOWN, EVACUATE, SANDBAGS = "Draw down the reservoir", "Evacuate the valley", "Sandbag the crest"
PLANS = [DRAWDOWN, EVACUATE, SANDBAGS, "Grout the seep", "Close the road", "Monitor"]
CRITERIA = [{"name": "Lives", "weight": 3}, {"name": "Cost", "weight": 1}]
MEASURES = ["Sound the sirens", "Cut the power", "Close the school"]
GROUPS = ["Fire"] * 4 + ["Police"] * 3 + ["Hydrology"] * 3 + ["Utility"] * 2 + ["Council"]
ROAD = "Drawdown will flood the only evacuation road."
WAIT = "The gates stay shut until the police report the road clear."
DIALYSIS = "Two homes in the valley need power for dialysis."
ORDERS = [
    {"what": "Clear the valley by the north road", "owner": "Police", "time": "15:00"},
    {"what": "Open gates 1 and 2 to a third", "owner": "Dam operator", "time": "Once it is clear"},
]


def rated(group):
    lives = [1, 5, 4, 3, 2, 2] if group == "Hydrology" else [5, 5, 3, 2, 2, 1]
    ratings = {"Lives": lives, "Cost": [3, 2, 4, 1, 4, 5]}
    answer = {"criteria": {c: dict(zip(PLANS, r, strict=True)) for c, r in ratings.items()}}
    against = {"reason": "The bank may slip.", "about": {"against": DRAWDOWN}}
    return answer | {"scale": [1, 5]} | (against if group == "Hydrology" else {})


def hold(site):
    further = [
        {"title": "Where is the shelter?", "alternatives": ["School", "Sports hall"]},
        {"title": "Which measures start now?", "alternatives": MEASURES, "kind": "rate"},
        {"title": "Who briefs the press?"},
    ]
    further[1]["settings"] = {"preset": "go-no-go"}
    meeting = site.moderator().create(
        title="Which two actions do we fund?",
        alternatives=PLANS,
        criteria=CRITERIA,
        settings={"winners": 2},
        questions=further,
    )
    experts = dict(zip(meeting.seat(len(GROUPS)), GROUPS, strict=True))
    for group in set(GROUPS):
        seats = [expert.id for expert in experts if experts[expert] == group]
        meeting.call("POST", "/grouping", {"seats": seats, "group": group})
    first, second, *_ = experts
    meeting.call("PUT", "/questions/4/skipped", {"skipped": True})

    meeting.play((expert, rated(group)) for expert, group in experts.items())
    first.call("POST", "/objections", {"text": ROAD, "option": DRAWDOWN})
    [raised] = meeting.state()["objections"]
    meeting.call("PUT", f"/objections/{raised['id']}/response", {"text": WAIT})
    decided = {"choice": [DRAWDOWN, EVACUATE], "reason": "The seep has doubled since noon."}
    meeting.call("POST", "/decision", decided | {"actions": ORDERS, "review": "At 18:00"})
    second.call("PUT", "/dissent", {"text": "Too slow for the lower farms.", "question": 1})

    meeting.call("PUT", "/questions/2/suggesting", {"suggesting": True})
    first.call("POST", "/suggestions", {"text": "The old barracks"})
    [alike] = meeting.call("GET", "/questions/2/suggestions")["alike"]
    meeting.call("POST", "/suggestions/decline", {"ids": [alike["suggestions"][0]["id"]]})
    meeting.play(
        (expert, {"ranking": ["Sports hall" if group == "Utility" else "School"], "reason": "Dry."})
        for expert, group in experts.items()
    )
    opening = {"what": "Open the hall for 400", "owner": "Council", "time": "14:45"}
    moved = {"choice": "Sports hall", "reason": "The school has no generator."}
    meeting.call("POST", "/decision", moved | {"actions": [opening]})

    meeting.play(
        (expert, {"ratings": dict(zip(MEASURES, (1, int(group != "Police"), 0), strict=True))})
        for expert, group in experts.items()
    )
    second.call("POST", "/objections", {"text": DIALYSIS})
    meeting.call("POST", "/decision", {"choice": MEASURES[:2], "reason": "Both are quick."})
    meeting.call("POST", "/addenda", {"text": "The dam held.", "question": 1})
    named, unnamed = (read_record(meeting.export("record.json", names=n)) for n in (True, False))
    return SimpleNamespace(meeting=meeting, expert=first, named=named, unnamed=unnamed)
