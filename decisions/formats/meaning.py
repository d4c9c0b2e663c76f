"""What a question's numbers are: as the user says, as the file says, or else a question back."""

import re
from collections import Counter
from dataclasses import dataclass

from decisions.formats import headings
from decisions.formats.choices import Candidate, ChoiceNeeded, Choices, Scale
from decisions.formats.column_sets import SAYS_RANKS, ColumnSet, Shape
from decisions.formats.figures import Figures, scale_candidates
from decisions.method.errors import InputError
from decisions.words import Message, _, later, listed

_SAYS_SCORES = re.compile(r"(?<![a-z])(scor(e|es|ed|ing)|rat(e|ed|ing|ings)|points|marks)(?![a-z])")
_IS = r" ?(?:[=:(–-]|is|being|for|as|means) ?(?:the |your )?"
_LOW, _HIGH = r"(?<![\d.])[01]" + _IS, r"(?:[2-9]|\d\d)" + _IS
_BEST = "(?:best|most|highest|top|excellent|very good|strongly agree)"
_WORST = "(?:worst|least|lowest|bottom|(?:very )?poor|not at all)"
_ONE_IS_BEST = re.compile(f"{_LOW}{_BEST}|{_HIGH}{_WORST}")
_ONE_IS_WORST = re.compile(f"{_LOW}{_WORST}|{_HIGH}{_BEST}")
_RANGE = re.compile(
    r"(?<![\w.-])(0|1|-\d)(?: ?\([^()]{0,40}\))? ?(?:-|–|to) ?\+?(\d{1,3})(?!\d|[.,-]\d)"
    r"|(?<![\w.-])([01]) ?=[^=\d]{1,40}(?:\d ?=[^=\d]{1,40})*(?<!\d)(\d{1,3}) ?="
    r"|out of (\d{1,3})(?!\d)"
)
_SAATY = [value for whole in range(1, 10) for value in (whole, 1 / whole)]
_MISFITS: dict[Shape, Message] = {
    "alternatives": later(
        "with a column for each alternative the values are %(allowed)s, not %(values)s"
    ),
    "pairs": later("with a column for each pair the values are %(allowed)s, not %(values)s"),
    "long pairs": later("with a row for each pair the values are %(allowed)s, not %(values)s"),
    "long": later("with a row for each alternative the values are %(allowed)s, not %(values)s"),
    "order": later("with a ranking in one cell the values are %(allowed)s, not %(values)s"),
    "places": later("with a column for each place the values are %(allowed)s, not %(values)s"),
}


@dataclass(frozen=True)
class Meaning:
    values: str
    scale: Scale | None = None
    note: str = ""
    """What was concluded, where the user did not say it."""


def _announced(question: ColumnSet) -> str | None:
    return headings.VALUE.get(question.columns[-1].word) if "long" in question.shape else None


def check_fits(question: ColumnSet, choices: Choices, *allowed: str) -> None:
    if choices.values not in (None, *allowed):
        raise InputError(
            _MISFITS[question.shape].text, allowed=listed(allowed, "or"), values=choices.values
        )
    if choices.scale and (choices.values in ("ranks", "ratios") or allowed == ("ranks",)):
        raise InputError(
            "%(values)s have no scale; give only one of the two", values=choices.values or "ranks"
        )


@dataclass(frozen=True)
class _Said:
    """What the words around a question say of its numbers."""

    ranks: bool
    scores: bool
    one_is_best: bool
    one_is_worst: bool
    scale: Scale | None


def _said(question: ColumnSet, figures: Figures, values: str | None) -> _Said:
    labelled = sorted(figures.where(lambda number: number.style == "labelled"))
    # Words in the labels count only if all have them: "Rank: Boats", but not "Interest rate".
    shared = all(SAYS_RANKS.search(a) or _SAYS_SCORES.search(a.lower()) for a in question.labels)
    own = f"{question.text} {question.labels[0] if shared else ''} {' '.join(labelled)}".lower()
    speaks = SAYS_RANKS.search(own) or _SAYS_SCORES.search(own)
    text = own if speaks else f"{own} {figures.layout.title.lower()}"
    scores = values == "scores" or bool(_SAYS_SCORES.search(text))
    return _Said(
        ranks=values != "scores" and bool(SAYS_RANKS.search(text)),
        scores=scores,
        one_is_best=bool(_ONE_IS_BEST.search(text)),
        one_is_worst=bool(_ONE_IS_WORST.search(text)),
        # In a title, "1-5" is a scale only beside a word for scores.
        scale=(0, 100) if figures.styles == {"percent"} else _stated_scale(text if scores else own),
    )


