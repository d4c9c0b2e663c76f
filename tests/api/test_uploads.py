import json

import pytest

from tests.support.clients import Expert, Meeting
from tests.support.site import ROOT

EXAMPLES = ROOT / "docs" / "examples"
RANKS = "name,Boats,Medics,Scouts\nAnn,1,2,3\nBo,2,1,3\n"


def send(meeting, kind, text, name="file.csv", **fields):
    return meeting.request("POST", f"/uploads/{kind}", files={"file": (name, text)}, data=fields)


def upload(*arguments, **fields):
    response = send(*arguments, **fields)
    assert response.is_success, response.text
    return response.json()


def refusal(meeting, *arguments, status=422, **fields):
    """The reply to an upload that must be refused, and must leave the meeting as it was."""
    before = meeting.record()
    response = send(meeting, *arguments, **fields)
    assert response.status_code == status, response.text
    assert meeting.record() == before
    return response.json()


def seats(meeting):
    return {seat["name"]: seat for seat in meeting.call("GET", "/seats")["seats"]}


def trust_by_name(meeting):
    meeting.close()
    record = meeting.record(names=True)
    names = {seat["id"]: seat["name"] for seat in record["meeting"]["seats"]}
    return {(names[a], names[b]): value for a, b, value in record["panel"]["trust"]}


def test_answers_open_the_first_round_and_are_marked_as_entered(either_site):
    meeting = either_site.moderator().create()
    done = upload(meeting, "opinions", RANKS)
    upload(meeting, "trust", "from,to,trust\nann,BO,0.9", name="trust.csv")

    assert seats(meeting)["Bo"]["answer"] == {"ranking": ["Medics", "Boats", "Scouts"]}
    assert trust_by_name(meeting) == {("Ann", "Bo"): 0.9}
    record = meeting.record(names=True)
    assert sorted(record["meeting"]["rounds"][0]["entered"]) == sorted(
        link["seat"] for link in done["links"]
    )
    logged = {entry["event"]: entry["detail"] for entry in record["log"]}
    assert logged["answers_imported"] == {"count": 2, "file": "file.csv"}
    assert logged["trust_imported"] == {"count": 1, "file": "trust.csv"}


def test_a_preview_says_what_the_upload_then_does_and_changes_nothing(meeting):
    before = meeting.state(), meeting.record()
    preview = upload(meeting, "opinions", RANKS, preview=True)

    assert (meeting.state(), meeting.record()) == before
    assert "links" not in preview
    assert preview["read"]["sample"][0] == ["Ann", {"ranking": ["Boats", "Medics", "Scouts"]}]
    assert upload(meeting, "opinions", RANKS)["effects"] == preview["effects"]


def test_a_misspelt_preview_does_not_import(meeting):
    assert "prevew" in refusal(meeting, "opinions", RANKS, prevew=True)["detail"]


def test_someone_who_answered_beforehand_finds_that_answer_behind_their_link(site, meeting):
    link = upload(meeting, "opinions", RANKS)["links"][1]
    bo = Expert(site.url, meeting.id, link["seat"], link["token"])
    assert bo.state()["answer"] == {"ranking": ["Medics", "Boats", "Scouts"]}


def test_people_are_matched_by_email_before_name(meeting):
    upload(meeting, "roster", "Ann Lee <ann@example.org>\nBo <bo@example.org>\nCy")
    table = """name,email,Boats,Medics,Scouts
        A. Lee,ANN@example.org,1,2,3
        Bo,another@example.org,2,1,3
        cy,cy@example.org,3,2,1"""
    effects = upload(meeting, "opinions", table)["effects"]

    assert (effects["matched"], effects["invited"], effects["namesakes"]) == (2, ["Bo"], ["Bo"])
    assert seats(meeting)["Ann Lee"]["answer"]["ranking"][0] == "Boats"
    assert seats(meeting)["Cy"]["answer"]["ranking"][0] == "Scouts"


def test_a_name_that_two_seats_share_is_refused_until_it_is_told_apart(meeting):
    first, second = meeting.join("Ann"), meeting.join("Ann")
    tagged = f"Ann ({second.id[-4:]})"
    assert tagged in refusal(meeting, "opinions", RANKS)["detail"]

    upload(meeting, "opinions", RANKS.replace("Ann", tagged))
    assert first.state()["answer"] is None
    assert second.state()["answer"]["ranking"][0] == "Boats"


def test_two_rows_cannot_answer_for_one_seat(meeting):
    upload(meeting, "roster", "Ann <ann@example.org>")
    detail = refusal(meeting, "opinions", RANKS.replace("Bo,", "ann@example.org,"))["detail"]
    assert "same seat" in detail


def test_answers_that_are_replaced_or_left_out_are_named(meeting):
    ann, bo = meeting.join("Ann"), meeting.join("Bo")
    meeting.open()
    ann.rank("Scouts")
    meeting.call("DELETE", f"/seats/{bo.id}")
    effects = upload(meeting, "opinions", RANKS)["effects"]
    assert (effects["replaced"], effects["removed"], effects["answers"]) == (["Ann"], ["Bo"], 1)


