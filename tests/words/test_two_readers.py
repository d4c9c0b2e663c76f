"""Two readers of one meeting each get their own language. The second is a pseudo-language."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, chromium, open_page
from tests.support.clients import Expert, Meeting
from tests.support.pseudo import write_pseudo_language
from tests.support.site import Site

# Any language that Babel knows will do, to carry English in brackets.
PSEUDO = {"Accept-Language": "eo"}
BOATS = {"ranking": ["Boats", "Medics", "Scouts"]}


@pytest.fixture(scope="module")
def bilingual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bilingual")
    write_pseudo_language(folder, "eo", "⟦{}⟧".format)
    with Site(folder, LSGDM_TRANSLATIONS=str(folder)) as site:
        site.serve()
        yield site


def in_pseudo(caller):
    """The same seat or moderator, from a browser that asks for the other language."""
    if isinstance(caller, Expert):
        twin = Expert(caller.url, caller.meeting_id, caller.id, caller.token)
    else:
        twin = Meeting(caller.url, caller.token, caller.id, caller.code)
    twin.headers |= PSEUDO
    twin.http.headers.update(PSEUDO)
    return twin


def marked(*texts):
    """Whether each is in the pseudo-language, where they are not all alike."""
    assert texts
    found = {text.startswith("⟦") for text in texts}
    return found.pop() if len(found) == 1 else texts


def test_pushed_states_refusals_and_stored_findings_are_each_readers_own(bilingual):
    meeting = bilingual.moderator().create(settings={"clusters": 3})
    experts = meeting.seat(5)
    readers = {experts[0]: False, in_pseudo(experts[1]): True, meeting: False}
    readers[in_pseudo(meeting)] = True
    sockets = {reader: reader.socket() for reader in readers}
    meeting.play((expert, BOATS) for expert in experts)

    for reader, pseudo in readers.items():
        with sockets[reader] as socket:
            result = socket.state(lambda state: state["result"])["result"]
            assert (result["verdict"], result["leader"]) == ("agreed", "Boats")
            said = [
                result["headline"],
                *result["explanation"],
                socket.answer("late", 1, BOATS)["detail"],
            ]
        said += [reader.state()["result"]["headline"]]
        if isinstance(reader, Expert):
            said += [reader.request("PUT", "/rounds/9/answer", BOATS).json()["detail"]]
        else:
            state = reader.state(lambda state: state["firmness"])
            assert state["notes"]
            said += [*state["notes"], *state["firmness"]]
            said += [entry["text"] for entry in reader.call("GET", "/log")["entries"]]
            said += [chart["title"] for chart in reader.call("GET", "/charts").values()]
            said += [reader.request("PATCH", "/settings", {"quorum": 7}).json()["detail"]]
            assert ("⟦" in reader.export("brief.html").decode()) == pseudo
        assert marked(*said) == pseudo


def test_a_record_made_in_one_language_verifies_in_another(bilingual, tmp_path):
    meeting = bilingual.moderator().create(settings={"clusters": 3})
    meeting.play((expert, BOATS) for expert in meeting.seat(5))
    (tmp_path / "record.json").write_bytes(in_pseudo(meeting).export("record.json"))
    assert bilingual.run("verify", str(tmp_path / "record.json")).returncode == 0


def test_pages_and_their_scripts_use_the_same_catalogue(bilingual):
    meeting = bilingual.moderator().create()
    with chromium() as browser:
        page = open_page(browser, PHONE, locale="eo")
        page.goto(f"{bilingual.url}/j/{meeting.code}")
        page.get_by_label("⟦Your name⟧").fill("Hydrologist")
        page.get_by_role("button", name="⟦Join⟧").click()
        page.wait_for_url("**/m/*")
        meeting.open()
        expect(page.get_by_role("button", name="⟦Send my answer⟧")).to_be_visible()


def test_a_catalogue_as_people_write_it_works_or_is_refused_by_name(tmp_path):
    closed, late = "Round %(number)s is closed, so this answer was not counted.", "Send my answer"
    (tmp_path / "pt_BR.po").write_text(
        f'msgid "{closed}"\nmsgstr "Rodada %(numero)s"\n\nmsgid "{late}"\nmsgstr "Enviar"\n'
    )
    with Site(tmp_path, LSGDM_TRANSLATIONS=str(tmp_path)) as site:
        site.serve()
        meeting, brazil = site.moderator().create(), {"Accept-Language": "pt-BR"}
        expert = meeting.join()
        meeting.play([(expert, BOATS)])
        refusal = expert.request("PUT", "/rounds/1/answer", BOATS, headers=brazil).json()
        assert refusal["detail"] == closed % {"number": 1}
        assert "wrong placeholders" in site.output()
        with httpx.Client(base_url=site.url, headers=brazil, trust_env=False) as browser:
            folder = re.search(r"/static/\w+/pt-br/js/", browser.get("/").text)[0]
            assert '_("Enviar")' in browser.get(f"{folder}expert/main.js").text
        (tmp_path / "xx.po").touch()
        assert "xx.po must be named" in site.run("token", "owner", check=False).stderr
        (tmp_path / "es.po").write_text(f'msgid "{late}"\nmsgstr "Envíela"\n', "latin-1")
        assert "es.po must be saved as UTF-8" in site.run("token", "owner", check=False).stderr
        site.environment["LSGDM_TRANSLATIONS"] = str(tmp_path / "es.po")
        assert "must be a folder" in site.run("token", "owner", check=False).stderr
