"""Any file of opinions as a panel, with an account of how it was read. Nothing here has effects."""

import difflib
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from decisions.formats.asking import Draft, Reader
from decisions.formats.choices import NO_CHOICES, Candidate, Choices, Scale
from decisions.formats.layout import DECLARATION, Layout
from decisions.formats.mapping import Answers, Mapping, read_answers
from decisions.formats.matrices import lay_out_either, stacked
from decisions.formats.meaning import settle_meaning
from decisions.formats.panel_file import panel_from_json
from decisions.formats.panel_parts import groups_from_json, panel_in
from decisions.formats.preflib import SUFFIXES, read_preflib
from decisions.formats.proposal import propose, question_way, questions_in
from decisions.formats.tables import Table, read_tables
from decisions.formats.text import check_size
from decisions.method import limits
from decisions.method.answers import tiers
from decisions.method.errors import InputError, place
from decisions.method.panel import Answer, Panel, RoundInput
from decisions.method.settings import Settings
from decisions.words import _, later, shown

if TYPE_CHECKING:
    from decisions.method.rating.rounds import RatingPanel

_SHAPES = {
    "alternatives": later("a column for each alternative"),
    "pairs": later("a column for each pair"),
    "long pairs": later("a row for each pair"),
    "long": later("a row for each alternative"),
    "order": later("a ranking in one cell"),
    "places": later("a column for each place"),
    "matrix": later("a matrix for each expert"),
    "criteria": later("a grid for each criterion"),
    "criterion rows": later("a row for each expert and criterion"),
    "option rows": later("a column for each criterion"),
    "expert columns": later("a column for each expert"),
    "panel file": later("a panel file"),
    "preflib": later("PrefLib rankings"),
}


@dataclass(frozen=True)
class Reading:
    """What was understood. The panel's notes say what was left out or concluded."""

    panel: Panel
    arrangement: str
    values: str | None = None
    scale: Scale | None = None
    emails: dict[str, str] = field(default_factory=dict)
    rated: "RatingPanel | None" = None
    """Where each item is rated for itself. `panel` then has only its items, answers and groups."""
    rows: dict[str, int] = field(default_factory=dict)
    """The number of each expert's row in the table."""
    draft: Draft = field(default_factory=Draft)

    @property
    def shape(self) -> str:
        """The arrangement in words, such as "a column for each alternative"."""
        return str(_SHAPES[self.arrangement])

    @property
    def alternatives(self) -> tuple[str, ...]:
        return self.panel.rounds[-1].alternatives

    @property
    def experts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for given in self.panel.rounds for name in given.answers))

    @property
    def questions(self) -> list[Candidate]:
        """All that the table has, the one that was read included."""
        layout, mapping = self.draft.layout, self.draft.mapping
        return list(map(question_way, questions_in(layout, mapping))) if layout else []


def read_panel(data: bytes | str, filename: str = "", choices: Choices = NO_CHOICES) -> Panel:
    return choosing(read_file(data, filename, choices)).panel


def choosing(reading: Reading) -> Reading:
    if reading.rated:
        raise InputError("this takes a panel that chooses among options, not one that rates items")
    return reading


def read_file(
    data: bytes | str,
    filename: str = "",
    choices: Choices = NO_CHOICES,
    outcome: Callable[[Reading], str] | None = None,
) -> Reading:
    """Read a file's bytes, or pasted text.

    Raises ChoiceNeeded where the user must say more, with the `outcome` of each way to read it.
    """
    with place(filename):
        check_size(data)
        suffix = PurePath(filename).suffix.lower()
        if is_json(data, filename):
            reading = read_json_panel(_bytes(data))
        elif suffix in SUFFIXES or re.search(rb"# ?(NUMBER ALTERNATIVES|DATA TYPE):", _start(data)):
            reading = Reading(read_preflib(data, choices.encoding), "preflib", values="ranks")
        else:
            tables = read_tables(data, choices.encoding)
            if len(tables) > 1 and not choices.sheet and (one := stacked(tables)):
                tables = [one]
            return Reader(tables, _read_table, outcome).settle(choices)
    values = choices.values not in (None, reading.values)
    if values or choices.scale or choices.columns or choices.sheet or choices.rows:
        note = _("What was said about columns and values is for tables, and this is none.")
        return replace(reading, panel=replace(reading.panel, notes=(*reading.panel.notes, note)))
    return reading