def test_an_import_does_not_open_a_locked_door(meeting):
    meeting.call("PUT", "/door", {"locked": True})
    meeting.join("Bo")
    assert "'Bo' is waiting" in refusal(meeting, "opinions", RANKS, status=409)["detail"]


def test_options_that_differ_are_asked_about_then_mapped_added_or_left_out(meeting):
    table = "name,BOATS,Medic,Drones,Other\nAnn,1,2,3,4\nBo,,,,1\n"
    asked = refusal(meeting, "opinions", table)
    assert (asked["unmatched"], asked["free"]) == (
        ["Medic", "Drones", "Other"],
        ["Medics", "Scouts"],
    )

    said = {"Medic": "Medics", "Drones": "Drones", "Other": None}
    effects = upload(meeting, "opinions", table, options=json.dumps(said))["effects"]
    assert effects["options_added"] == ["Drones"]
    assert effects["options_left_out"] == ["Other"]
    assert effects["options_missing"] == ["Scouts"]
    assert effects["silent"] == ["Bo"]
    # Scouts was never put to Ann, so it is not her last choice.
    kept = ["Boats", "Medics", "Drones"]
    assert seats(meeting)["Ann"]["answer"] == {"ranking": kept, "among": kept}


def test_a_file_may_use_an_options_former_name(meeting):
    meeting.call("POST", "/options/rename", {"name": "Boats", "to": "Rafts"})
    upload(meeting, "opinions", RANKS)
    assert seats(meeting)["Ann"]["answer"]["ranking"][0] == "Rafts"


