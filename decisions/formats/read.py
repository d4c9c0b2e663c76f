"""Any file of opinions as a panel, with an account of how it was read. Nothing here has effects."""

import re
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Literal

from decisions.formats import headings
from decisions.formats.cells import read_number
from decisions.formats.choices import Candidate, ChoiceNeeded, Choices, Scale, columns_text
from decisions.formats.column_sets import ColumnSet, Shape, chosen_column_set, find_column_sets
from decisions.formats.layout import UNHEADED, Layout, lay_out
from decisions.formats.panel_file import panel_from_json
from decisions.formats.preflib import SUFFIXES, read_preflib
from decisions.formats.respondents import Respondents, find_respondents
from decisions.formats.shapes import TableAnswers, read_opinions
from decisions.formats.sheets import on_sheets
from decisions.formats.tables import Table
from decisions.formats.text import check_alternatives, check_size
from decisions.method import limits
from decisions.method.errors import InputError, place
from decisions.method.panel import Answer, Panel, RoundInput
from decisions.words import Message, _, later, shown

Arrangement = Shape | Literal["panel file", "preflib"]

_NO_CHOICES = Choices()
_SHAPES: dict[Arrangement, Message] = {
    "alternatives": later("a column for each alternative"),
    "pairs": later("a column for each pair"),
    "long pairs": later("a row for each pair"),
    "long": later("a row for each alternative"),
    "order": later("a ranking in one cell"),
    "places": later("a column for each place"),
    "panel file": later("a panel file"),
    "preflib": later("PrefLib rankings"),
}


@dataclass(frozen=True)
class Reading:
    """What was understood. The panel's notes say what was left out or concluded."""

    panel: Panel
    arrangement: Arrangement
    source: str = ""
    """The survey tool that wrote the file, if one did."""
    values: str | None = None
    scale: Scale | None = None
    question: Candidate | None = None
    questions: tuple[Candidate, ...] = ()
    """All that the file has, the one that was read included."""
    emails: dict[str, str] = field(default_factory=dict)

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


def read_panel(data: bytes | str, filename: str = "", choices: Choices = _NO_CHOICES) -> Panel:
    return read_file(data, filename, choices).panel


def read_file(data: bytes | str, filename: str = "", choices: Choices = _NO_CHOICES) -> Reading:
    """Read a file's bytes, or pasted text. Raises ChoiceNeeded where the user must say more."""
    with place(filename):
        check_size(data)
        suffix = PurePath(filename).suffix.lower()
        if is_json(data, filename):
            reading = Reading(panel_from_json(_bytes(data)), "panel file")
            note = _("Values, scale, columns and sheet are for tables; this is a panel file.")
        elif suffix in SUFFIXES or re.search(rb"# ?(NUMBER ALTERNATIVES|DATA TYPE):", _start(data)):
            reading = Reading(read_preflib(data), "preflib", values="ranks")
            note = _("Values, scale, columns and sheet are for tables; this is PrefLib rankings.")
        else:
            return _read_table(data, choices)
    if choices.values or choices.scale or choices.columns or choices.sheet:
        return replace(reading, panel=replace(reading.panel, notes=(*reading.panel.notes, note)))
    return reading


