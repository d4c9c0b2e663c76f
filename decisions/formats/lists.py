"""Rosters and lists of options, as pasted from a mail client, a document or a sheet."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from decisions.formats import headings
from decisions.formats.asking import Draft, Reader
from decisions.formats.choices import NO_CHOICES, Choices
from decisions.formats.headings import word
from decisions.formats.languages import language_called
from decisions.formats.layout import find_header, lay_out_all
from decisions.formats.marks import BULLET, OTHER_COUNT, SIGN, TIGHT_END, follows, is_first
from decisions.formats.proposal import declare, free_columns, name_people
from decisions.formats.tables import Table, is_workbook, read_table, read_tables
from decisions.formats.text import check_count, check_length, decode, key, tidy
from decisions.method import limits
from decisions.method.errors import InputError, place
from decisions.words import Message, _, later, shown

_MARKER = re.compile(rf"^(?:{BULLET}|(?:[-*+–—]|\(?\d{{1,5}}[.)]|\(?[a-z]\)|[a-z]\.)\s+)")
# Each punctuation mark that may join a name to an address, and its like in other scripts.
_PUNCTUATION = str.maketrans("＜＞（）：；؛，،、", "<>():;;,,,")
_NO_PART = r'\s<>()\[\],;:"@＜＞（）：；؛，،、'
_ADDRESS = re.compile(rf"[^{_NO_PART}]{{1,64}}@[^{_NO_PART}']{{1,255}}")
_EMAIL = re.compile(r"[^@]+@[^@.]+(\.[^@.]+)+")
# The dash of "10 - 20 boats" is a range's.
_DESCRIPTION = re.compile(r"\t|: |：(?!\d)|(?<!\d) [-–—] | [-–—] (?![$€£¥]?\d)")
_BULLET = re.compile(BULLET)
_ORDINAL = re.compile(rf"[(（]?(\d{{1,5}}|[A-Za-z]|{OTHER_COUNT})(?:[.)]\s|\t|{TIGHT_END})\s*")
_AMOUNT = re.compile(r"[$€£¥]?\d")
_PERSON = headings.PERSON | headings.FIRST_NAME | headings.LAST_NAME | headings.EMAIL
_OWN = headings.EMAIL | headings.NAME | headings.LAST_NAME
_OPTION = headings.ALTERNATIVE | headings.NAME


@dataclass(frozen=True)
class ListedPerson:
    name: str
    email: str = ""
    group: str = ""
    language: str = ""


@dataclass(frozen=True)
class Roster:
    people: tuple[ListedPerson, ...]
    notes: tuple[str, ...] = ()
    draft: Draft = field(default_factory=Draft)


@dataclass(frozen=True)
class ListedOption:
    name: str
    description: str = ""


def _lines(text: str) -> list[tuple[int, str]]:
    """Each line that says something, with its number."""
    lines = text.splitlines()
    check_count(len(lines), 5 * limits.EXPERTS, "lines")
    return [
        (n, line.replace("\xa0", " ").strip()) for n, line in enumerate(lines, 1) if line.strip()
    ]


def _tables(data: bytes | str, encoding: str | None = None) -> list[Table]:
    """None, for a text that is no table."""
    try:
        return read_tables(data, encoding)
    except InputError:
        if is_workbook(data):
            raise
        return []


def _is_heading(line: str, words: frozenset[str]) -> bool:
    return bool(headings.columns_of([line], words))


def _heads_people(table: Table) -> bool:
    """Whether its first row is headings: known ones, or any at all above a column of addresses."""
    top, *below = table.rows[(header := find_header(table)) : header + 20]
    # "Expert" heads a first column. Further along it is somebody's role.
    first = top[word(top[0]) in headings.ID and len(top) > 1]
    known = _is_heading(first, _PERSON) or not _OWN.isdisjoint(map(word, top))
    above = any(
        cell and _ADDRESS.fullmatch(row[at]) for row in below for at, cell in enumerate(top)
    )
    return "@" not in "".join(top) and (known or (above and table.width > 1))


def read_roster(data: bytes | str, filename: str = "", choices: Choices = NO_CHOICES) -> Roster:
    """Names, addresses or both. Someone with only an address is named by it."""
    with place(filename):
        tables = _tables(data, choices.encoding)
        if not (tables and (is_workbook(data) or _is_table(tables[0]))):
            lines = _lines(decode(data, choices.encoding))
            if not (entries := list(_entries(lines))):
                raise InputError(
                    "there is nobody in the list; give one name or address on each line"
                )
            rows = [["name", "email"], *([name, email] for _line, name, email in entries)]
            numbers = [0, *(line for line, _name, _email in entries)]
            tables = [Table(rows, numbers, notes=tables[0].notes if tables else ())]
        return Reader(tables, _roster).settle(choices)


def _is_table(table: Table) -> bool:
    """Whether it has headings, tabs, or one column of addresses and none elsewhere."""
    found = {(at, cell) for row in table.rows for at, cell in enumerate(row) if "@" in cell}
    aligned = len(dict(found)) == 1 and all(_ADDRESS.fullmatch(cell) for _at, cell in found)
    columns = len(table.rows) > 1 and (aligned or table.delimiter == "\t")
    return table.width > 1 and (columns or _heads_people(table))


def _roster(table: Table, choices: Choices, draft: Draft) -> Roster:
    header = find_header(table) if _heads_people(table) else -1
    layout = draft.layout = lay_out_all(table, choices, header)
    mapping = draft.mapping
    declare(layout, choices, mapping)
    if not mapping.having("email") and (column := layout.find(headings.EMAIL - {"username"})):
        mapping.roles.setdefault(column.position, "email")
    if not mapping.having("language") and (column := layout.find(headings.LANGUAGE)):
        mapping.roles.setdefault(column.position, "language")
    name_people(layout, choices, mapping)
    texts = [column for column in free_columns(layout, mapping) if column.holds == "text"]
    if not mapping.having("name") and choices.name_column is None:
        # Single words in two columns side by side are a first name and a surname.
        split = (
            len(texts) > 1
            and texts[1].position == texts[0].position + 1
            and not any(" " in cell for cell in texts[0].filled)
            and len(texts[1].filled) * 2 > len(layout.rows)
        )
        for column, role in zip(texts[: 1 + split], ("name", "surname"), strict=False):
            mapping.roles[column.position] = role
    people: dict[tuple[str, ...], ListedPerson] = {}
    owners: dict[str, str] = {}
    repeats = []
    cells = [mapping.cells(table, role) for role in ("name", "email", "group", "language")]
    codes = {text: language_called(text) for text in dict.fromkeys(cells[-1]) if text}
    for row, name, email, group, spoken in zip(mapping.rows, *cells, strict=True):
        with place(table.where(row)):
            person = _person(name, "" if mapping.is_blank(email) else email, group)
            person = replace(person, language=codes.get(spoken) or "")
            if person.email and key(owners.setdefault(key(email), person.name)) != key(person.name):
                raise InputError(
                    "%(email)s is also %(name)s's address",
                    email=shown(email),
                    name=shown(owners[key(email)]),
                )
            identity = key(person.name), key(person.email) or key(group)
            if people.setdefault(identity, person) is not person:
                repeats.append(person.name)
            check_count(len(people), limits.EXPERTS, "or more experts")
    notes = draft.notes()
    if repeats:
        notes.append(_("Listed more than once, and kept once: %(names)s.", names=repeats))
    if unknown := [shown(text) for text, code in codes.items() if not code]:
        notes.append(
            _("Not on offer, so mail goes in your language: %(languages)s.", languages=unknown)
        )
    return Roster(tuple(people.values()), tuple(notes), draft)


def _person(name: str, email: str, group: str) -> ListedPerson:
    if not name and not email:
        raise InputError("there is neither a name nor an address")
    if email and (len(email) > 254 or not _EMAIL.fullmatch(email) or not _ADDRESS.fullmatch(email)):
        raise InputError("%(text)s is not an email address", text=shown(email))
    if "@" in name and name != email:
        raise InputError("%(text)s is neither a name nor an email address", text=shown(name))
    return ListedPerson(check_length(name or email, limits.NAME_LENGTH), email, group)


def _entries(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str, str]]:
    """Each person's line, name and address. "A. Ng" keeps the initial, unless lines run A, B, C."""
    lines = lines[1:] if lines and _is_heading(lines[0][1], _PERSON) else lines
    texts = [line for _where, line in lines]
    for (where, _line), text in zip(lines, _unmarked(texts) if texts[1:] else texts, strict=True):
        # On a single line commas part people; in a list they are "Family name, Given name".
        plain = text.translate(_PUNCTUATION)
        several = len(lines) == 1 and "@" not in text and ";" not in plain and plain.count(",") > 1
        text = plain.replace(",", ";") if several else plain if "@" in text else text
        yield from _in_line(where, _MARKER.sub("", re.sub("[；؛]", ";", text)))


