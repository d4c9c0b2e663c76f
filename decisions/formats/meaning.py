"""What the answers of a table are worth: as declared, or beyond doubt, or else a question back."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import permutations

from decisions.formats import headings
from decisions.formats.cells import Number, read_number
from decisions.formats.choices import Candidate, ChoiceNeeded, Choices, Scale, way
from decisions.formats.layout import Column, Layout
from decisions.formats.mapping import Mapping, split_order
from decisions.formats.questions import are_orders, sample, separator
from decisions.formats.text import count_words, key
from decisions.method.errors import InputError
from decisions.words import Message, _, later, listed, shown

_PAIRED = ("preferences", "ratios", "scores")
_ALLOWED = {
    **dict.fromkeys(("order", "places"), ("ranks",)),
    **dict.fromkeys(("pairs", "long pairs", "matrix"), _PAIRED),
    **dict.fromkeys(("criteria", "criterion rows", "option rows"), ("scores",)),
}
_USUAL = ((0, 1), (0, 2), (1, 5), (0, 5), (1, 4), (1, 7), (1, 9), (0, 10), (1, 10), (0, 100))
_SAATY = [value for whole in range(1, 10) for value in (whole, 1 / whole)]
# What survey tools write for "no answer".
_CODES = {-999, -99, -98, -88, -77, -9, -1, 77, 88, 97, 98, 99, 999}
_BETWEEN = {
    "scores": later("scores from %(worst)s to %(best)s, %(best)s is best"),
    "ratings": later("each item rated from %(worst)s to %(best)s, %(best)s is best"),
    "ratios": later("ratios, %(best)s is most for the first of a pair and %(worst)s the second"),
    "preferences": later("%(best)s is wholly for the first of a pair, %(worst)s for the second"),
    "trust": later("%(worst)s is no trust, %(best)s is full trust"),
}


def settle_meaning(layout: Layout, choices: Choices, mapping: Mapping, said: bool) -> None:
    """`said`: there is wording around the answers, which could give them any meaning."""
    columns = [column for column in layout.columns if column.position in mapping.about]
    mapping.values, mapping.scale = mapping.values or choices.values, choices.scale
    mapping.is_blank = columns[0].is_blank
    shape = "criteria" if mapping.having("criterion") else mapping.shape
    allowed = _ALLOWED.get(shape, ("ranks", "scores", "ratings"))
    if mapping.values not in (None, "trust", *allowed):
        raise InputError(
            "in a table of this shape the values are %(allowed)s, not %(values)s",
            allowed=listed(allowed, "or"),
            values=mapping.values,
        )
    wording = f"{layout.title} {mapping.question}"
    backwards = bool(headings.BACKWARDS.search(wording))
    if allowed == ("ranks",):
        return _orders(layout, choices, mapping, columns, backwards)
    numbers = _numbers(layout, choices, mapping, columns, said)
    ends = [*choices.words.values(), *(number.value for number in numbers)]
    if choices.words and not choices.scale and mapping.values in (None, "scores", "ratings"):
        mapping.scale = choices.expected or ((min(ends), max(ends)) if len(set(ends)) > 1 else None)
    if allowed == _PAIRED:
        return _pairs(layout, mapping, columns, numbers, said)
    shares = all(0 <= n.value <= (100 if n.style == "percent" else 1) for n in numbers)
    if mapping.values == "trust" and not mapping.scale and ((shares and not said) or choices.words):
        mapping.scale = (0, 1) if shares else (min(ends), max(ends))
    if mapping.scale:
        mapping.values = mapping.values or "scores"
        return None
    values, styles = {n.value for n in numbers}, {n.style for n in numbers}
    ranked = mapping.values in (None, "ranks") and "ranks" in allowed
    size, rows = _rankings(layout, mapping, columns) if ranked else (0, [])
    orders, fits = are_orders(rows, mapping.is_blank), all(1 <= value <= size for value in values)
    heading = columns[0].word if mapping.shape == "long" else ""
    bare = heading == "rank" if heading in headings.VALUE else orders
    sure = (styles == {"plain"} and bare and not said) or (styles == {"ordinal"} and not backwards)
    if mapping.values == "ranks" or (ranked and fits and sure):
        # Columns that were left out may hold the places that are skipped.
        some = choices.columns or layout.table.hidden_columns
        mapping.values, mapping.scale = "ranks", (max(size, layout.table.width * bool(some), 2), 1)
        return None
    scales = [choices.expected] if choices.expected else _scales(values, wording)
    ways = _both_ways(scales[: 2 - orders], mapping.values or "scores")
    ranks = [way(_("ranks, 1 is best"), values="ranks")] if ranked and fits else []
    if orders:
        ranks.append(
            way(_("ranks, %(size)s is best", size=size), values="ranks", scale=f"1,{size}")
        )
    elif 0 in values and are_orders(rows, lambda cell: cell == "0" or mapping.is_blank(cell)):
        blank = "\n".join([*choices.blank, "0"])
        ranks.append(way(_("ranks, 1 is best and 0 is unranked"), values="ranks", blank=blank))
    ways = ranks + ways if orders else ways[:2] + ranks + ways[2:]
    if ranked and not orders:
        ways += _both_ways(scales[:1], "ratings", values="ratings")[:1]
    raise ChoiceNeeded(_what_numbers(layout, columns), "values" if ranks else "scale", ways)


def _what_numbers(layout: Layout, columns: list[Column]) -> Message:
    """It gives the place of the highest, which may be a slip."""
    cells = {cell: column for column in reversed(columns) for cell in column.filled}
    values = {cell: number.value for cell in cells if (number := read_number(cell))}
    if not values:
        raise InputError("nobody has answered this question")
    low, high = min(values, key=values.__getitem__), max(values, key=values.__getitem__)
    return later(
        "the numbers run from %(low)s to %(high)s (in %(place)s): "
        "what are they, and which end is best?",
        low=shown(low),
        high=shown(high),
        place=layout.table.where(layout.rows[cells[high].cells.index(high)], cells[high].position),
    )


def _scales(numbers: Collection[float], wording: str = "") -> list[Scale]:
    """One that the wording may state, then the tightest usual ones that hold every number."""
    low, high = min(numbers, default=0), max(numbers, default=1)
    stated = [int(number) for number in re.findall(r"(?<![\w.])\d{1,3}\b", wording)]
    usual = [(-(reach := max(high, -low)), reach)] if low < 0 else list(_USUAL)
    if len(set(stated)) > 1 and min(stated) < 2:
        usual.insert(0, (min(stated), max(stated)))
    fitting = [(a, b) for a, b in dict.fromkeys(usual) if a <= low and high <= b] or [(0, high)]
    return [scale for scale in fitting[:2] if scale[1] <= 3 * fitting[0][1]]


def _both_ways(scales: Iterable[Scale], of: str, **more: str) -> list[Candidate]:
    ends = [[f"{end:.15g}".replace("0.111111111111111", "1/9") for end in s] for s in scales]
    return [
        way(_(_BETWEEN[of].text, worst=worst, best=best), **more, scale=f"{worst},{best}")
        for scale in ends
        for worst, best in (scale, scale[::-1])
    ]


def _as_blank(cells: Sequence[str], choices: Choices) -> Candidate:
    label = _("%(cells)s is no answer", cells=listed(map(shown, cells), "or"))
    return way(label, blank="\n".join([*choices.blank, *cells]))


def _check_blanks(cells: Iterable[str], choices: Choices) -> None:
    kept = set(map(key, (*choices.keep, *choices.words)))
    if doubtful := [cell for cell in cells if key(cell) not in kept]:
        names = listed(map(shown, doubtful), "or")
        keep = way(
            _("%(cells)s is an answer", cells=names), keep="\n".join([*choices.keep, *doubtful])
        )
        asks = later("is %(cells)s an answer, or does it mean that none was given?", cells=names)
        raise ChoiceNeeded(asks, "blank", [_as_blank(doubtful, choices), keep])


def _orders(
    layout: Layout, choices: Choices, mapping: Mapping, columns: list[Column], backwards: bool
) -> None:
    """Cells that name the options, best first."""
    mapping.values, mapping.scale, sure = "ranks", choices.scale or (2, 1), bool(columns[0].heading)
    if mapping.shape == "order":
        [column] = columns
        mapping.separator, sure = separator(column, choices.values == "ranks")
        if not mapping.separator:
            raise InputError("column %(name)s holds one choice, and no ranking", name=column.name)
        heading = [tied[0] for tied in split_order(column.heading, mapping.separator)]
        if len(heading) > 1 and all(name in next(iter(column.filled)) for name in heading):
            problem = later("%(cell)s is a ranking; put a heading such as 'ranking' above it")
            raise layout.table.error(layout.header, column.position, problem)
    uses, twice = Counter[str](), Counter[str]()
    for row in sample(columns):
        places = (tied for cell in row for tied in split_order(cell, mapping.separator))
        names = Counter(name for tied in places for name in tied if not mapping.is_blank(name))
        uses.update(names.keys())
        twice.update(name for name, times in names.items() if times > 1)
    _check_blanks(filter(headings.NO_ANSWER.search, uses), choices)
    # Few rank one option twice, but a word for an empty place fills several.
    _check_blanks((name for name in uses if twice[name] > max(1, uses[name] / 4)), choices)
    # In another language, a question may ask for the worst first in words that we do not know.
    known = count_words(mapping.question) < 2 or headings.ENGLISH.search(mapping.question)
    doubtful = backwards or not (sure and (known or mapping.separator == ">"))
    doubtful = doubtful or mapping.separator == "<"
    if doubtful and not (choices.values or choices.scale):
        asks = later("is each answer a ranking, and which end is best?")
        raise ChoiceNeeded(asks, "values", _as_ranking())


def _as_ranking() -> list[Candidate]:
    return [
        way(_("the cells name options, best first"), values="ranks"),
        way(_("the cells name options, worst first"), values="ranks", scale="1,2"),
    ]


def _numbers(
    layout: Layout, choices: Choices, mapping: Mapping, columns: list[Column], said: bool
) -> list[Number]:
    """Of every cell, once each word has one or is known to be no answer."""
    mapping.words = {key(word): value for word, value in choices.words.items()}
    cells = {cell: column for column in reversed(columns) for cell in column.filled}
    plain = {cell: number for cell in cells if (number := read_number(cell))}
    keyed = (c.filled for c in layout.columns if c.position in mapping.having("option", "other"))
    sides = {key(name) for names in (*mapping.about.values(), *keyed) for name in names}
    paired = mapping.shape in ("pairs", "long pairs")
    if winners := [cell for cell in cells if paired and cell not in plain and key(cell) in sides]:
        if said and not (choices.values or choices.scale):
            ways = [way(_("the one named is the better"), values="preferences")]
            ways.append(way(_("the one named is the worse"), values="preferences", scale="1,0"))
            raise ChoiceNeeded(later("does each answer name the better of a pair?"), "values", ways)
        mapping.values, middle = mapping.values or "preferences", sum(choices.scale or (0, 1)) / 2
        mapping.words = dict.fromkeys(headings.EQUAL, middle) | mapping.words
    unknown = [cell for cell in cells if key(cell) not in mapping.words and cell not in winners]
    if words := [cell for cell in unknown if cell not in plain]:
        mapping.words |= dict.fromkeys(map(key, words[:50]))
        if plain or winners or choices.words:
            problem = later("%(cell)s is not a number; correct it, or say what it means.")
            asks = layout.error(cells[words[0]], words[0], problem).message
            raise ChoiceNeeded(asks, "blank", [_as_blank(words, choices)] if len(words) < 6 else [])
        _check_blanks(filter(headings.NO_ANSWER.search, words), choices)
        _words(choices, mapping, columns, words)
    plain = {cell: plain[cell] for cell in unknown if cell in plain}
    # On a scale that reaches 1000, the other cells may show what the mark in 1,250 is.
    marks = {number.mark for number in plain.values() if number.mark and not number.ambiguous}
    marks = marks or (set() if layout.table.delimiter == ";" else {"."})
    if len(marks) == 1 and max(choices.scale or (0,)) >= 1000:
        unclear = {cell: number for cell, number in plain.items() if number.ambiguous}
        mapping.words |= {
            c: n.value if n.mark in marks else round(n.value * 1000) for c, n in unclear.items()
        }
    labelled = [cell for cell, number in plain.items() if number.style == "labelled"]
    lone = len(labelled) == 1 < len(plain)
    doubtful = [cell for cell in labelled if lone or headings.NO_ANSWER.search(cell)]
    usual = {number.value for number in plain.values()} - _CODES
    short = usual and min(usual) >= 0 and 1 < max(usual) <= 11 and mapping.shape != "pairs"
    if choices.scale or short:
        low, high = sorted(choices.scale or (0, 11))
        codes = {code for code in _CODES if not low <= code <= high}
        doubtful += [cell for cell, number in plain.items() if number.value in codes]
    _check_blanks(doubtful, choices)
    worded = (mapping.words.get(key(cell)) for cell in cells if cell not in plain)
    return [*plain.values(), *(Number(value) for value in worded if value is not None)]


def _words(choices: Choices, mapping: Mapping, columns: list[Column], words: list[str]) -> None:
    """Even on a usual scale, words do not say which end is best: "very high" may be the risk."""
    spelt = {key(word): word for word in words}
    ladder, scale = headings.ladder(set(spelt)), choices.scale or choices.expected
    if ladder and choices.scale and abs(choices.scale[0] - choices.scale[1]) == len(ladder) - 1:
        mapping.words |= {word: min(choices.scale) + at for at, word in enumerate(ladder)}
        return
    # Codes such as A1 and A2, or rows of stars, differ only in how many they say.
    coded = len({frozenset(re.sub(r"\d", "", word)) for word in spelt}) == 1
    steps = ladder or sorted(spelt, key=lambda word: (headings.strength(word), len(word), word))
    likely = [spelt.get(word, word.capitalize()) for word in steps]
    orders: Iterable[Sequence[str]] = permutations(likely) if 1 < len(likely) < 4 else ()
    if len(likely) > 1 and (
        ladder or coded or len(set(map(headings.strength, spelt))) == len(spelt)
    ):
        orders = likely, likely[::-1]
    low, high = sorted(scale or (1, len(likely)))
    points = [low + (high - low) * at / max(len(likely) - 1, 1) for at in range(len(likely))]

    def text(order: Sequence[str]) -> str:
        turned = points[::-1] if scale and scale[0] == high else points
        return ",".join(f"{word}={n:g}" for word, n in zip(order, turned, strict=False))

    ways = [
        way(_("%(best)s is best", best=shown(order[-1])), words=text(order)) for order in orders
    ]
    rows = ([cell for cell in row if not mapping.is_blank(cell)] for row in sample(columns))
    numbered = all(column.label[-1:].isdigit() for column in columns)
    if len(likely) == 1:
        ranks = {} if mapping.values else {"values": "ranks"}
        ways = [
            way(
                _("%(mark)s ticks those chosen", mark=shown(likely[0])), **ranks, words=text(likely)
            )
        ]
    elif not (ladder or mapping.values or scale) and (
        numbered or all(len(set(r)) == len(r) for r in rows)
    ):
        ways += _as_ranking()
    asks = later(
        'what is each word worth? Give their numbers in the form "%(example)s", the best highest.',
        example=text([word[:30] for word in likely[:11]]),
    )
    raise ChoiceNeeded(later("which word is best?") if ladder else asks, "words", ways)


def _pairs(
    layout: Layout, mapping: Mapping, columns: list[Column], numbers: list[Number], said: bool
) -> None:
    values = {n.value / 100 if n.style == "percent" else n.value for n in numbers}
    low, high, styles = min(values, default=0), max(values, default=1), {n.style for n in numbers}
    heading = columns[0].word if mapping.shape == "long pairs" else ""
    saaty = all(any(abs(value - ratio) <= 0.011 for ratio in _SAATY) for value in values)
    fractions = saaty and "fraction" in styles
    if mapping.values == "scores" or (mapping.scale and not mapping.values):
        mapping.values = "preferences"
    if heading in ("preference", "ratio"):
        # The heading says what they are, so only a key to the numbers casts doubt on that.
        said = bool(re.search(r"=|\b[01]\b", layout.title))
    if not (mapping.values or said or "labelled" in styles):
        # 0 and 1 alone may be codes for the two sides, and one number over 1 may be a slip.
        if 0 <= low <= high <= 1 and not fractions and (values - {0, 1} or heading == "preference"):
            mapping.values = "preferences"
        elif heading == "ratio" or (
            saaty and low < 1 and fractions + sum(v > 1 for v in values) > 1
        ):
            mapping.values = "ratios"
    if mapping.values and not mapping.scale and low >= 0:
        mapping.scale = (1 / 9, 9) if mapping.values == "ratios" else (0, 1) if high <= 1 else None
    if mapping.scale:
        return
    ways = []
    if mapping.values != "preferences" and max(high, -low) <= 9 and (low or high > 2):
        ways += _both_ways([(-9 if low < 0 else 1 / 9, 9)], "ratios", values="ratios")
    if mapping.values != "ratios":
        ways += _both_ways([(1, 2)] if values == {1, 2} else _scales(values)[:1], "preferences")
    raise ChoiceNeeded(_what_numbers(layout, columns), "values" if len(ways) > 2 else "scale", ways)


def _rankings(
    layout: Layout, mapping: Mapping, columns: list[Column]
) -> tuple[int, list[Sequence[str]]]:
    """How many options there are, and some experts' cells."""
    if mapping.shape == "alternatives":
        return len(columns), [*sample(columns)]
    size = len(set(map(key, set(mapping.cells(layout.table, "option")))))
    if mapping.shape == "expert columns":
        return size, [column.cells for column in columns]
    rows: dict[tuple[str, ...], list[str]] = {}
    who = zip(*(mapping.cells(layout.table, r) for r in ("name", "email", "round")), strict=True)
    for expert, cell in zip(who, columns[0].cells[:20_000], strict=False):
        rows.setdefault(tuple(map(key, expert)), []).append(cell)
    return size, [row + [""] * (size - len(row)) for row in rows.values()]
