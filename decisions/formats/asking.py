"""Reading a file's tables, and where that leaves a doubt, trying each way to settle it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Generic, TypeVar

from decisions.formats.choices import Candidate, ChoiceNeeded, Choices, Unsettled, runs_text, way
from decisions.formats.layout import DECLARATION, Layout
from decisions.formats.mapping import Mapping
from decisions.formats.tables import Table
from decisions.formats.text import key
from decisions.method.errors import InputError
from decisions.words import _, later, shown

if TYPE_CHECKING:
    from decisions.contracts.uploads import TableShown

Read = TypeVar("Read")
_MOST_WAYS = 18
_SHOWN_ROWS, _SHOWN_COLUMNS = 5, 400


@dataclass
class Draft:
    """A mapping as far as it has been filled in."""

    layout: Layout | None = None
    mapping: Mapping = field(default_factory=Mapping)
    sheets: tuple[str, ...] = ()

    def shown(self) -> "TableShown | None":
        layout, mapping = self.layout, self.mapping
        if not layout:
            return None
        places = mapping.shape == "places" and mapping.values != "trust"
        roles = mapping.roles | dict.fromkeys(mapping.about if places else (), "place")
        columns, numbers = layout.columns[:_SHOWN_COLUMNS], layout.table.numbers
        answers = (cell for c in columns if c.position in mapping.about for cell in c.filled)
        labels = {at: about[0] for at, about in mapping.about.items() if len(about) == 1}
        words = {cell: mapping.words[key(cell)] for cell in answers if key(cell) in mapping.words}
        return {
            "question": mapping.question[:300],
            "sheet": layout.table.sheet,
            "sheets": self.sheets,
            "rows": runs_text(numbers[row] for row in layout.rows),
            "numbers": [numbers[row] for row in layout.rows[:_SHOWN_ROWS]],
            "columns": [
                {
                    "number": column.position + 1,
                    "heading": column.heading[-300:],
                    "label": labels.get(column.position, column.label)[-300:],
                    "role": roles.get(column.position, "unused"),
                    "cells": [cell[:200] for cell in column.cells[:_SHOWN_ROWS]],
                }
                for column in columns
            ],
            "values": mapping.values,
            "scale": mapping.scale,
            "words": dict(sorted(words.items(), key=lambda entry: entry[1] or 0)),
        }

    def notes(self) -> list[str]:
        """Whatever of the table the mapping leaves out."""
        layout, mapping = self.layout, self.mapping
        assert layout
        notes = list(layout.notes)
        filled = [column for column in layout.columns if column.filled]
        unread = {c for c in filled if mapping.roles.get(c.position, "unused") == "unused"}
        hidden = set(filter(layout.is_hidden, filled))
        for says, columns in (
            (later("Columns that were not read: %(columns)s."), unread - hidden),
            (later("Hidden columns were left out: %(columns)s."), hidden & unread),
            (later("Hidden columns that were read: %(columns)s."), hidden - unread),
        ):
            if names := [column.name for column in filled if column in columns]:
                numbers = runs_text(sorted(column.position + 1 for column in columns))
                notes.append(_(says.text, columns=names if len(names) < 6 else numbers))
        answers = [column for column in layout.columns if column.position in mapping.about]
        if blanks := sorted(
            {cell for c in answers for cell in c.counts.keys() - c.filled.keys()} - {""}
        ):
            notes.append(_("Read as no answer: %(cells)s.", cells=list(map(shown, blanks))))
        if unjudged := [column.name for column in answers if not column.filled]:
            notes.append(
                _("Kept, though nobody answered in them: columns %(names)s.", names=unjudged)
            )
        if layout.table.sheet:
            notes.append(_("Only the sheet %(sheet)s was read.", sheet=shown(layout.table.sheet)))
        return notes


@dataclass
class Reader(Generic[Read]):
    tables: list[Table]
    read: Callable[[Table, Choices, Draft], Read]
    outcome: Callable[[Read], str] | None = None

    def settle(self, choices: Choices) -> Read:
        """Any error carries the table as it was understood, and a doubt the ways that settle it."""
        draft = Draft(sheets=tuple(table.sheet for table in self.tables if table.sheet))
        try:
            return self._once(choices, draft)
        except ChoiceNeeded as doubt:
            doubt.table = draft.shown()
            doubt.candidates = tuple(self._ways(doubt, choices, _MOST_WAYS))
            raise
        except InputError as error:
            raise Unsettled(error, draft.shown()) from None

    def _once(self, choices: Choices, draft: Draft) -> Read:
        tables = self.tables
        if choices.sheet and len(tables) > 1:
            tables = [table for table in tables if key(table.sheet) == key(choices.sheet)]
            if not tables:
                sheets = [shown(table.sheet) for table in self.tables]
                raise InputError(
                    "there is no sheet %(sheet)s; there are %(sheets)s",
                    sheet=shown(choices.sheet),
                    sheets=sheets,
                )
        if len(tables) > 1:
            tables = [t for t in tables if self._holds_some(t, choices)] or [
                max(tables, key=lambda t: len(t.rows) * t.width)
            ]
        if len(tables) > 1:
            ways = [way(table.sheet, sheet=table.sheet) for table in tables]
            asks = later("there are %(count)s sheets: which one?", count=len(ways))
            raise ChoiceNeeded(asks, "sheet", ways)
        [table] = tables
        found = DECLARATION.search("\n".join(row[0] for row in table.rows[:3]))
        if found and not (choices.values or choices.scale):
            choices = choices.adding(dict(re.findall(r"(values|scale)=(\S+)", found[1])))
        return self.read(table, choices, draft)

    def _holds_some(self, table: Table, choices: Choices) -> bool:
        """A cover sheet or a list of codes is no reason to refuse the rest."""
        draft = Draft()
        try:
            self.read(table, choices, draft)
        except InputError as error:
            return isinstance(error, ChoiceNeeded) or bool(draft.mapping.about)
        return True

    def _ways(self, doubt: ChoiceNeeded, choices: Choices, most: int) -> Iterator[Candidate]:
        """Each with all that it takes to read the file. Past `most`, the likeliest of each."""
        if len(doubt.candidates) > _MOST_WAYS:
            yield from doubt.candidates
            return
        share, failures, worked = most // (len(doubt.candidates) or 1), [], 0
        for first in doubt.candidates:
            if worked >= max(most, 3) and doubt.choice in ("values", "scale"):
                break
            if (further := choices.adding(first.choices)) == choices:
                continue
            try:
                try:
                    read = self._once(further, Draft())
                    found = [replace(first, outcome=self.outcome(read) if self.outcome else "")]
                except ChoiceNeeded as deeper:
                    found = [
                        Candidate(f"{first.label}; {c.label}", first.choices | c.choices, c.outcome)
                        for c in self._ways(deeper, further, share)
                    ] or [replace(first, outcome=str(deeper))]
            except InputError as error:
                failures.append(error)
                if doubt.choice in ("sheet", "columns"):
                    yield replace(first, outcome=str(error))
                continue
            worked += 1
            yield from found
        if failures and not worked:
            raise Unsettled(failures[0], doubt.table)
