import pytest

from decisions.formats.choices import Choices
from decisions.formats.lists import ListedOption, ListedPerson, read_options, read_roster
from decisions.formats.tables import read_tables
from decisions.formats.templates import template_csv
from decisions.formats.trust import read_trust
from decisions.method.errors import InputError
from decisions.words.catalogue import languages, speaking
from tests.support.files import read, workbook

ANN, BO = (
    ListedPerson("Ann Lee", "ann@example.org"),
    ListedPerson("Bo O'Neil", "o'neil@example.org"),
)


@pytest.mark.parametrize(
    "data",
    [
        "Ann Lee <ann@example.org>, Bo O'Neil <o'neil@example.org>",
        "To: 'Ann Lee' <ann@example.org>; \"Bo O'Neil\" <o'neil@example.org>;",
        "1. Ann Lee (ann@example.org)\n\n2. Bo O'Neil - o'neil@example.org",
        "Ann Lee\tann@example.org\tFire\nBo O'Neil\to'neil@example.org\tPolice",
        "ann@example.org,Ann Lee\no'neil@example.org,Bo O'Neil",
        "Ann Lee;ann@example.org\nBo O'Neil;o'neil@example.org",
        "Panel\nE-mail;Team;First name;Surname\n"
        "ann@example.org;Fire;Ann;Lee\no'neil@example.org;;Bo;O'Neil",
        "Name,Employer,Work email\nAnn Lee,Fire,ann@example.org\nBo O'Neil,,o'neil@example.org",
        "Name,Surname,Contact\nAnn,Lee,ann@example.org\nBo,O'Neil,o'neil@example.org",
        "Vorname;Nachname;Post\nAnn;Lee;ann@example.org\nBo;O'Neil;o'neil@example.org",
        "Name (shown),User Email,Min\nAnn Lee,ann@example.org,4\nBo O'Neil,o'neil@example.org,9",
        "Nom;Prénom;Courriel\nLee;Ann;ann@example.org\nO'Neil;Bo;o'neil@example.org",
        "Name,First name,Email\nAnn Lee,Ann,ann@example.org\nBo O'Neil,Bo,o'neil@example.org",
        "Nombre;Apellidos;Correo\nAnn;Lee;ann@example.org\nBo;O'Neil;o'neil@example.org",
        "Ann Lee（ann@example.org）；Bo O'Neil：o'neil@example.org",
        workbook(S=[[ANN.name, ANN.email], [BO.name, BO.email]]),
    ],
    ids=range(16),
)
def test_rosters_read_alike_from_mail_and_sheets(data):
    assert read_roster(data).people == (ANN, BO)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name\nLee, Ann\nA. Ng", ["Lee, Ann", "A. Ng"]),
        ("A. Ng\nK. Lee (Fire)", ["A. Ng", "K. Lee (Fire)"]),
        ("Ann,Expert\nBo,Chair", ["Ann,Expert", "Bo,Chair"]),
        ("No,Participant,Agency\n1,Crew 1,Fire\n2,Crew 2,Fire", ["Crew 1", "Crew 2"]),
        ("A. Crew 1\nB. Crew 2", ["Crew 1", "Crew 2"]),
        ("Ann, Bo, Cy", ["Ann", "Bo", "Cy"]),
        ("甲、乙、丙", ["甲", "乙", "丙"]),
        ("الاسم\n١-خبير أ\n٢-خبير ب", ["خبير أ", "خبير ب"]),
        ("Lee, Ann <a@x.org>; Bo Ng; c@x.org; Di", ["Lee, Ann", "Bo Ng", "c@x.org", "Di"]),
        ("Ann Lee (Fire) <a@x.org>\nName ListedPerson", ["Ann Lee (Fire)", "Name ListedPerson"]),
    ],
)
def test_names_keep_their_commas_initials_and_brackets(text, names):
    assert [person.name for person in read_roster(text).people] == names


def test_namesakes_and_groups_are_kept_and_an_unread_column_is_noted():
    text = "name,email,agency\nAnn,a@x.org,Fire\nAnn,b@x.org,Police\nBo,,"
    assert "3 (agency)" in read_roster(text).notes[0]
    assert read_roster(text, "", Choices(group_column=(3,))).people == (
        ListedPerson("Ann", "a@x.org", "Fire"),
        ListedPerson("Ann", "b@x.org", "Police"),
        ListedPerson("Bo"),
    )


def test_someone_listed_twice_is_kept_once_with_a_note():
    roster = read_roster("Ann\nBo\nann")
    assert (len(roster.people), roster.notes) == (
        2,
        ("Listed more than once, and kept once: ann.",),
    )


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (read_roster, "Ann\nBo <bo@example>", "row 2: 'bo@example' is not an email address"),
        (read_roster, "name,email\nAnn,ann.example.org", "row 2: 'ann.example.org' is not an"),
        (read_roster, "Ann <a@x.org>\nBo <A@x.org>", "row 2: 'A@x.org' is also 'Ann'"),
        (read_roster, " \n", "nobody"),
        (read_options, "Boats\n\nboats", "line 3: 'boats' is listed twice"),
        (read_options, "Boats", "at least two"),
        (read_options, "Options:", "at least two"),
        (
            read_options,
            "option,description\nA,two, east\nB,",
            "row 2, column 3: 'east' has no head",
        ),
        (read_options, "\n".join(f"Plan {n}" for n in range(99)), "over the limit of 50"),
    ],
)
def test_wrong_lists_are_named_with_their_place(reader, text, message):
    with pytest.raises(InputError, match=message):
        reader(text)