def of_alternatives(
    question: ColumnSet,
    figures: Figures,
    rows: Counter[tuple[str, ...]],
    size: int,
    choices: Choices,
) -> Meaning:
    """Ranks or scores. `rows` counts each expert's cells; `size` alternatives were on offer."""
    check_fits(question, choices, "ranks", "scores")
    values = choices.values or _announced(question)
    if choices.scale:
        return Meaning("scores", choices.scale)
    said = _said(question, figures, values)
    fits = figures.low >= 1 and figures.high <= size
    if values == "ranks" or (not values and "ordinal" in figures.styles):
        return Meaning("ranks")
    if fits and not values and not said.one_is_worst:
        if said.ranks and not said.scores:
            return Meaning("ranks")
        if (said.ranks or said.one_is_best or not said.scores) and _are_rankings(
            figures, rows, size
        ):
            return Meaning(
                "ranks", note=_("Each row is an order, so it was read as ranks: 1 is best.")
            )
    if said.scale and not said.ranks and not said.one_is_best:
        low, high = said.scale
        note = _(
            "Read as scores from %(low)g to %(high)g, as the file says: high is best.",
            low=low,
            high=high,
        )
        return Meaning("scores", said.scale, note)

    scales = [said.scale] if said.scale else figures.likely_scales()
    if said.one_is_best:
        scales = [(high, low) for low, high in scales]
    label = later("scores from %(worst)s to %(best)s, %(best)s is best")
    candidates = scale_candidates(scales, "scale", label)
    span = {"low": figures.low, "high": figures.high}
    if values or (said.scores and not said.ranks and not fits):
        asks = later("the numbers run from %(low)g to %(high)g, but on what scale?", **span)
        raise ChoiceNeeded(asks, "scale", candidates)
    if beyond := figures.where(lambda number: not 1 <= number.value <= size):
        asks = later(
            "%(cell)s is not a rank from 1 to %(size)s; if these are scores, on what scale?",
            size=size,
        )
        raise ChoiceNeeded(figures.error(beyond, asks).message, "scale", candidates)
    asks = later("the numbers run from %(low)g to %(high)g: are they ranks or scores?", **span)
    ranks = Candidate(_("ranks, 1 is best"), {"values": "ranks"})
    raise ChoiceNeeded(asks, "values", [ranks, *candidates])


def _stated_scale(text: str) -> Scale | None:
    scales = {
        (float(match[1] or match[3] or 0), float(match[2] or match[4] or match[5]))
        for match in _RANGE.finditer(text[:2000])
    }
    scales = {(low, high) for low, high in scales if low < high}
    return scales.pop() if len(scales) == 1 else None


def _are_rankings(figures: Figures, rows: Counter[tuple[str, ...]], size: int) -> bool:
    """Most rows count 1, 2, 3, ..., and the rest only skip a place or tie as rankings do."""
    exact = answered = 0
    # Whatever their order, most rows have the same cells.
    alike: Counter[tuple[str, ...]] = Counter()
    for row, count in rows.items():
        alike[tuple(sorted(row))] += count
    for row, count in alike.items():
        ranks = sorted(figures.numbers[cell].value for cell in row if cell in figures.numbers)
        if not ranks:
            continue
        answered += count
        if len(set(ranks)) == len(ranks) and all(rank == int(rank) for rank in ranks):
            # Columns that were not chosen may hold the places that are skipped.
            exact += count * (ranks[-1] <= len(ranks) + size - len(row))
        elif not _ties_as_ranks(ranks):
            return False
    return exact * 2 > answered


def _ties_as_ranks(ranks: list[float]) -> bool:
    """Ties written 1 2 2 4, 1 2 2 3 or 1 2.5 2.5 4."""
    shared = [ranks.index(rank) + 1 for rank in ranks]
    mean = [first + (ranks.count(rank) - 1) / 2 for first, rank in zip(shared, ranks, strict=True)]
    return ranks in (shared, mean) or set(ranks) == set(range(1, len(set(ranks)) + 1))


def of_pairs(question: ColumnSet, figures: Figures, choices: Choices) -> Meaning:
    """Preferences on a scale, or ratios."""
    values = "preferences" if choices.values == "scores" and choices.scale else choices.values
    check_fits(question, Choices(values, choices.scale), "preferences", "ratios")
    if choices.scale:
        worst, best = choices.scale
        note = _(
            "In each pair, %(best)g is wholly for the first named and %(worst)g for the second.",
            best=best,
            worst=worst,
        )
        return Meaning("preferences", choices.scale, note)
    said = values or _announced(question)
    if said == "ratios":
        return Meaning("ratios")
    beyond = figures.where(
        lambda number: not 0 <= number.value <= (100 if number.style == "percent" else 1)
    )
    saaty = all(any(abs(v - ratio) <= 0.006 for ratio in _SAATY) for v in figures.values)
    fractions = "fraction" in figures.styles
    if not beyond and (said == "preferences" or not (saaty and fractions)):
        note = _("Read as preferences from 0 to 1: over 0.5 favours the first of a pair.")
        return Meaning("preferences", (0, 1), "" if said or not figures.numbers else note)
    # One number over 1 among the halves and fifths may be a slip, so it takes more to say so.
    times = sum(column.filled.get(cell, 0) for column in figures.columns for cell in beyond)
    if said != "preferences" and saaty and figures.low < 1 and times > (0 if fractions else 1):
        note = _("Read as Saaty ratios: over 1 favours the first of a pair.")
        return Meaning("ratios", note=note)
    as_ratios = Candidate(_("Saaty ratios, 1/9 to 9"), {"values": "ratios"})
    if not beyond:
        preferences = Candidate(_("preferences, 0 to 1"), {"values": "preferences"})
        raise ChoiceNeeded(
            later("are the fractions ratios or preferences?"), "values", [as_ratios, preferences]
        )
    scales = figures.likely_scales()[:1]
    scales += [(high, low) for low, high in scales]
    candidates = scale_candidates(
        scales, "scale", later("%(best)s is for the first of a pair, %(worst)s the second")
    )
    ratios = [as_ratios] if figures.low >= 0.11 and figures.high <= 9 else []
    problem = later(
        "%(cell)s is not a preference from 0 to 1; correct it, or say what the numbers are."
    )
    raise ChoiceNeeded(
        figures.error(beyond, problem).message, "values" if ratios else "scale", ratios + candidates
    )
