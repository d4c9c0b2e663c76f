"""Rosters and lists of options, as pasted from a mail client, a document or a sheet."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase

from decisions.formats import headings
from decisions.formats.headings import word
from decisions.formats.layout import find_header
from decisions.formats.tables import Table, is_workbook, read_table
from decisions.formats.text import check_count, decode, key, tidy
from decisions.method import limits
from decisions.method.errors import InputError, place
from decisions.words import Message, _, later, shown

_MARKER = re.compile(r"(?:[•◦▪‣·●○■☐\uf0b7]\s*|(?:[-*+–—]|\(?\d{1,5}[.)]|\(?[a-z]\)|[a-z]\.)\s+)")
_LETTERED = re.compile(r"\(?([A-Z])[.)]\s+")
_ADDRESS = re.compile(r"""[^\s<>()\[\],;:"@]{1,64}@[^\s<>()\[\],;:"'@]{1,255}""")
_EMAIL = re.compile(r"[^@]+@[^@.]+(\.[^@.]+)+")
# The dash of "10 - 20 boats" is a range's.
_DESCRIPTION = re.compile(r"\t|: |(?<!\d) [-–—] | [-–—] (?![$€£¥]?\d)")
_BULLET = re.compile(r"[•◦▪‣·●○■☐\uf0b7]\s*")
_SIGN = re.compile(r"([-*+–—])\s+")
_ORDINAL = re.compile(r"\(?(\d{1,5}|[A-Za-z])(?:[.)]\s+|\t)")
_AMOUNT = re.compile(r"[$€£¥]?\d")
_PERSON_COLUMNS = (
    headings.NAME,
    headings.ROLE,
    headings.FIRST_NAME,
    headings.LAST_NAME,
    headings.EMAIL,
)
_PERSON = headings.IDENTITY - headings.ID
_OPTION = headings.ALTERNATIVE | headings.NAME
_DESCRIBES = frozenset({"description", "details", "detail", "summary"}) | headings.REMARK


@dataclass(frozen=True)
class ListedPerson:
    name: str
    email: str = ""


@dataclass(frozen=True)
class Roster:
    people: tuple[ListedPerson, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class ListedOption:
    name: str
    description: str = ""


def _lines(data: bytes | str, table: Table | None) -> list[tuple[Message, str]]:
    """Each line of a text or row of a workbook that says something, with its place."""
    if table and is_workbook(data):
        return [(table.where(r), "\t".join(row).strip()) for r, row in enumerate(table.rows)]
    lines = decode(data).splitlines()
    check_count(len(lines), 5 * limits.EXPERTS, "lines")
    return [
        (later("line %(number)s", number=number), line.replace("\xa0", " ").strip())
        for number, line in enumerate(lines, 1)
        if line.strip()
    ]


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


def _is_heading(line: str, words: frozenset[str]) -> bool:
    heading = word(line.rstrip(":"))
    return not words.isdisjoint({heading, heading.removesuffix("s")})


def read_roster(data: bytes | str, filename: str = "") -> Roster:
    """Names, addresses or both. Someone with only an address is named by it."""
    with place(filename):
        people: dict[str, ListedPerson] = {}
        owners: dict[str, str] = {}
        repeats = []
        for where, name, email in _entries(data):
            with place(where):
                person = _person(name, email)
                if (earlier := people.get(key(person.name))) and key(earlier.email) == key(email):
                    repeats.append(person.name)
                    continue
                if earlier:
                    raise InputError(
                        "two people are called %(name)s; tell them apart", name=shown(person.name)
                    )
                if email and owners.setdefault(key(email), person.name) != person.name:
                    raise InputError(
                        "%(email)s is also %(name)s's address",
                        email=shown(email),
                        name=shown(owners[key(email)]),
                    )
                people[key(person.name)] = person
                check_count(len(people), limits.EXPERTS, "or more experts")
        if not people:
            raise InputError("there is nobody in the list; give one name or address on each line")
    notes = (
        [_("Listed more than once, and kept once: %(names)s.", names=repeats)] if repeats else []
    )
    return Roster(tuple(people.values()), tuple(notes))


def _person(name: str, email: str) -> ListedPerson:
    if email and (len(email) > 254 or not _EMAIL.fullmatch(email) or not _ADDRESS.fullmatch(email)):
        raise InputError("%(text)s is not an email address", text=shown(email))
    if "@" in name and name != email:
        raise InputError("%(text)s is neither a name nor an email address", text=shown(name))
    if len(name or email) > limits.NAME_LENGTH:
        raise InputError(
            "%(name)s is over %(limit)s characters",
            name=shown(name or email),
            limit=limits.NAME_LENGTH,
        )
    return ListedPerson(name or email, email)


def _entries(data: bytes | str) -> Iterator[tuple[Message, str, str]]:
    """Each person's place, name and address."""
    table, header = _headed(data, _PERSON)
    if table and header is not None:
        columns = zip(*(_under(table, header, words) for words in _PERSON_COLUMNS), strict=True)
        for row, (name, role, first, last, email) in enumerate(columns, header + 1):
            if not (name := name or tidy(f"{first} {last}") or role or email):
                raise InputError("there is neither a name nor an address").at(table.where(row))
            yield table.where(row), name, email
        return
    lines = _lines(data, table)
    if not is_workbook(data):
        lines = _bare_people(lines)
    if lines and _is_heading(lines[0][1], _PERSON):
        del lines[0]
    for where, line in lines:
        # On a single line commas part people; in a list they are "Family name, Given name".
        several = len(lines) == 1 and "@" not in line and ";" not in line and line.count(",") > 1
        yield from _in_line(where, line.replace(",", ";") if several else line)


def _bare_people(lines: list[tuple[Message, str]]) -> list[tuple[Message, str]]:
    """Without bullets and numbers. "A. Smith" keeps the initial, unless the lines run A, B, C."""
    letters = "".join(match[1] if (match := _LETTERED.match(line)) else "?" for _, line in lines)
    marker = _LETTERED if len(lines) > 1 and ascii_uppercase.startswith(letters) else _MARKER
    return [
        (where, line[m.end() :] if (m := marker.match(line)) else line) for where, line in lines
    ]


def _in_line(where: Message, line: str) -> Iterator[tuple[Message, str, str]]:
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


def read_options(data: bytes | str, filename: str = "") -> tuple[ListedOption, ...]:
    """One option on each line, with any description after a colon, a dash or a tab."""
    with place(filename):
        options: dict[str, ListedOption] = {}
        for where, option in _options(data, filename):
            with place(where):
                if not 0 < len(option.name) <= limits.NAME_LENGTH:
                    raise InputError(
                        "the name %(name)s must have 1 to %(limit)s characters; "
                        "put any description after a colon",
                        name=shown(option.name),
                        limit=limits.NAME_LENGTH,
                    )
                if len(option.description) > limits.REASON_LENGTH:
                    raise InputError(
                        "the description is over %(limit)s characters", limit=limits.REASON_LENGTH
                    )
                if options.setdefault(key(option.name), option) is not option:
                    raise InputError("%(name)s is listed twice", name=shown(option.name))
                check_count(len(options), limits.ALTERNATIVES, "or more options")
        if len(options) < 2:
            raise InputError("give at least two options, one on each line")
    return tuple(options.values())


def _options(data: bytes | str, filename: str) -> list[tuple[Message, ListedOption]]:
    """A sheet begins with headings. In what was typed, "Item" or "Options" may be an option."""
    sheet = is_workbook(data) or filename.lower().endswith((".csv", ".tsv"))
    table, header = _headed(data, _OPTION)
    if table and (header is None or not sheet):
        header = _described(table)
    if table and header is not None:
        return list(_tabled_options(table, header))
    if sheet and table and table.width == 1:
        lines = [(table.where(r), cell) for r, [cell] in enumerate(table.rows)]
    else:
        lines = _lines(data, table)
    if lines and _heads_options([line for _, line in lines], sheet=sheet):
        del lines[0]
    if len(lines) == 1:
        [(where, line)] = lines
        parts = line.split(next((mark for mark in ("\t", ";", ", ") if mark in line), ","))
        lines = [(where, part.strip()) for part in parts if part.strip()]
    texts = _bare_options([line for _, line in lines])
    split = [ListedOption(*map(tidy, _DESCRIPTION.split(text, 1))) for text in texts]
    # In "Route - north" and "Route - south" the dash is part of the name.
    uses = Counter(key(option.name) for option in split)
    return [
        (where, option if uses[key(option.name)] == 1 else ListedOption(tidy(text)))
        for (where, _), text, option in zip(lines, texts, split, strict=True)
    ]


def _described(table: Table) -> int | None:
    """The row that heads both options and their descriptions, which no list of names has."""
    rows = (set(map(word, row)) for row in table.rows[: limits.ALTERNATIVES])
    return next((r for r, words in enumerate(rows) if words & _OPTION and words & _DESCRIBES), None)


def _tabled_options(table: Table, header: int) -> Iterator[tuple[Message, ListedOption]]:
    cells = zip(_under(table, header, _OPTION), _under(table, header, _DESCRIBES), strict=True)
    last = max(column for column, cell in enumerate(table.rows[header]) if cell)
    for row, pair in enumerate(cells, header + 1):
        if table.delimiter in (",", ";") and any(table.rows[row][last + 1 :]):
            mark = shown(table.delimiter)
            raise table.error(
                row,
                last + 1,
                later(
                    "%(cell)s has no heading; put quotes round a text that holds %(mark)s",
                    mark=mark,
                ),
                later(
                    "the empty cell has no heading; put quotes round a text that holds %(mark)s",
                    mark=mark,
                ),
            )
        yield table.where(row), ListedOption(*pair)


def _heads_options(lines: list[str], *, sheet: bool) -> bool:
    """Only where more than the word shows it: a colon, a marked list beneath, or a sheet."""
    first, *rest = lines
    if sheet and _is_heading(first, _OPTION - {"item", "candidate"}):
        return True
    marked = all(bare != line for bare, line in zip(_bare_options(rest), rest, strict=True))
    return _is_heading(first, _OPTION) and (first.endswith(":") or (marked and len(rest) > 1))


def _bare_options(lines: list[str]) -> list[str]:
    """Without their list's marks. A sign or a number is one only if the whole list bears it out.

    So "- 5%" and "+ 5%" keep their signs, and "1. Mai" and "2. Mai" their numbers.
    """
    lines = [line[bullet.end() :] if (bullet := _BULLET.match(line)) else line for line in lines]
    found = [match for line in lines if (match := _SIGN.match(line) or _ORDINAL.match(line))]
    marks, bare = [match[1].lower() for match in found], [m.string[m.end() :] for m in found]
    if not found or len(found) < len(lines) or len(set(map(key, bare))) < len(bare):
        return lines
    if marks in ([str(n) for n in range(1, len(marks) + 1)], list(ascii_lowercase[: len(marks)])):
        return bare
    signs_of_amounts = marks[0] != "*" and all(map(_AMOUNT.match, bare))
    return (
        bare if len(set(marks)) == 1 and not marks[0].isalnum() and not signs_of_amounts else lines
    )
