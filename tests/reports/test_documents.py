import hashlib
import re
from functools import partial

import orjson
import pytest
import typst

from decisions.method.errors import InputError
from decisions.method.panel import Panel, RoundInput
from decisions.method.settings import Settings
from decisions.reports import fonts, write_panel_report
from decisions.reports.exports import EXPORTS
from decisions.reports.from_panel import record_of_panel
from decisions.reports.log_words import describe
from decisions.reports.record import first_difference, read_record, unnamed
from tests.released.frozen import archive
from tests.reports import eventful
from tests.reports.reading import pdf_text, text_of

DOCUMENTS = ["brief.pdf", "brief.html", "report.pdf", "report.html"]
FOR_READERS = [*DOCUMENTS, "workbook.xlsx", "tables.zip", "rankings.toc"]


def panel(*rankings, options=("A", "B", "C"), seats=None, **settings):
    answers = {f"person-{h}": {"ranking": list(ranking)} for h, ranking in enumerate(rankings)}
    return Panel("A question", (RoundInput(options, answers, Settings(**settings), seats=seats),))


def decided(record, panel, choice):
    """The record of `panel`, with the owner and times of `record`."""
    made = record_of_panel(panel)
    latest = made["analysis"]["rounds"][-1]
    stood = {key: latest[key] for key in ("round", "verdict", "recommended")}
    made["meeting"] |= {key: record["meeting"][key] for key in ("created_at", "owner")}
    made["meeting"]["decision"] = record["meeting"]["decision"] | stood | {"choice": choice}
    return made


@pytest.mark.parametrize("name", ["report.pdf", "report.html"])
def test_the_report_tells_all_that_happened(record, name):
    text = text_of(record, name)
    for expected in (
        "Which rescue plan goes first?",
        "This was a drill",
        "Simulated experts held 15 of the 16 seats",
        eventful.UPDATE,
        eventful.VOIDED,
        eventful.WAIVER,
        "Added during the meeting",
        "Quorum from 0.5 to 0.6",
        "Expert 16 gave their first opinion",
        "Expert 5 (simulated) did not answer",
        "Expert 2 (simulated) had their answer entered by a moderator",
        "The room agrees on Boats",
        "altruism eased the penalty",
        "No boat can pass under the bridge",
        "The shelter is still not ready.",
        "Decided by duty-officer on 3 June 2030, 09:22 BST",
        "Europe/London",
        "ACCORD",
        hashlib.sha256(EXPORTS["record.json"].build(record)).hexdigest(),
    ):
        assert expected in text
    assert not re.search("anonym|cooperative", text)


def test_reasons_stand_under_their_option_and_first_those_against_the_decision(record):
    record["panel"]["rounds"][2]["seat02"] |= {"reason": "Too few.", "about": {"against": "Boats"}}
    text = text_of(record, "report.html")
    found = re.findall(r"Reasons (for|against) (\w+) \(\d+\) (\w+ \w+)", text)
    assert sorted(found[:2]) == [("against", "Boats", "Too few"), ("for", "Medics", "The shelter")]
    assert found[2:] == [("for", "Boats", "The ground")]


@pytest.mark.parametrize("name", FOR_READERS)
def test_hidden_reasons_and_seat_ids_stay_out(record, name):
    note = "A mean was used, in the answer of seat03, seat04."
    record["analysis"]["rounds"][0]["notes"].append(note)
    record["analysis"]["notes"].append(f"Round 1: {note}")
    record["meeting"]["rounds"][1]["answers"]["seat01"]["reason"] = "RUDE  words!"
    record["panel"]["rounds"][0]["seat02"]["reason"] = "Rude words"
    assert not re.search(r"(?i)rude|seat\d\d", text_of(record, name))


def test_names_appear_only_where_the_record_has_them_and_never_in_the_brief(record):
    for seat in record["meeting"]["seats"]:
        seat["name"] = f"Named {seat['id']}"
    assert "Named seat15 (simulated)" in text_of(record, "report.html")
    assert not re.search(r"Named|Expert \d|Cluster \d", text_of(record, "brief.html"))


def test_a_long_decision_fits_one_page_and_many_objections_take_more(record):
    options = tuple(f"{number} " + "a very long option " * 10 for number in range(40))
    made = decided(record, panel(options, options[::-1], options, options=options), options[5])
    made["meeting"]["title"] = "W" * 200
    made["meeting"]["decision"]["reason"] = "line\n" * 100 + "word " * 298 + "THE-END"
    text = pdf_text(EXPORTS["brief.pdf"].build(made))
    assert text.count("\f") == 1
    assert "THE-END" in text
    [raised] = record["meeting"]["objections"]
    made["meeting"]["objections"] = [raised | {"text": f"Hazard {n}."} for n in range(62)]
    text = pdf_text(EXPORTS["brief.pdf"].build(made))
    assert text.count("\f") > 1
    assert text.count("not answered: “Hazard") == 60
    assert "2 more safety objections" in text


