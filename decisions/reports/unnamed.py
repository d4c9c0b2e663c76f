"""A record without names, and without the ids and the orders that would give them away.

Experts know each other's seat ids, and who came when. So an export keys them afresh, by lot.
The same record always draws the same lot, since a report prints the SHA-256 of its record.
"""

import hashlib
import random
from collections import defaultdict
from collections.abc import Iterator

import orjson

from decisions.method.rounds import play
from decisions.reports import labels
from decisions.reports.record import Record, analysis_of, differences, panel_of, seal

# The time of one of these, or its place in the log, tells whoever was in the room whose it is.
_SEEN_BY_THE_ROOM = (
    *("seat_admitted", "seat_reissued", "seat_told_apart", "seat_left"),
    *("claim_confirmed", "answer_entered"),
)
# What follows from the rest of a result, but is listed or worded in the order of its experts.
_ORDERED = (*labels.LISTS_IN_A_RESULT, "clusters", "broken_links", "cover", "notes", "noted")
_MOST_DRAWS, _FEWEST_DRAWS, _EXPERTS_REPLAYED = 400, 8, 20_000


def without_names(record: Record) -> Record:
    """It keeps its seat ids, for a moderator's own scripts. A file's name may be a person's."""
    seats = [
        # Anyone who saw an expert arrive could name them by the time.
        _without(seat, "name") | {"joined_at": None}
        for seat in record["meeting"]["seats"]
    ]
    log = [entry | {"detail": _without(entry["detail"], "file")} for entry in record["log"]]
    return record | {"log": log, "meeting": record["meeting"] | {"seats": seats}}


def file_pseudonyms(panel: Record) -> dict[str, str]:
    """For a file, which has no seats and no secret to draw with.

    The lot is a digest of each expert's answers, so it tells no more than they do.
    """
    said = defaultdict(list)
    for number, answers in enumerate(panel["rounds"]):
        for expert, answer in answers.items():
            said[expert].append((number, answer))
    whole = _digest(panel)
    drawn = sorted(said, key=lambda expert: (_digest(said[expert]), _digest([whole, expert])))
    return {expert: f"Expert {number}" for number, expert in enumerate(drawn, 1)}


def keyed_by_lot(record: Record) -> Record:
    """The export without names. Its results are those of `record`, and it verifies if that does.

    Between experts who mirror each other exactly, the method goes by their order. So lots are
    drawn until one gives the results that the room saw.
    """
    if record.get("keyed_by_lot"):
        return record
    record = _with_seats_by_lot(without_names(record))
    lots = _lots(record)
    first = _keyed(record, next(lots))
    if record["analysis"] is None:
        return seal(first)
    drawn = _replayed(_in_order(first))
    # No lot helps where this release computes the meeting differently.
    if not drawn and (in_own_order := _replayed(first)):
        others = (_replayed(_in_order(_keyed(record, keys))) for keys in lots)
        drawn = next(filter(None, others), in_own_order)
    return seal(drawn or _in_order(first))


def _without(part: Record, *names: str) -> Record:
    return {name: value for name, value in part.items() if name not in names}


def _digest(value: object) -> str:
    return hashlib.sha256(orjson.dumps(value, option=orjson.OPT_SORT_KEYS)).hexdigest()


def _with_seats_by_lot(record: Record) -> Record:
    """A meeting's seats already stand in the order of their pseudonyms, which it drew by lot."""
    meeting = record["meeting"]
    if meeting["created_at"] or not record["panel"]:
        return record
    known = {seat["id"]: seat for seat in meeting["seats"]}
    drawn = file_pseudonyms(record["panel"]).items()
    seats = [known[expert] | {"pseudonym": name} for expert, name in drawn if expert in known]
    return record | {"meeting": meeting | {"seats": seats}}