def _in_line(where: int, line: str) -> Iterator[tuple[int, str, str]]:
    line = re.sub(r"^(?:to|cc|bcc):|^\d+\t|mailto:", "", line, flags=re.IGNORECASE)
    addresses = list(_ADDRESS.finditer(line)) if "@" in line else []
    if not addresses:
        yield from ((where, name, "") for part in line.split(";") if (name := _bare(part)))
        return
    start = 0
    for address in addresses:
        before = line[start : address.start()]
        *others, name = (before if len(addresses) > 1 else before.rstrip("; \t")).split(";")
        yield from ((where, _bare(other), "") for other in others if _bare(other))
        start = address.end()
        if len(addresses) == 1 and not _bare(name):
            name, start = line[start:], len(line)
        yield where, _bare(name), address[0].strip("'.")
    # After several addresses come more people. After one come a sheet's other columns.
    if len(addresses) > 1 or line[start:].startswith(">"):
        yield from (
            (where, name, "") for part in line[start:].split(";")[1:] if (name := _bare(part))
        )


def _bare(name: str) -> str:
    """A name without the punctuation that joined it to an address."""
    return tidy(name).lstrip(">)],;:-– \"'").rstrip("<([,;:-– \"'")


def read_options(
    data: bytes | str, filename: str = "", encoding: str | None = None
) -> tuple[ListedOption, ...]:
    """One option on each line, with any description after a colon, a dash or a tab."""
    with place(filename):
        options: dict[str, ListedOption] = {}
        for where, option in _options(data, filename, encoding):
            with place(where):
                if not 0 < len(option.name) <= limits.NAME_LENGTH:
                    raise InputError(
                        "the name %(name)s must have 1 to %(limit)s characters; "
                        "put any description after a colon",
                        name=shown(option.name),
                        limit=limits.NAME_LENGTH,
                    )
                check_length(option.description, limits.REASON_LENGTH)
                if options.setdefault(key(option.name), option) is not option:
                    raise InputError("%(name)s is listed twice", name=shown(option.name))
                check_count(len(options), limits.ALTERNATIVES, "or more options")
        if len(options) < 2:
            raise InputError("give at least two options, one on each line")
    return tuple(options.values())


