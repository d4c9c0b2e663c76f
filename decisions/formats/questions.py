"""Which columns belong together as one question, by what they hold."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, islice, takewhile
from operator import itemgetter
from statistics import median, median_low

from decisions.formats import headings
from decisions.formats.cells import read_number
from decisions.formats.layout import Column
from decisions.formats.mapping import split_at, split_order
from decisions.formats.text import UNSPACED, count_words, key
from decisions.method import limits

Question = list[Column]
_VERSUS = re.compile(r"[ _](?:vs\.?|versus)[ _]", re.IGNORECASE)
_JOINS = ("_", " - ", "-", "/", ":", " or ", " v ", ".")
_PART_WORD = re.compile(rf"^[^\W_{UNSPACED}]+")
_CODE = re.compile(r"\W*(?:\w|[A-Z]?\d+\w?|[IVX]+)\W*")
_PIECE = re.compile(rf"[^\W\d_{UNSPACED}]+|\S")
_SAMPLE = 400


def sample(columns: Sequence[Column]) -> list[tuple[str, ...]]:
    """Rows from all the way down, which are evidence enough of what the others are."""
    step = len(columns[0].cells) // _SAMPLE + 1
    return list(zip(*(column.cells[::step] for column in columns), strict=True))


def are_orders(rows: Iterable[Sequence[str]], blank: Callable[[str], bool]) -> bool:
    """Most rows count 1, 2, 3, and the rest only skip or tie as rankings do."""
    exact = answered = 0
    for row in rows:
        numbers = [read_number(cell) for cell in row if not blank(cell)]
        if not (ranks := sorted(number.value for number in numbers if number)):
            continue
        answered += 1
        if ranks[0] < 1 or ranks[-1] > len(row):
            return False
        if len(set(ranks)) == len(ranks) and all(rank.is_integer() for rank in ranks):
            exact += ranks[-1] == len(ranks)
            continue
        # Ties are written 1 2 2 4, 1 2.5 2.5 4 or 1 2 2 3.
        shared = [ranks.index(rank) + 1 for rank in ranks]
        mean = [at + (ranks.count(rank) - 1) / 2 for at, rank in zip(shared, ranks, strict=True)]
        if ranks not in (shared, mean) and set(ranks) != set(range(1, len(set(ranks)) + 1)):
            return False
    return exact * 2 > answered


def separator(column: Column, declared: bool = False) -> tuple[str, bool]:
    """What parts the names in a column of rankings, and whether they can only be rankings.

    Ticked boxes are written alike, but always in one order.
    """
    cells = list(islice(column.filled, _SAMPLE))
    declared = declared or column.word in headings.RANKS
    for mark in ">;<→,、| " if column.holds in ("text", "numbers") else "":
        if sum(len(split_at(cell, mark)) > 1 for cell in cells) * 4 < len(cells):
            continue
        orders = [[key(n) for tied in split_order(cell, mark) for n in tied] for cell in cells]
        names = {name for order in orders for name in order}
        if declared or (mark == ">" and sum(len(order) > 1 for order in orders) * 2 > len(cells)):
            return mark, True
        if not 1 < len(names) <= limits.ALTERNATIVES or all(map(read_number, names)):
            continue
        pairs = {pair for order in orders[:40] for pair in combinations(order[:12], 2)}
        whole = sum(len(order) == len(set(order)) == len(names) for order in orders)
        if any(pair[::-1] in pairs for pair in pairs) and len(names) * 2 <= sum(map(len, orders)):
            return mark, whole == len(orders)
        if mark == ";" and len({len(order) for order in orders}) == 1:
            return mark, False
    return "", False


def pairs_in(labels: Sequence[str]) -> list[tuple[str, ...]] | None:
    """From "A vs B"; or from "A_B", where the labels are every pair of three names or more."""
    labels = [label.removesuffix("?") for label in labels]
    if any(map(_VERSUS.search, labels)):
        return [tuple(name.strip() for name in _VERSUS.split(label)) for label in labels]
    for join in _JOINS:
        pairs = [tuple(name.strip() for name in label.split(join)) for label in labels]
        count = len({name for pair in pairs for name in pair})
        every = len(set(map(frozenset, pairs))) == len(pairs) == count * (count - 1) / 2
        if count > 2 and every and all(len(set(pair)) == len(pair) == 2 for pair in pairs):
            return pairs
    return None


def find_questions(free: Sequence[Column], survey: bool) -> list[Question]:
    """From left to right."""
    numeric = [column for column in free if column.holds == "numbers"]
    for join in _JOINS if not any(_VERSUS.search(column.heading) for column in free) else ():
        uses = Counter(name for column in numeric for name in column.heading.split(join))
        joined = [c for c in numeric if all(uses[name] > 1 for name in c.heading.split(join))]
        if pairs_in([column.heading for column in joined]):
            return [joined]
    texts = [column for column in free if column.holds == "text" and not column.question]
    found = [[c] for c in texts if c.word not in headings.REMARK and separator(c)[0]]
    groups: dict[str, list[Column]] = {}
    for column in free:
        if [column] not in found and column.holds not in ("dates", "addresses"):
            groups.setdefault(column.question, []).append(column)
    for stem, columns in groups.items():
        places = [c for c in columns if headings.place(c.label) and c.holds != "numbers"]
        if pairs := {column for column in columns if _VERSUS.search(column.label)}:
            # A mistyped heading such as "A v B" is reported, not left out.
            names = {key(name) for c in pairs for name in _VERSUS.split(c.label)}
            found.append(
                [c for c in columns if c in pairs or len(names & set(key(c.label).split())) > 1]
            )
            continue
        if len(places) > 1:
            found.append(places)
            columns = [column for column in columns if column not in places]
        elif stem:
            found.append(columns)
            continue
        worded = _words(columns, alone=not (found or numeric or len(groups) > 1))
        found += [each for each in (_numbers(columns, survey), worded) if len(each) > 1]
    answered = (question for question in found if any(column.filled for column in question))
    return sorted(answered, key=lambda question: question[0].position)


def _background(column: Column) -> bool:
    suggests = headings.BACKGROUND.search(column.label) or headings.COUNT.search(column.label)
    return bool(suggests) and count_words(column.label) < 7


def _numbers(columns: list[Column], survey: bool) -> Question:
    held = [column for column in columns if column.holds == "numbers"]
    cells = {cell for column in held for cell in islice(column.filled, _SAMPLE)}

    def belongs(column: Column) -> bool:
        if column.holds == "numbers" or column.word in headings.REMARK:
            return column.holds == "numbers"
        between = held[0].position < column.position < held[-1].position
        if column.holds == "nothing":
            option = len(column.heading) < 80 and column.word not in headings.KNOWN
            return option and (between or any(column.cells) or not survey)
        # A column spoilt by words is kept, so that they are asked about.
        return column.filled.keys() <= cells or (between and any(map(read_number, column.filled)))

    if survey and all(map(_background, held)):
        return []
    return list(filter(belongs, columns)) if held else []


def _words(columns: list[Column], alone: bool) -> Question:
    """Columns that draw on the same few words, or on any if the table has nothing else."""
    worded = [
        column
        for column in columns
        if column.holds == "text"
        and column.word not in headings.REMARK
        and len(column.filled) <= limits.ALTERNATIVES
        and max(map(len, column.filled)) <= 80
    ]
    if len(worded) < 2 or not (alone or len(worded) - len(strangers(worded)) > 1):
        return []
    inside = range(worded[0].position, worded[-1].position)
    empty = [c for c in columns if not c.filled and (any(c.cells) or c.position in inside)]
    return [column for column in columns if column in worded or column in empty]


def strangers(columns: Sequence[Column]) -> list[Column]:
    """Those that share no word with another, and have none from a usual scale."""
    words = {column: set(map(key, islice(column.filled, _SAMPLE))) for column in columns}
    uses = Counter(word for each in words.values() for word in each)
    return [
        c
        for c, each in words.items()
        if each and not any(uses[w] > 1 or headings.ladder({w}) for w in each)
    ]


def _off_pattern(columns: Question) -> list[Column]:
    """The few short headings that do not begin or end as the others do: Q1, Q2, Q3, Tenure."""
    pieces = {c: _PIECE.findall(re.sub(r"\d+", "0", key(c.heading))) or [""] for c in columns}
    for end in 0, -1:
        [(mark, count)] = Counter(each[end] for each in pieces.values()).most_common(1)
        odd = [column for column, each in pieces.items() if each[end] != mark]
        # Two names may well share a word: Plan A, Plan B, Wait.
        pattern = count > 2 or mark == "0" or headings.NUMBERS.search(mark)
        if pattern and 0 < 2 * len(odd) <= count and all(count_words(c.label) < 7 for c in odd):
            return odd
    return []


def odd_ones(columns: Question) -> list[list[Column]]:
    """Sets of a question's columns that may be something else: an age, a status, a count."""
    numeric = [column for column in columns if column.holds == "numbers"]
    if columns[0].question or pairs_in([column.heading for column in columns]):
        return []
    if not numeric:
        odd = [] if headings.place(columns[0].label) else strangers(columns)
        return [odd] if odd and len(columns) - len(odd) > 1 else []
    rows, blank, ends = sample(columns), columns[0].is_blank, [columns[0], columns[-1]]
    if are_orders(rows, blank):
        return []
    middles = {
        c: median(n.value for n in map(read_number, islice(c.filled, 200)) if n) for c in numeric
    }
    bound = next((b for b in (10, 100) if median_low(middles.values()) <= b), 1e16)
    lengths = sorted(count_words(column.label) or 1 for column in columns)
    odd = [
        column
        for column, middle in middles.items()
        if middle > bound
        or (column.serial and (column in ends or len(rows) > 5))
        or _background(column)
        or ("?" in column.label and sum("?" in c.label for c in columns) * 2 < len(columns))
        or (column in ends and count_words(column.label) > 2 * lengths[-2])
    ]
    for left in (odd, ends[:1], ends[1:], ends, columns[:2], columns[-2:]) if rows[1:] else ():
        kept = [at for at, column in enumerate(columns) if column not in left]
        if left and len(kept) > 1 and are_orders(map(itemgetter(*kept), rows), blank):
            return [list(left)]
    # One that is only headed differently may be an option, even where the others are not.
    unlike = _off_pattern(numeric)
    wider = [column for column in numeric if column in odd or column in unlike]
    sets = [odd] if wider == odd else [wider, odd]
    return [each for each in sets if each and len(columns) - len(each) > 1]