SCORES, TWO = {"verdict_from": "scores"}, {"winners": 2}


@pytest.mark.parametrize(
    ("rankings", "terms", "choice", "expected"),
    [
        (["ABC"] * 3, {}, "C", "from the ranking, which put A first and this option in place 3"),
        (["ABC"] * 3, {}, "Wait a day", "none of the options ranked"),
        (["ABC", "BAC"], {}, "B", "The decision breaks a tie between A and B"),
        (["ABC"] * 3 + ["BCA"] * 2, SCORES, "A", "follows the majority, although B led on score"),
        (["ABC"] * 3 + ["BCA"] * 2, SCORES, "B", "the ranking, although a majority preferred A"),
        (["ABC"] * 3, {"seats": 9}, "A", "The decision rests on no quorum."),
        (["ABC"] * 3, {}, ["A", "B"], "It takes B, which the room did not put forward."),
        (["ABC"] * 3, TWO, ["A", "C"], "did not put forward. It leaves out B, which the room put"),
        (["ABC"] * 3, TWO, "A", "departs from the ranking. It leaves out B"),
        (["ABC", "ACB"], TWO, ["A", "C"], "The decision breaks a tie between B and C."),
        (["ABC", "ACB"], TWO, "A", "takes 1, where the room was asked for 2 options."),
    ],
)
def test_a_decision_that_is_not_simply_the_rooms_says_so(record, rankings, terms, choice, expected):
    made = decided(record, panel(*rankings, **terms), choice)
    for name in "brief.html", "report.html":
        assert expected in text_of(made, name)
        assert "Next:" not in text_of(made, name)


@pytest.mark.parametrize(("terms", "choice"), [({}, "A"), ({}, ["A"]), (TWO, ["B", "A"])])
def test_a_decision_that_follows_the_room_needs_no_warning(record, terms, choice):
    made = decided(record, panel(*["ABC"] * 3, **terms), choice)
    assert b'<p class="warning"' not in EXPORTS["brief.html"].build(made)
    assert "had reached agreement. The decision follows the ranking" in text_of(made, "report.html")


def test_the_words_on_the_method_follow_the_rules():
    heads, scores = (
        text_of(record_of_panel(panel(*["ABC"] * 3, **terms)), "report.html")
        for terms in ({}, SCORES)
    )
    assert "Agreement needs a quorum of 50%, and backing" in heads
    assert "Agreement needs consensus of at least 0.8" in scores
    assert ["ordered by score" in text for text in (heads, scores)] == [False, True]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_a_released_record_gives_reports_although_it_lacks_later_figures(release):
    files = archive("sqlite", release)
    for name in "eventful", "paper-named":
        record = read_record(files[f"records/{name}.json"])
        assert "duels" not in record["analysis"]["rounds"][0]
        assert re.search(r"\d+ of \d+ prefer", text_of(record, "report.html"))
        assert b"ranking.csv" in EXPORTS["tables.zip"].build(record)
    record["analysis"]["rounds"][0]["backing"] = 0.01
    with pytest.raises(InputError, match=r"rounds\[0\].backing"):
        EXPORTS["brief.html"].build(record)


@pytest.mark.parametrize(
    ("seen", "cause", "computed", "expected"),
    [
        (1, "decision", 2, "Round 2 was still open, and the decision closed it. Its result came"),
        (1, "moderator", 2, "Round 2 was still being computed when the decision was recorded. Its"),
        (1, "decision", 1, "Round 2 was still open, and the decision closed it. It has no result"),
        (None, "decision", 1, "Round 1 was still open, and the decision closed it. Its result"),
    ],
)
def test_a_decision_is_set_against_the_result_that_stood_and_not_a_later_one(
    record, seen, cause, computed, expected
):
    first, second = (panel(*[order] * 3).rounds[0] for order in ("ABC", "CBA"))
    both = Panel("A question", (first, second))
    made = decided(record, Panel("A question", both.rounds[:computed]), "A")
    last = (seen or 0) + 1
    made["meeting"]["rounds"] = record_of_panel(both)["meeting"]["rounds"][:last]
    made["meeting"]["decision"]["round"] = seen
    closing = {"round": last, "cause": cause}
    made["log"] = [{"at": eventful.at(9), "who": "a", "event": "round_closed", "detail": closing}]
    against = "The room agrees on A" if seen else "before any round had a"
    for name in "brief.html", "brief.pdf", "report.html", "tables.zip":
        text = text_of(made, name)
        assert expected in text
        assert against in text
        assert "departs" not in text
    brief = text_of(made, "brief.html")
    assert ("afterwards: The room agrees on C" in brief) == (computed == 2)
    assert ("Support at the time The room agrees on A" in brief) == (computed == 2)


