"""The reports of a panel file, which had no meeting: no times, no log and no decision."""

from pathlib import Path

from decisions.formats.panel_file import panel_to_json
from decisions.method.errors import InputError
from decisions.method.panel import Panel
from decisions.method.rounds import play
from decisions.reports.exports import EXPORTS
from decisions.reports.record import FORMAT, VERSION, Record, analysis_of, seal
from decisions.reports.unnamed import file_pseudonyms, keyed_by_lot

_BY_SUFFIX = {Path(name).suffix: name for name in EXPORTS if not name.startswith("brief")}


def write_panel_report(
    panel: Panel, path: str | Path, *, names: bool = False, analysis: Record | None = None
) -> None:
    """Write the export that the suffix of `path` calls for: the full report for .pdf and .html.

    A caller that already has the panel's `analysis` passes it, and the panel is not played again.
    """
    path = Path(path)
    if path.suffix.lower() not in _BY_SUFFIX:
        raise InputError(f"{path}: a report's name must end in one of {', '.join(_BY_SUFFIX)}")
    record = record_of_panel(panel, analysis)
    export = EXPORTS[_BY_SUFFIX[path.suffix.lower()]]
    data = export.build(seal(record) if names else keyed_by_lot(record))
    try:
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def record_of_panel(panel: Panel, analysis: Record | None = None) -> Record:
    """With names, which are the file's labels, and not yet sealed."""
    written = panel_to_json(panel)
    pseudonyms = file_pseudonyms(written)
    analysis = analysis or analysis_of(panel, play(panel), panel.notes)
    experts = list(dict.fromkeys(expert for given in panel.rounds for expert in given.answers))
    options = dict.fromkeys(option for given in panel.rounds for option in given.alternatives)
    offered = panel.rounds[-1].alternatives
    meeting = {
        "id": "",
        "title": panel.title or "Panel",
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
                "pseudonym": pseudonyms[expert],
                "simulated": False,
                "status": "seated",
                "joined_at": None,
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
        "question": {"number": 1, "kind": "choose"},
        "panel": written,
        "analysis": analysis,
        "log": [],
        "meeting": meeting,
    }


def _rounds(panel: Panel, results: list[Record]) -> list[Record]:
    rounds = []
    seated: dict[str, object] = {}
    for given, result in zip(panel.rounds, results, strict=True):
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