@pytest.mark.parametrize(
    ("text", "fields", "cause"),
    [
        (RANKS + "Cy,1,two,3", {}, "row 4"),
        ("", {}, "file.csv"),
        (b"\x89PNG\0\0", {}, "not text"),
        (RANKS, {"scale": "high"}, "scale must be"),
        (RANKS, {"options": "[1]"}, "options: must be an object"),
        (RANKS, {"options": '{"Medics": "Boats"}'}, "cannot both be"),
        (RANKS, {"options": '{"Medics": null, "Boats": null}'}, "at least two"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(meeting, text, fields, cause):
    assert cause in refusal(meeting, "opinions", text, **fields)["detail"]


def test_one_answer_that_cannot_count_undoes_the_seats_and_the_round(meeting):
    rounds = [{e: {"ranking": ["Boats"]} for e in "ab"}, {"a": {"ranking": ["Medics"]}}]
    rounds[1]["b"] = {"hold": True}
    panel = json.dumps({"alternatives": ["Boats", "Medics"], "rounds": rounds})

    asked = refusal(meeting, "opinions", panel, name="panel.json")
    assert [c["choices"] for c in asked["candidates"]] == [{"round": "1"}, {"round": "2"}]
    assert "'b': hold" in refusal(meeting, "opinions", panel, name="panel.json", round=2)["detail"]


def test_answers_wait_for_the_next_round_once_there_is_a_result(meeting):
    upload(meeting, "opinions", RANKS)
    meeting.close()
    assert "Open the next round" in refusal(meeting, "opinions", RANKS, status=409)["detail"]
    meeting.open()
    assert upload(meeting, "opinions", RANKS)["effects"]["round"] == 2
    meeting.decide()
    assert send(meeting, "roster", "Cy").status_code == 409


def test_trust_adds_to_what_was_stated_and_names_strangers(meeting):
    ann, bo, cy = (meeting.join(name) for name in ("Ann", "Bo", "Cy"))
    ann.call("PUT", "/trust", {bo.id: 0.2, cy.id: 0.3})
    table = "from,to,trust\nAnn,Bo,5\nBo,Anne,3\nBo,Cy,1"
    assert refusal(meeting, "trust", table)["choice"] == "trust_scale"
    inviting = upload(meeting, "trust", table, trust_scale="1,5", invite=True, preview=True)
    assert inviting["effects"]["invited"] == ["Anne"]

    assert upload(meeting, "trust", table, trust_scale="1,5")["effects"]["strangers"] == ["Anne"]
    upload(meeting, "opinions", RANKS)
    assert trust_by_name(meeting) == {("Ann", "Bo"): 1, ("Ann", "Cy"): 0.3, ("Bo", "Cy"): 0}


def test_trust_may_come_before_anyone_has_a_seat(meeting):
    assert upload(meeting, "trust", "source,target\nAnn,Bo")["effects"]["invited"] == ["Ann", "Bo"]
    assert upload(meeting, "opinions", RANKS)["effects"]["matched"] == 2


def test_a_roster_sent_twice_seats_nobody_twice(meeting):
    upload(meeting, "roster", "Ann\nBo")
    assert [link["name"] for link in upload(meeting, "roster", "ann\nBo\nCy")["links"]] == ["Cy"]


def test_a_roster_seats_namesakes_and_gives_those_who_are_seated_addresses_and_groups(meeting):
    meeting.join("Bo")
    table = "name,Work email,Agency\nAnn,a@x.org,Fire\nAnn,b@x.org,Police\nBo,bo@x.org,Fire"
    effects = upload(meeting, "roster", table, group_column="3")["effects"]
    assert (effects["invited"], effects["amended"]) == (["Ann", "Ann"], ["Bo"])
    roster = meeting.call("GET", "/seats")["seats"]
    assert {seat["email"]: seat["group"] for seat in roster} == {
        "a@x.org": "Fire",
        "b@x.org": "Police",
        "bo@x.org": "Fire",
    }
    assert upload(meeting, "roster", table, group_column="3")["links"] == []


def test_a_doubt_shows_the_table_and_what_each_way_leads_to(meeting):
    table = "name,Boats,Medics,Scouts\nAnn,Very high,Low,skipped\nBo,High,Low,99"
    asked = refusal(meeting, "opinions", table, blank=["skipped", "99"])
    assert [column["role"] for column in asked["table"]["columns"]] == ["name", *["answer"] * 3]
    assert [way["outcome"].split()[0] for way in asked["candidates"]] == ["Boats", "Medics"]
    upload(meeting, "opinions", table, blank=["skipped", "99"], scale="5,1")
    assert seats(meeting)["Ann"]["answer"]["scores"] == {"Boats": 1, "Medics": 4}


def test_ratings_and_criteria_start_their_own_kind_of_question_and_go_into_no_other(site, meeting):
    def started(table, **fields):
        made = upload(site.moderator(), "meeting", table, **fields)
        return Meeting(site.url, site.moderator().token, made["id"], made["code"])

    table = "name,Boats,Medics\nAnn,9,2\nBo,8,1\nCy,9,2"
    rating = started(table, values="ratings", scale="1,9")
    assert refusal(rating, "opinions", table)["candidates"][0]["choices"] == {"scale": "1,9"}
    assert "this question's is 1 to 9" in refusal(rating, "opinions", table, scale="0,9")["detail"]
    rating.close()
    assert rating.state()["result"]["items"]["Medics"]["verdict"] == "rejected"
    assert (
        "rates each item"
        in refusal(meeting, "opinions", table, values="ratings", scale="1,9")["detail"]
    )

    weighing = started("name,criterion,A,B\nAnn,Cost,2,5\nAnn,Speed,3,4", scale="1,5")
    assert seats(weighing)["Ann"]["answer"]["criteria"]["Speed"] == {"A": 3, "B": 4}


def test_a_list_of_options_adds_only_what_is_new(meeting):
    upload(meeting, "options", "boats\nDrones: survey first")
    state = meeting.state()
    assert state["alternatives"] == ["Boats", "Medics", "Scouts", "Drones"]
    assert state["descriptions"][-1] == "survey first"


def test_a_meetings_template_comes_back_filled_in(meeting):
    meeting.join("=1+1")
    template = meeting.request("GET", "/templates/ranks").text
    assert "\n'=1+1,,," in template
    assert upload(meeting, "opinions", template.replace(",,,", ",2,1,3"))["effects"]["matched"] == 1
    assert meeting.request("GET", "/templates/other").status_code == 404


@pytest.mark.parametrize(
    ("name", "fields"),
    [("survey.csv", {"columns": "3-5"}), ("rankings.toi", {}), ("flood.json", {"round": 1})],
)
def test_a_meeting_started_from_a_file_has_the_figures_of_analyse(site, name, fields):
    moderator, data = site.moderator(), (EXAMPLES / name).read_bytes()
    before = moderator.call("GET", "/meetings")
    upload(moderator, "meeting", data, name=name, preview=True, **fields)
    assert moderator.call("GET", "/meetings") == before

    made = upload(moderator, "meeting", data, name=name, **fields)
    meeting = Meeting(site.url, moderator.token, made["id"], made["code"])
    meeting.close()
    live = meeting.record()["analysis"]["rounds"][0]
    columns = ["--columns", fields["columns"]] if "columns" in fields else []
    analysed = site.run("analyse", str(EXAMPLES / name), "--json", *columns)
    offline = json.loads(analysed.stdout)["rounds"][0]

    assert (live["verdict"], live["ranking"]) == (offline["verdict"], offline["ranking"])
    assert live["scores"] == pytest.approx(offline["scores"])
    assert live["consensus"]["group"] == pytest.approx(offline["consensus"]["group"])
    weights = {link["name"]: live["weights"][link["seat"]] for link in made["links"]}
    assert weights == pytest.approx(offline["weights"])


def test_five_thousand_experts_import_at_once(meeting):
    rows = "".join(f"Expert {n},{1 + n % 2},{2 - n % 2},3\n" for n in range(5000))
    done = upload(meeting, "opinions", "name,Boats,Medics,Scouts\n" + rows)
    assert len({link["token"] for link in done["links"]}) == meeting.state()["answered"] == 5000