def test_a_leader_that_had_been_withdrawn_is_said_to_have_been(record):
    made = decided(record, panel(*["ABC"] * 3), "B")
    assert "had been withdrawn" not in text_of(made, "brief.html")
    made["meeting"]["options"][0]["withdrawn"] = True
    for name in "brief.html", "report.html", "tables.zip":
        assert "in place 2. A had been withdrawn before the decision." in text_of(made, name)


@pytest.mark.parametrize(
    ("doubtful", "expected"),
    [
        (0, []),
        (1, ["1 seat that was likely a double, or was later merged or removed"]),
        (3, ["3 seats that were likely doubles, or were later merged or removed"]),
    ],
)
def test_doubtful_seats_in_the_result_that_stood_are_told_once(record, doubtful, expected):
    record["meeting"]["decision"]["doubtful_seats"] = doubtful
    if doubtful:
        record["meeting"]["rounds"][-1]["doubles"] = ["seat01"]
    for name in "brief.html", "report.html":
        assert re.findall(r"This result counts ([^.]*)", text_of(record, name)) == expected
        assert ("The count is in doubt" in text_of(record, name)) == bool(doubtful)


def test_only_options_are_set_off_in_quotes_and_not_words_that_spell_one(record):
    options = "on its score", "B", "every other option"
    text = text_of(decided(record, panel(*[options] * 3, options=options), "B"), "brief.html")
    assert "The room agrees on “on its score”: 3 of 3 prefer “on its score” to" in text


def test_the_sentences_that_a_record_holds_are_never_printed(record):
    record["analysis"]["insight"]["sentences"] = ["Stored prose."] * 2
    for name in "brief.html", "report.html":
        assert "Stored prose" not in text_of(record, name)
    assert "lead of Boats" in text_of(record, "report.html")


def test_without_names_entered_answers_are_counted_and_point_at_nobody(record):
    record["meeting"]["seats"][1]["status"] = "invited"
    text = text_of(unnamed(record), "report.html")
    assert "15 seated and 1 whose answers a moderator entered or imported" in text
    assert "1 expert had their answer entered by a moderator in round 4." in text


def test_before_a_decision_the_brief_says_so(record):
    record["meeting"]["decision"] = None
    assert "No decision has been recorded" in text_of(record, "brief.html")


def test_before_any_result_every_export_but_the_rankings_is_made(record):
    record |= {"panel": None, "analysis": None}
    record["meeting"] |= {"decision": None, "seats": [], "rounds": record["meeting"]["rounds"][:1]}
    assert all("No round has a result" in text_of(record, name) for name in DOCUMENTS)
    assert all("Which rescue" in text_of(record, name) for name in ("workbook.xlsx", "tables.zip"))
    with pytest.raises(InputError, match="no rankings"):
        EXPORTS["rankings.toc"].build(record)


@pytest.mark.parametrize(
    "text", ["=1+1", "<a href=x>", "#panic()", '"] $x$ \\ &amp; {who}', "北桥"]
)
def test_what_people_type_stays_text(sealed, text):
    data = sealed
    for typed in b"Boats", b"duty-officer", b"The shelter is still not ready.", b"Expert 15":
        data = data.replace(typed, orjson.dumps(text)[1:-1])
    record = read_record(data)
    for name in "brief.pdf", "report.pdf", "report.html":
        assert f"The room agrees on {text}" in text_of(record, name).replace("“", "").replace(
            "”", ""
        )
    page = EXPORTS["report.html"].build(record).decode()
    assert not re.search(r'<script|<a href=x|(src|href)="(?!#|data:)', page)


def test_arabic_and_chinese_print_also_beside_latin_in_a_chart():
    options = "Boats", "إخلاء البلدة", "用船疏散"
    data = EXPORTS["report.pdf"].build(record_of_panel(panel(options, options, options=options)))
    assert "用船疏散" in pdf_text(data)
    assert "empty boxes" not in pdf_text(data)
    # PDF/A is refused where any letter has no glyph.
    assert b"pdfaid:part" in data