def is_json(data: bytes | str, filename: str) -> bool:
    opening = re.match(rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*\[)', _start(data))
    return filename.lower().endswith(".json") or bool(opening)


def _bytes(data: bytes | str) -> bytes:
    return data.encode(errors="replace") if isinstance(data, str) else data


def _start(data: bytes | str) -> bytes:
    return _bytes(data[:4000])


def read_json_panel(source: bytes | dict[str, Any]) -> Reading:
    data = panel_in(source)
    if data.get("kind") != "rate":
        return Reading(panel_from_json(data), "panel file")
    return _rated(data)


def _rated(data: dict[str, Any]) -> Reading:
    # It loads NumPy, which would double the time to read a small table.
    from decisions.formats.rating_file import rating_panel_from_json

    rated = rating_panel_from_json(data)
    worst, best = rated.rounds[0].settings.scale
    rounds = tuple(RoundInput(r.items, r.answers, groups=r.groups) for r in rated.rounds)
    panel = Panel(rated.title, rounds, rated.notes)
    return Reading(panel, "panel file", "ratings", (worst, best), rated=rated)


def _read_table(table: Table, choices: Choices, draft: Draft) -> Reading:
    if any("ImportId" in row[0] or "ResponseId" in row for row in table.rows[:3]):
        choices = replace(choices, blank=(*choices.blank, "-99"))  # Qualtrics: seen, not answered.
    mapping = draft.mapping
    layout = draft.layout = lay_out_either(table, choices, mapping)
    settle_meaning(layout, choices, mapping, propose(layout, choices, mapping))
    read = read_answers(table, mapping)
    if not any(read.answers.values()):
        raise InputError("nobody has answered this question").at(table.where(layout.header))
    if len(read.alternatives) < 2 and mapping.values != "ratings":
        raise InputError("there must be at least two alternatives").at(table.where(layout.header))

    def of_experts(role: str) -> dict[tuple[int, str], str]:
        cells = mapping.cells(table, role) if mapping.having(role) else None
        return {who: cells[at] for who, at in read.rows.items() if cells[at]} if cells else {}

    rounds: list[dict[str, Answer]] = [{} for _round in range(max(read.answers)[0])]
    reasons = of_experts("reason") if mapping.values != "ratings" else {}
    for who, answer in read.answers.items():
        if len(reasons.get(who, "")) > limits.REASON_LENGTH:
            problem = later("%(cell)s is over %(limit)s characters", limit=limits.REASON_LENGTH)
            raise table.error(mapping.rows[read.rows[who]], mapping.having("reason")[0], problem)
        if answer:
            rounds[who[0] - 1][who[1]] = (
                answer | {"reason": reasons[who]} if who in reasons else answer
            )
    title = mapping.question or ("" if DECLARATION.search(layout.title) else layout.title)
    groups = groups_from_json({name: group for (_n, name), group in of_experts("group").items()})
    scale = {"scale": sorted(mapping.scale or ())}
    criteria = dict.fromkeys(
        name for a in read.answers.values() for name in (a or {}).get("criteria", ())
    )
    settings = Settings().changed(
        {"criteria": [{"name": name} for name in criteria], **scale} if criteria else {}
    )
    panel = Panel(
        title[: limits.NAME_LENGTH],
        tuple(RoundInput(read.alternatives, each, settings, groups=groups) for each in rounds),
        (*draft.notes(), *_notes(layout, mapping, read)),
    )
    rated = None
    if mapping.values == "ratings":
        given = {"alternatives": list(read.alternatives), "groups": groups, "rounds": rounds}
        rated = _rated(
            {"kind": "rate", "title": panel.title, "notes": list(panel.notes), **scale, **given}
        ).rated
    return Reading(
        panel,
        mapping.shape,
        mapping.values,
        None if mapping.values in ("ranks", "ratios") else mapping.scale,
        {name: email for (_n, name), email in of_experts("email").items() if "@" in email},
        rated,
        {name: table.numbers[mapping.rows[at]] for (_n, name), at in read.rows.items()},
        draft,
    )


def _notes(layout: Layout, mapping: Mapping, read: Answers) -> list[str]:
    notes = []
    if not (mapping.names or mapping.having("name", "email") or mapping.shape == "expert columns"):
        notes.append(
            _("No column names the experts, so they are e1, e2, ... in the order of the rows.")
        )
    if mapping.repeats in ("first", "last") and len(read.answers) < len(mapping.rows):
        notes.append(_("Of an expert's several answers, one was kept and the others left out."))
        if mapping.turns:
            notes.append(_("Their order was taken from the first column of dates."))
    if silent := list({name: 0 for (_n, name), answer in read.answers.items() if not answer}):
        notes.append(
            _("Left out for giving no answer, or only one score: %(names)s.", names=silent)
        )
    if read.twice:
        notes.append(
            _("An alternative named twice keeps its better place: %(names)s.", names=read.twice)
        )
    keys = mapping.having("option", "other")
    uses = sum(
        (column.counts for column in layout.columns if column.position in keys), Counter[str]()
    )
    if mapping.shape in ("order", "places"):
        rankings = (answer["ranking"] for answer in read.answers.values() if answer)
        uses = Counter(name for ranking in rankings for tied in tiers(ranking) for name in tied)
    common = [name for name in read.alternatives if uses[name] > 1]
    lone = []
    for name in (name for name in read.alternatives if uses[name] == 1):
        if close := difflib.get_close_matches(name, common, 1, 0.8):
            says = _(
                "Only one answer names %(name)s. It counts as an alternative of its own: "
                "correct it if it means %(close)s.",
                name=shown(name),
                close=shown(close[0]),
            )
            notes.append(says)
        elif len(common) > 1 and len(read.answers) > 2:
            lone.append(shown(name))
    if lone:
        notes.append(_("Named only once, and counted as alternatives: %(names)s.", names=lone))
    return notes
