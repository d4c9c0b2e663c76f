"""Rosters and lists of options, as pasted from a mail client, a document or a sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from decisions.formats import headings
from decisions.formats.headings import word
from decisions.formats.layout import find_header
from decisions.formats.tables import Table, is_workbook, read_table
from decisions.formats.text import check_count, decode, key, listed, place, shown, tidy
from decisions.method import limits
from decisions.method.errors import InputError

_MARKER = re.compile(r"(?:[•◦▪‣·●○■☐\uf0b7]\s*|(?:[-*+–—]|\(?\d{1,5}[.)]|\(?[a-z]\)|[a-z]\.)\s+)")
_LETTERED = re.compile(r"\(?([A-Z])[.)]\s+")
_ADDRESS = re.compile(r"""[^\s<>()\[\],;:"@]{1,64}@[^\s<>()\[\],;:"'@]{1,255}""")
_EMAIL = re.compile(r"[^@]+@[^@.]+(\.[^@.]+)+")
_DESCRIPTION = re.compile(r"\t|: | [-–—] ")
_PERSON_COLUMNS = (
    headings.NAME,
    headings.ROLE,
    headings.FIRST_NAME,
    headings.LAST_NAME,
    headings.EMAIL,
)
_PERSON = headings.IDENTITY - headings.ID
_DESCRIBES = frozenset({"description", "details", "detail", "summary"}) | headings.REMARK


@dataclass(frozen=True)
class Person:
    name: str
    email: str = ""


@dataclass(frozen=True)
class Roster:
    people: tuple[Person, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Option:
    name: str
    description: str = ""


def _lines(data: bytes | str) -> list[tuple[str, str]]:
    """Each line that says something, with its place and without its bullet or number."""
    lines = decode(data).splitlines()
    check_count(len(lines), 5 * limits.EXPERTS, "lines")
    kept = [
        (f"line {number}", line.replace("\xa0", " ").strip())
        for number, line in enumerate(lines, 1)
        if line.strip()
    ]
    # "A. Smith" keeps the initial, unless the lines run A, B, C.
    letters = "".join(match[1] if (match := _LETTERED.match(line)) else "?" for _, line in kept)
    marker = (
        _LETTERED if len(kept) > 1 and "ABCDEFGHIJKLMNOPQRSTUVWXYZ".startswith(letters) else _MARKER
    )
    return [(where, line[m.end() :] if (m := marker.match(line)) else line) for where, line in kept]


def _headed(data: bytes | str, words: frozenset[str]) -> tuple[Table | None, int | None]:
    """The data as a table, and the row of its headings if one of several is among `words`."""
    try:
        table = read_table(data)
    except InputError:
        if is_workbook(data):
            raise
        return None, None
    header = find_header(table)
    first, *others = (word(cell) for cell in table.rows[header] if cell)
    # "Expert" heads a first column. Further along it is somebody's role.
    known = first in words or not (words - headings.ROLE).isdisjoint(others)
    return table, header if known and others and "@" not in "".join(table.rows[header]) else None


def _under(table: Table, header: int, words: frozenset[str]) -> list[str]:
    """The cells under the first of these headings, or empty ones."""
    position = next((c for c, cell in enumerate(table.rows[header]) if word(cell) in words), None)
    return ["" if position is None else row[position] for row in table.rows[header + 1 :]]


def _unheaded(
    data: bytes | str, table: Table | None, words: frozenset[str]
) -> list[tuple[str, str]]:
    """The lines of a text or the rows of a workbook, without a first one such as "Name"."""
    if table and is_workbook(data):
        lines = [(table.where(r), "\t".join(row).strip()) for r, row in enumerate(table.rows)]
    else:
        lines = _lines(data)
    heading = word(lines[0][1].rstrip(":")) if lines else ""
    return lines[1:] if {heading, heading.removesuffix("s")} & words else lines


def read_roster(data: bytes | str, filename: str = "") -> Roster:
    """Names, addresses or both. Someone with only an address is named by it."""
    with place(filename):
        people: dict[str, Person] = {}
        owners: dict[str, str] = {}
        repeats = []
        for where, name, email in _entries(data):
            with place(where):
                person = _person(name, email)
                if (earlier := people.get(key(person.name))) and key(earlier.email) == key(email):
                    repeats.append(person.name)
                    continue
                if earlier:
                    raise InputError(f"two people are called {shown(person.name)}; tell them apart")
                if email and owners.setdefault(key(email), person.name) != person.name:
                    raise InputError(
                        f"{shown(email)} is also {shown(owners[key(email)])}'s address"
                    )
                people[key(person.name)] = person
                check_count(len(people), limits.EXPERTS, "or more experts")
        if not people:
            raise InputError("there is nobody in the list; give one name or address on each line")
    notes = (f"Listed more than once, and kept once: {listed(repeats)}.",) if repeats else ()
    return Roster(tuple(people.values()), notes)


def _person(name: str, email: str) -> Person:
    if email and (len(email) > 254 or not _EMAIL.fullmatch(email) or not _ADDRESS.fullmatch(email)):
        raise InputError(f"{shown(email)} is not an email address")
    if "@" in name and name != email:
        raise InputError(f"{shown(name)} is neither a name nor an email address")
    if len(name or email) > limits.NAME_LENGTH:
        raise InputError(f"{shown(name or email)} is over {limits.NAME_LENGTH} characters")
    return Person(name or email, email)


def _entries(data: bytes | str) -> Iterator[tuple[str, str, str]]:
    """Each person's place, name and address."""
    table, header = _headed(data, _PERSON)
    if table and header is not None:
        columns = zip(*(_under(table, header, words) for words in _PERSON_COLUMNS), strict=True)
        for row, (name, role, first, last, email) in enumerate(columns, header + 1):
            if not (name := name or tidy(f"{first} {last}") or role or email):
                raise InputError(f"{table.where(row)}: there is neither a name nor an address")
            yield table.where(row), name, email
        return
    lines = _unheaded(data, table, _PERSON)
    for where, line in lines:
        # On a single line commas part people; in a list they are "Family name, Given name".
        several = len(lines) == 1 and "@" not in line and ";" not in line and line.count(",") > 1
        yield from _in_line(where, line.replace(",", ";") if several else line)


def _in_line(where: str, line: str) -> Iterator[tuple[str, str, str]]:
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


def read_options(data: bytes | str, filename: str = "") -> tuple[Option, ...]:
    """One option on each line, with any description after a colon, a dash or a tab."""
    with place(filename):
        options: dict[str, Option] = {}
        for where, option in _options(data):
            with place(where):
                if not 0 < len(option.name) <= limits.NAME_LENGTH:
                    raise InputError(
                        f"the name {shown(option.name)} must have 1 to {limits.NAME_LENGTH} "
                        "characters; put any description after a colon"
                    )
                if len(option.description) > limits.REASON_LENGTH:
                    raise InputError(f"the description is over {limits.REASON_LENGTH} characters")
                if options.setdefault(key(option.name), option) is not option:
                    raise InputError(f"{shown(option.name)} is listed twice")
                check_count(len(options), limits.ALTERNATIVES, "or more options")
        if len(options) < 2:
            raise InputError("give at least two options, one on each line")
    return tuple(options.values())


def _options(data: bytes | str) -> list[tuple[str, Option]]:
    names = headings.ALTERNATIVE | headings.NAME
    table, header = _headed(data, names)
    if table and header is not None:
        cells = zip(_under(table, header, names), _under(table, header, _DESCRIBES), strict=True)
        return [(table.where(row), Option(*pair)) for row, pair in enumerate(cells, header + 1)]
    lines = _unheaded(data, table, names)
    if len(lines) == 1:
        [(where, line)] = lines
        parts = line.split(next((mark for mark in "\t;" if mark in line), ","))
        lines = [(where, part) for part in parts if part.strip()]
    split = [
        Option(*map(tidy, _DESCRIPTION.split(re.sub(r"^\d+\t", "", line), 1))) for _, line in lines
    ]
    # In "Route - north" and "Route - south" the dash is part of the name.
    uses = [key(option.name) for option in split[: limits.ALTERNATIVES + 1]]
    return [
        (where, option if uses.count(key(option.name)) == 1 else Option(tidy(line)))
        for (where, line), option in zip(lines, split, strict=True)
    ]
