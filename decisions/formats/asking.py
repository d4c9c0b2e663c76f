"""Reading a file's tables, and where that leaves a doubt, trying each way to settle it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from decisions.contracts.uploads import TableShown
from decisions.formats.choices import Candidate, ChoiceNeeded, Choices, Unsettled, runs_text, way
from decisions.formats.layout import DECLARATION, Layout
from decisions.formats.mapping import Mapping
from decisions.formats.tables import Table
from decisions.formats.text import key
from decisions.method.errors import InputError
from decisions.words import _, later, shown

Read = TypeVar("Read")
_MOST_WAYS = 18
_SHOWN_ROWS, _SHOWN_COLUMNS = 5, 400


@dataclass
class Draft:
    """A mapping as far as it has been filled in."""

    layout: Layout | None = None
    mapping: Mapping = field(default_factory=Mapping)
    sheets: tuple[str, ...] = ()

    def shown(self) -> TableShown | None:
        layout, mapping = self.layout, self.mapping
        if not layout:
            return None
        places = mapping.shape == "places" and mapping.values != "trust"
        roles = mapping.roles | dict.fromkeys(mapping.about if places else (), "place")
        columns, numbers = layout.columns[:_SHOWN_COLUMNS], layout.table.numbers
        answers = (
            cell
            for c in columns
            if mapping.words and c.position in mapping.about
            for cell in c.filled
        )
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
                    "label": column.label[-300:],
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
        if unread := [
            c
            for c in layout.columns
            if c.filled and mapping.roles.get(c.position, "unused") == "unused"
        ]:
            names = (
                [c.name for c in unread]
                if len(unread) < 6
                else runs_text(c.position + 1 for c in unread)
            )
            notes.append(_("Columns that were not read: %(columns)s.", columns=names))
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
        if found := next(
            filter(None, (DECLARATION.search(row[0]) for row in table.rows[:3])), None
        ):
            declared = Choices.from_text(
                dict(each.partition("=")[::2] for each in found[1].split())
            )
            if not (choices.values or choices.scale):
                choices = replace(choices, values=declared.values, scale=declared.scale)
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
        for candidate in doubt.candidates:
            if worked >= max(most, 3) and doubt.choice in ("values", "scale"):
                break
            further = choices.adding(candidate.choices)
            try:
                try:
                    read = self._once(further, Draft())
                    found = [replace(candidate, outcome=self.outcome(read) if self.outcome else "")]
                except ChoiceNeeded as deeper:
                    found = [
                        Candidate(
                            f"{candidate.label}; {c.label}",
                            candidate.choices | c.choices,
                            c.outcome,
                        )
                        for c in self._ways(deeper, further, share)
                    ] or [replace(candidate, outcome=str(deeper))]
            except InputError as error:
                failures.append(error)
                if doubt.choice in ("sheet", "columns"):
                    yield replace(candidate, outcome=str(error))
                continue
            worked += 1
            yield from found
        if failures and not worked:
            raise Unsettled(failures[0], doubt.table)