def test_a_rare_sign_is_given_by_its_number_and_keeps_nobody_from_the_file(record):
    record["meeting"]["title"] = "Tangsa: \U00016a70 and \U00016a71, 河南"
    text = text_of(record, "brief.pdf")
    assert "Tangsa: [U+16A70] and [U+16A71], 河南" in text
    assert "The HTML version shows them" in text


def test_with_no_fonts_a_pdf_is_whole_or_refused_until_they_are_installed(record, monkeypatch):
    fonts.installed.cache_clear()
    with monkeypatch.context() as bare:
        bare.setattr(typst, "Fonts", partial(typst.Fonts, include_system_fonts=False))
        assert "Which rescue plan goes first?" in text_of(record, "brief.pdf")
        record["meeting"]["title"] = "河南"
        with pytest.raises(InputError, match=r"Use the HTML version.*fonts-noto-cjk"):
            text_of(record, "brief.pdf")
    assert "河南" in text_of(record, "brief.pdf")


def test_long_lists_are_cut_but_never_in_silence(record):
    record["meeting"]["dissent"] = [
        {"at": eventful.at(30), "seat": "seat01", "text": f"Dissent {number}."}
        for number in range(75)
    ]
    admitted = {"at": eventful.at(1), "who": "a", "event": "seat_admitted", "detail": {"seat": "x"}}
    record["log"][1:1] = [admitted] * 100
    text = text_of(record, "report.html")
    assert "“Dissent” has 15 more" in text
    assert "“Log” has 75 more" in text
    assert "recorded the decision" in text


def test_a_panel_is_reported_under_pseudonyms_with_the_sha256_of_its_record(tmp_path):
    plain = panel("ABC", "ABC", "BAC")
    plain.rounds[0].answers["person-3"] = {"pairs": [["A", "B", 0.9], ["B", "A", 0.9]]}
    for name in "r.json", "r.HTML":
        write_panel_report(plain, tmp_path / name)
    data, page = (tmp_path / "r.json").read_bytes(), (tmp_path / "r.HTML").read_text("utf-8")
    assert first_difference(read_record(data)) is None
    assert hashlib.sha256(data).hexdigest() in page
    [(odd, _)] = [a for a in orjson.loads(data)["panel"]["rounds"][0].items() if "pairs" in a[1]]
    [seat] = [seat for seat in orjson.loads(data)["meeting"]["seats"] if seat["id"] == odd]
    assert f"in the answer of {seat['pseudonym']}." in page
    assert "person-" not in page


@pytest.mark.parametrize(("name", "cause"), [("r.docx", "must end in"), ("no/r.html", "No such")])
def test_a_report_that_cannot_be_written_says_why(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        write_panel_report(panel("ABC"), tmp_path / name)


def test_progress_rises_to_one(record):
    shares = []
    EXPORTS["report.html"].build(record, shares.append)
    assert shares == sorted(set(shares))
    assert (shares[0], shares[-1]) == (0, 1)


@pytest.mark.parametrize(
    ("who", "event", "detail", "sentence"),
    [
        ("Chair", "seat_removed", {"seat": "s1"}, "Chair removed S1."),
        ("Chair", "seats_invited", {"count": 1}, "Chair invited 1 expert."),
        ("Chair", "round_extended", {"round": 2, "seconds": 90}, "by 1 minute 30 seconds."),
        (None, "round_closed", {"round": 2, "cause": "deadline"}, "Round 2 closed at its deadline"),
        (None, "round_closed", {"round": 2, "cause": "everyone"}, "once all who were asked had"),
        (None, "round_closed", {"round": 2, "cause": "moderator"}, "was closed by a moderator"),
        (
            "Chair",
            "round_opened",
            {"round": 5, "kind": "fresh", "seconds": 3600, "past_max_rounds": True},
            "Chair opened round 5 (fresh look) for 1 hour, past the round limit.",
        ),
        ("Chair", "trust_imported", {"count": 1200}, "imported 1,200 trust statements from a file"),
        ("Chair", "decision_recorded", {"choice": "100%", "reason": ""}, "the decision “100%”."),
        ("Chair", "option_added", {}, "added the option “(not recorded)”."),
        ("Chair", "settings_changed", {"changes": {"altruism": [True, False]}}, "from on to off"),
        (None, "lights_dimmed", {"seat": "s1"}, "The system: lights dimmed."),
    ],
)
def test_a_log_entry_reads_as_a_sentence(who, event, detail, sentence):
    assert sentence in describe({"who": who, "event": event, "detail": detail}, str.upper)