def _shared(texts: Sequence[str]) -> str:
    """How they all begin."""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return "".join(letters[0] for letters in alike)


def wording(columns: Question) -> tuple[str, list[str], bool]:
    """A question's text, each column's label without it, and whether any words surround them."""
    stems = {column.question for column in columns}
    labels = [re.sub(r"^(\d+\.){2,} ", "", column.label) for column in columns]
    if len(set(labels)) < len(labels) and len(stems) > 1:
        labels = [column.heading for column in columns]
    text = "" if len(stems) > 1 else columns[0].question.removesuffix("[]")
    said = bool(text) or any(mark in label for label in labels for mark in "?？؟")
    if len(labels) < 2:
        return text, labels, said
    start = _PART_WORD.sub("", _shared(labels)[::-1])[::-1]
    end = _PART_WORD.sub("", _shared([label[len(start) :][::-1] for label in labels])[::-1])
    rests = [label[len(start) : len(label) - len(end)] for label in labels]
    asked = re.match(r"(.+)(?: - |: |(?<=\?) )", start)
    if all(rests) and count_words(start + end) > 4:
        cut = start.rfind(" - ") + 3 if " - " in start else len(start)
        text = start[:cut].strip(" -:") or end.strip(" -:")
        return text, [start[cut:] + rest for rest in rests], True
    if all(rests) and asked and (text or len(asked[1].split()) > 1 or _VERSUS.search(labels[0])):
        return asked[1], [label[asked.end() :] for label in labels], True
    around = (start + end).strip() if headings.word(start + end) not in headings.RANKS else ""
    # "Plan A, Plan B" are names. Words shared by names of their own may say what the numbers are.
    most = 2 if all(map(_CODE.fullmatch, rests)) else 0
    plain = not headings.NUMBERS.search(around) and count_words(around) <= most
    return text, labels, said or not (plain or _VERSUS.search(labels[0]))
