"""The reports of a panel file, which had no meeting: no times, no log and no decision."""

from dataclasses import replace
from pathlib import Path

from decisions.charts import diagnostic_charts
from decisions.formats.panel_file import panel_from_json, panel_to_json
from decisions.formats.rating_file import rating_panel_to_json
from decisions.formats.record_schema import Json, Meeting, Record, Round, pseudonym
from decisions.formats.record_versions import FORMAT, VERSION
from decisions.kinds.choose.recorded import analysis_of
from decisions.method.errors import InputError
from decisions.method.insight import diagnostics_json
from decisions.method.panel import Panel
from decisions.method.rating.analysis import analyse
from decisions.method.rating.rounds import RatingPanel
from decisions.method.rounds import play
from decisions.privacy.unnamed import file_aliases
from decisions.reports.document import Document, Points, Section, Table
from decisions.reports.exports import EXPORTS
from decisions.reports.facts import Minutes
from decisions.reports.labels import UNTITLED
from decisions.reports.record import seal, unnamed
from decisions.words import _, language, speaking
from decisions.words.catalogue import SOURCE

_BY_SUFFIX = {Path(name).suffix: name for name in EXPORTS if not name.startswith("brief")}


def write_panel_report(
    panel: Panel | RatingPanel,
    path: str | Path,
    *,
    names: bool = False,
    analysis: Json | None = None,
    diagnose: bool = False,
) -> None:
    """Write the export that the suffix of `path` calls for: the full report for .pdf and .html.

    A caller that already has the panel's `analysis` passes it, and the panel is not played again.
    """
    path = Path(path)
    if path.suffix.lower() not in _BY_SUFFIX:
        raise InputError(
            "%(path)s: a report's name must end in one of %(endings)s",
            path=path,
            endings=", ".join(_BY_SUFFIX),
        )
    export = EXPORTS[_BY_SUFFIX[path.suffix.lower()]]
    # One record, with one SHA-256, stands behind the reports in every language.
    analysis = analysis if language() == SOURCE else None
    with speaking(SOURCE):
        record = record_of_panel(panel, analysis)
        record = seal(record) if names else unnamed(record)
    data = export.build(record, amend=lambda said: _diagnosed(said, record) if diagnose else said)
    try:
        path.write_bytes(data)
    except OSError as error:
        raise InputError("%(place)s: %(problem)s", place=path, problem=error.strerror) from None


def _diagnosed(said: Document | list[Table] | Record, record: Record) -> object:
    """A document gains a section, and tables gain those of the charts. A record stays as it is."""
    if isinstance(said, dict):
        return said
    found = diagnostics_json(panel_from_json(record["panel"]))
    name_of = Minutes(record).questions[0].name_of
    if isinstance(said, list):
        # Scripts read their columns and figures, but an expert is called as in the other tables.
        names = {seat["id"]: name_of(seat["id"]) for seat in record["meeting"]["seats"]}
        with speaking(SOURCE):
            charts = diagnostic_charts(found, names.__getitem__)
        return said + [
            Table(f"Diagnostics {name}", c.columns, c.rows) for name, c in charts.items()
        ]
    charts = diagnostic_charts(found, name_of)
    section = Section(_("Diagnostics"), [Points(found["sentences"]), *charts.values()])
    return replace(said, sections=[*said.sections, section])


def record_of_panel(panel: Panel | RatingPanel, analysis: Json | None = None) -> Record:
    """With names, which are the file's labels, and not yet sealed."""
    if isinstance(panel, RatingPanel):
        written, analysis = rating_panel_to_json(panel), analysis or analyse(panel)
        on_offer = [given.items for given in panel.rounds]
    else:
        written = panel_to_json(panel)
        analysis = analysis or analysis_of(panel, play(panel), panel.notes)
        on_offer = [given.alternatives for given in panel.rounds]
    aliases = file_aliases(written)
    groups = {expert: group for given in panel.rounds for expert, group in given.groups.items()}
    experts = list(dict.fromkeys(expert for given in panel.rounds for expert in given.answers))
    options, offered = dict.fromkeys(name for names in on_offer for name in names), on_offer[-1]
    meeting: Meeting = {
        "id": "",
        "title": panel.title or UNTITLED.text,
        "briefing": "",
        "drill": False,
        "time_zone": "UTC",
        "created_at": None,
        "owner": "",
        "deputies": [],
        "settings": panel.rounds[0].settings.as_json(),
        "options": [
            {"name": name, "description": "", "former_names": [], "withdrawn": name not in offered}
            for name in options
        ],
        "seats": [
            {
                "id": expert,
                "name": expert,
                "alias": aliases[expert],
                "pseudonym": pseudonym(aliases[expert], False),
                "simulated": False,
                "status": "seated",
                "joined_at": None,
                "group": groups.get(expert, ""),
            }
            for expert in experts
        ],
        "rounds": _rounds(panel, analysis["rounds"]),
        "updates": [],
        "objections": [],
        "dissent": [],
        "decision": None,
    }
    return {
        "format": FORMAT,
        "version": VERSION,
        "method_version": analysis["method_version"],
        "question": {"number": 1, "kind": written.get("kind", "choose")},
        "panel": written,
        "analysis": analysis,
        "log": [],
        "meeting": meeting,
    }


def _rounds(panel: Panel | RatingPanel, results: list[Json]) -> list[Round]:
    rounds: list[Round] = []
    seated: dict[str, object] = {}
    for at, result in enumerate(results):
        given = panel.rounds[at]
        seated |= given.answers
        for expert in given.removed:
            seated.pop(expert, None)
        rounds.append(
            {
                "number": result["round"],
                "kind": result["kind"],
                "opened_at": None,
                "closed_at": None,
                "voided": None,
                "seats": given.seats or len(seated),
                "answered": len(given.answers),
                "absent": [expert for expert in seated if expert not in given.answers],
                "entered": [],
                "hidden": [],
            }
        )
    return rounds