@pytest.mark.parametrize(
    "text",
    [
        "Boats: two, from the east\nMedics",
        "Options:\n• Boats – two, from the east\n•Medics",
        "1) Boats - two, from the east\r\n2) Medics\r\n",
        "选项：\n一、Boats：two, from the east\n二、Medics",
        "Opción;Descripción\nBoats;two, from the east\nMedics;",
        "A. Boats\ttwo, from the east\nB. Medics",
        'Option,Description\nBoats,"two, from the east"\nMedics,',
    ],
)
def test_options_lose_their_bullets_and_keep_their_descriptions(text):
    assert read_options(text) == (
        ListedOption("Boats", "two, from the east"),
        ListedOption("Medics"),
    )


@pytest.mark.parametrize(
    "names",
    [
        ["Road - north", "Road - south", "Wait"],
        ["1.5 m wall", "-5% budget", "Boats, then medics"],
        ["=1+1", "<a href=x>"],
        ["Option 1", "Option 2"],
        ["Item", "Service", "Bundle"],
        ["Options", "Futures"],
        ["Boats", "Item, large", "Medics, two", "Scouts"],
        ["- 5% budget", "+ 5% budget"],
        ["- 5% budget", "- 10% budget"],
        ["- 5% budget", "No change"],
        ["+ VAT", "No tax"],
        ["1. Mai", "2. Mai"],
        ["1、2号楼", "3、4号楼"],
        ["9：30出发", "10：30出发"],
        ["1. Mai", "3. Oktober"],
        ["1. FC Nord", "Sportverein Süd"],
        ["10 - 20 boats", "$5 – $9 a head"],
    ],
)
def test_punctuation_that_belongs_to_a_name_stays(names):
    assert [option.name for option in read_options("\n".join(names))] == names


@pytest.mark.parametrize(
    ("data", "filename", "names"),
    [
        ("Item, Service, Bundle", "", ["Item", "Service", "Bundle"]),
        ("1,000 boats, 2,000 boats", "", ["1,000 boats", "2,000 boats"]),
        ("- 5% budget; + 5% budget", "", ["- 5% budget", "+ 5% budget"]),
        ("• - 5% budget\n• + 5% budget", "", ["- 5% budget", "+ 5% budget"]),
        ("Options\n- 2 boats\n- Item", "", ["2 boats", "Item"]),
        ("Item\tone thing\nBundle\tseveral", "", ["Item", "Bundle"]),
        ("2030\tbuild early\n2040\twait", "", ["2030", "2040"]),
        ("1\tBoats\n2\tMedics", "", ["Boats", "Medics"]),
        ('Option\n"Boats, large"\nMedics', "plans.csv", ["Boats, large", "Medics"]),
        ("Item\nService", "plans.csv", ["Item", "Service"]),
        (workbook(S=[["Item", "Cost"], ["Boats", 3], ["Medics", 2]]), "", ["Boats", "Medics"]),
    ],
    ids=range(11),
)
def test_only_what_is_plainly_a_heading_or_a_lists_mark_is_left_out(data, filename, names):
    assert [option.name for option in read_options(data, filename)] == names


@pytest.mark.parametrize(
    ("name", "cell", "values"),
    [
        ("ranks", "1", "ranks"),
        ("scores", "1", "scores"),
        ("pairs", "1", "preferences"),
        ("long", "1", "preferences"),
    ],
)
def test_a_filled_template_loads_with_no_choice_and_holds_no_formula(name, cell, values):
    names, experts = ("=1+1", "Médecins", "Boats, large"), ("@ann", "Bo")
    text = template_csv(name, names, experts).decode("utf-8-sig")
    assert "'=1+1" in text
    assert "\n'@ann" in text
    rows = read_tables(text)[0].rows
    translated = "说明 " + rows[0][0][rows[0][0].index("[") :]
    filled = [[translated], *([given or cell for given in row] for row in rows[1:])]
    reading = read("\n".join(map("\t".join, filled)))
    assert (reading.values, reading.alternatives, reading.experts) == (values, names, experts)


@pytest.mark.parametrize("language", languages())
def test_the_other_templates_load_once_filled(language):
    assert read_roster(template_csv("roster") + b"Ann,\r\n").people == (ListedPerson("Ann"),)
    assert read_options(template_csv("options", ["A", "B"])) == (
        ListedOption("A"),
        ListedOption("B"),
    )
    for name, filled in ("trust", b"a,b,0.5"), ("trust-matrix", b"a,,0.5"):
        with speaking(language):
            data = template_csv(name, experts=["a", "b"]).replace(b"a,,", filled)
        assert read_trust(data).statements == (("a", "b", 0.5),)