def _options(
    data: bytes | str, filename: str, encoding: str | None
) -> list[tuple[Message, ListedOption]]:
    """A sheet begins with headings. In what was typed, "Item" or "Options" may be an option."""
    sheet = is_workbook(data) or filename.lower().endswith((".csv", ".tsv"))
    tables = [read_table(data)] if is_workbook(data) else _tables(data, encoding)
    table = tables[0] if tables else Table([], [])
    for header, row in enumerate(table.rows[:30]):
        named = [at for at, cell in enumerate(row) if word(cell) in _OPTION][:1]
        described = headings.columns_of(row, headings.DESCRIPTION - {"source"})[:1]
        wide = sheet and sum(map(bool, row)) > 1
        if named and (described or (wide and header == find_header(table))):
            return list(_tabled_options(table, header, named + described))
    if is_workbook(data) or (sheet and table.width == 1):
        lines = [(table.where(at), "\t".join(row).strip()) for at, row in enumerate(table.rows)]
    else:
        lines = [
            (later("line %(number)s", number=n), line) for n, line in _lines(decode(data, encoding))
        ]
    if lines and _heads_options([line for _, line in lines], sheet=sheet):
        del lines[0]
    if len(lines) == 1:
        [(where, line)] = lines
        parts = line.split(
            next((mark for mark in (*"\t;；؛", ", ", *"，،、") if mark in line), ",")
        )
        lines = [(where, part.strip()) for part in parts if part.strip()]
    texts = _unmarked([line for _, line in lines])
    split = [ListedOption(*map(tidy, _DESCRIPTION.split(text, 1))) for text in texts]
    # In "Route - north" and "Route - south" the dash is part of the name.
    uses = Counter(key(option.name) for option in split)
    return [
        (where, option if uses[key(option.name)] == 1 else ListedOption(tidy(text)))
        for (where, _), text, option in zip(lines, texts, split, strict=True)
    ]


def _tabled_options(
    table: Table, header: int, columns: list[int]
) -> Iterator[tuple[Message, ListedOption]]:
    last = max(column for column, cell in enumerate(table.rows[header]) if cell)
    for at, row in enumerate(table.rows[header + 1 :], header + 1):
        if table.delimiter in (",", ";") and any(row[last + 1 :]):
            problem = later(
                "%(cell)s has no heading; put quotes round a text that holds %(mark)s",
                mark=shown(table.delimiter),
            )
            raise table.error(at, last + 1, problem)
        yield table.where(at), ListedOption(*(row[column] for column in columns))


def _heads_options(lines: list[str], *, sheet: bool) -> bool:
    """Only where more than the word shows it: a colon, a marked list beneath, or a sheet."""
    first, *rest = lines
    if sheet and _is_heading(first, _OPTION - {"item", "candidate"}):
        return True
    marked = all(bare != line for bare, line in zip(_unmarked(rest), rest, strict=True))
    return _is_heading(first, _OPTION) and (
        first.endswith((":", "：")) or (marked and len(rest) > 1)
    )


def _unmarked(lines: list[str]) -> list[str]:
    """Without their list's marks. A sign or a number is one only if the whole list bears it out.

    So "- 5%" and "+ 5%" keep their signs, and "1. Mai" and "2. Mai" their numbers.
    """
    lines = [line[bullet.end() :] if (bullet := _BULLET.match(line)) else line for line in lines]
    found = [match for line in lines if (match := SIGN.match(line) or _ORDINAL.match(line))]
    marks, bare = [match[1].lower() for match in found], [m.string[m.end() :] for m in found]
    if not found or len(found) < len(lines) or len(set(map(key, bare))) < len(bare):
        return lines
    if is_first(marks[0]) and all(map(follows, pairwise(marks))):
        return bare
    signs_of_amounts = marks[0] != "*" and all(map(_AMOUNT.match, bare))
    return (
        bare if len(set(marks)) == 1 and not marks[0].isalnum() and not signs_of_amounts else lines
    )