def is_json(data: bytes | str, filename: str) -> bool:
    opening = re.match(rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*\[)', _start(data))
    return filename.lower().endswith(".json") or bool(opening)


def _bytes(data: bytes | str) -> bytes:
    return data.encode(errors="replace") if isinstance(data, str) else data


def _start(data: bytes | str) -> bytes:
    return _bytes(data[:4000])


def _read_table(data: bytes | str, choices: Choices) -> Reading:
    def questions_in(table: Table) -> tuple[Layout, list[ColumnSet], list[ColumnSet]]:
        layout = lay_out(table)
        _check_headed(layout)
        found = find_column_sets(layout)
        if choices.columns:
            return layout, found, [chosen_column_set(layout, choices.columns, found)]
        if not found:
            raise _no_question(layout)
        return layout, found, found

    sheets = on_sheets(data, choices.sheet, questions_in)
    wanted = [(layout, question) for layout, _, questions in sheets for question in questions]
    if len(wanted) > 1:
        candidates = [question.candidate for _, question in wanted]
        choice = "sheet" if len(sheets) == len(wanted) else "columns"
        which = later("there are %(count)s questions: which one?", count=len(wanted))
        raise ChoiceNeeded(which, choice, candidates)
    [(layout, question)] = wanted
    corner = layout.columns[0]
    if corner.word in headings.ALTERNATIVE and question.shape == "alternatives":
        raise layout.table.error(
            layout.header,
            corner.position,
            later(
                "%(cell)s suggests a row for each alternative; "
                "transpose the table, to a row for each expert"
            ),
        )
    who = find_respondents(layout, question)
    opinions = read_opinions(layout, question, who, choices)
    return Reading(
        _panel(layout, question, who, opinions),
        question.shape,
        layout.source,
        opinions.meaning.values,
        opinions.meaning.scale,
        question.candidate,
        tuple(question.candidate for question in sheets[0][1]),
        who.emails,
    )


def _check_headed(layout: Layout) -> None:
    """A number past the headings means that a row has slipped, as by an unquoted decimal comma."""
    for column in layout.columns[1:]:
        if not column.label and (cell := next(filter(read_number, column.filled), None)):
            raise layout.error(column.cells.index(cell), column, UNHEADED)


def _no_question(layout: Layout) -> InputError:
    where = layout.table.where(layout.header)
    if layout.find(headings.FROM) and layout.find(headings.TO):
        return InputError("these are the headings of trust, not of opinions").at(where)
    for column in layout.columns[1:]:
        if not layout.is_record(column) and column.holds == "text" and not layout.source:
            cell = next(cell for cell in column.filled if not read_number(cell))
            problem = later("%(cell)s is not a number, and no two columns hold ranks or scores")
            return layout.error(column.cells.index(cell), column, problem)
    return InputError(
        "no opinions stand under %(headings)s; "
        "give a column for each alternative or each pair (A vs B), or expert, a, b, preference",
        headings=[shown(column.label) for column in layout.columns],
    ).at(where)


def _panel(layout: Layout, question: ColumnSet, who: Respondents, opinions: TableAnswers) -> Panel:
    rounds: list[dict[str, Answer]] = [{} for _ in range(max(who.rounds))]
    for (number, name), answer in opinions.answers.items():
        if answer:
            rounds[number - 1][name] = answer
    if not any(rounds):
        raise InputError("nobody has answered this question").at(layout.table.where(layout.header))
    alternatives = check_alternatives(opinions.alternatives)
    reason = layout.find(headings.REASON)
    if reason and reason not in question.columns:
        for row, (number, name, cell) in enumerate(
            zip(who.rounds, who.names, reason.cells, strict=True)
        ):
            if len(cell) > limits.REASON_LENGTH:
                problem = later("%(cell)s is over %(limit)s characters", limit=limits.REASON_LENGTH)
                raise layout.error(row, reason, problem)
            if cell and name in rounds[number - 1]:
                rounds[number - 1][name] = rounds[number - 1][name] | {"reason": cell}

    notes = [*layout.notes, *who.notes, opinions.meaning.note, *opinions.notes]
    if silent := list(dict.fromkeys(name for (_, name), a in opinions.answers.items() if not a)):
        notes.append(
            _("Left out for giving no answer, or only one score: %(names)s.", names=silent)
        )
    read = {column.position for column in (*question.columns, *who.columns, reason) if column}
    unread = [c for c in layout.columns if c.position not in read and not layout.is_record(c)]
    if unread:
        numbers = columns_text([column.position + 1 for column in unread])
        names = [column.name for column in unread] if len(unread) < 5 else numbers
        notes.append(_("Columns that were not read: %(columns)s.", columns=names))
    if layout.table.sheet:
        notes.append(_("Only the sheet %(sheet)s was read.", sheet=shown(layout.table.sheet)))
    return Panel(
        (question.text or layout.title)[: limits.NAME_LENGTH],
        tuple(RoundInput(alternatives, answers) for answers in rounds),
        tuple(filter(None, notes)),
    )