def _lots(record: Record) -> Iterator[dict[str, str]]:
    """New keys for the old, which sort in the order that was drawn."""
    experts = [seat["id"] for seat in record["meeting"]["seats"]]
    if unlisted := labels.all_in(record).difference(experts):
        whole = _digest([record["panel"], experts])
        experts += sorted(unlisted, key=lambda expert: _digest([whole, expert]))
    digits, lot = len(str(len(experts))), random.Random(0)
    for _ in range(max(_FEWEST_DRAWS, min(_MOST_DRAWS, _EXPERTS_REPLAYED // (len(experts) or 1)))):
        yield {expert: f"lot-{number:0{digits}}" for number, expert in enumerate(experts, 1)}
        lot.shuffle(experts)


def _keyed(record: Record, keys: dict[str, str]) -> Record:
    label = keys.__getitem__

    def entry(logged: Record) -> Record:
        seen = logged["event"] in _SEEN_BY_THE_ROOM
        detail = labels.anywhere(logged["detail"], keys, (lambda seat: None) if seen else label)
        return logged | {"detail": detail}

    meeting = labels.in_meeting(record["meeting"], label)
    meeting["rounds"] = [_sorted(held, *labels.LISTS_IN_A_ROUND) for held in meeting["rounds"]]
    keyed = record | {
        "keyed_by_lot": True,
        "meeting": meeting,
        "log": list(map(entry, record["log"])),
    }
    if record["panel"] is None:
        return keyed
    # The notes on how a file was read quote its names and its rows.
    panel = _sorted(labels.in_panel(_without(record["panel"], "notes"), label), "trust")
    panel["rounds"] = [dict(sorted(answers.items())) for answers in panel["rounds"]]
    if panel.get("changes"):
        panel["changes"] = [_sorted(c, "trust", "waived", "removed") for c in panel["changes"]]
    analysis: Record = labels.in_analysis(record["analysis"], label) | {"notes": []}
    for each in analysis["rounds"]:
        each["notes"] = []
    return keyed | {"panel": panel, "analysis": analysis}


def _sorted(part: Record, *names: str) -> Record:
    return part | {name: sorted(part[name]) for name in names if part.get(name)}


def _in_order(keyed: Record) -> Record:
    return keyed | {"analysis": _analysis_in_order(keyed["analysis"])}


def _analysis_in_order(analysis: Record) -> Record:
    def result(each: Record) -> Record:
        clusters = list(map(sorted, each["clusters"]))
        links = [[min(a, b), max(a, b), kind] for a, b, kind in each["broken_links"]]
        each = each | {"clusters": clusters, "broken_links": links}
        return _sorted(each, *labels.LISTS_IN_A_RESULT, "broken_links", "cover")

    ordered = _sorted(analysis, "experts") | {"rounds": list(map(result, analysis["rounds"]))}
    if insight := analysis.get("insight"):
        plane = insight["map"]
        order = sorted(range(len(plane["experts"])), key=plane["experts"].__getitem__)
        plane = plane | {name: [plane[name][h] for h in order] for name in ("experts", "clusters")}
        plane["rounds"] = [r | {"points": [r["points"][h] for h in order]} for r in plane["rounds"]]
        ordered["insight"] = insight | {"map": plane}
    return ordered


def _replayed(keyed: Record) -> Record | None:
    """With its own figures, listed as its replay lists them. None where that gives others."""
    stated, panel = keyed["analysis"], panel_of(keyed)
    computed = analysis_of(panel, play(panel), (), "insight" in stated)
    if next(differences(_findings(stated), _findings(computed)), None):
        return None
    analysis = stated | {name: computed[name] for name in ("experts", "notes")}
    analysis["rounds"] = [
        own | {name: again[name] for name in _ORDERED}
        for own, again in zip(stated["rounds"], computed["rounds"], strict=True)
    ]
    if "insight" in stated:
        analysis["insight"] = stated["insight"] | {"map": computed["insight"]["map"]}
    return keyed | {"analysis": analysis}


def _findings(analysis: Record) -> Record:
    """All that no order of the experts may change."""
    rounds = [
        _sorted(
            _without(each, "broken_links", "cover", "notes", "noted"), *labels.LISTS_IN_A_RESULT
        )
        | {"clusters": list(map(sorted, each["clusters"]))}
        for each in analysis["rounds"]
    ]
    return {"rounds": rounds, "insight": _without(analysis.get("insight", {}), "map")}
