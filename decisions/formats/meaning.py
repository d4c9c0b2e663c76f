"""What a question's numbers are: as the user says, as the file says, or else a question back."""

import re
from collections import Counter
from dataclasses import dataclass

from decisions.formats import headings
from decisions.formats.choices import Candidate, ChoiceNeeded, Choices, Scale
from decisions.formats.figures import Figures, scale_candidates
from decisions.formats.questions import SAYS_RANKS, SHAPES, Question
from decisions.method.errors import InputError

_SAYS_SCORES = re.compile(r"(?<![a-z])(scor(e|es|ed|ing)|rat(e|ed|ing|ings)|points|marks)(?![a-z])")
_ONE_IS = r"(?<![\d.])[01] ?(?:[=:(–-]|is|being|for|as|means) ?(?:the |your )?"
_ONE_IS_BEST = re.compile(_ONE_IS + "(?:best|most|highest|top|excellent|very good|strongly agree)")
_ONE_IS_WORST = re.compile(_ONE_IS + "(?:worst|least|lowest|bottom|(?:very )?poor|not )")
_RANGE = re.compile(
    r"(?<![\w.-])(0|1|-\d)(?: ?\([^()]{0,40}\))? ?(?:-|–|to) ?\+?(\d{1,3})(?!\d|[.,-]\d)"
    r"|(?<![\w.-])([01]) ?=[^=\d]{1,40}(?:\d ?=[^=\d]{1,40})*(?<!\d)(\d{1,3}) ?="
    r"|out of (\d{1,3})(?!\d)"
)
_SAATY = [value for whole in range(1, 10) for value in (whole, 1 / whole)]
_RANKS = Candidate("ranks, 1 is best", {"values": "ranks"})
_RATIOS = Candidate("Saaty ratios, 1/9 to 9", {"values": "ratios"})


@dataclass(frozen=True)
class Meaning:
    values: str
    scale: Scale | None = None
    note: str = ""
    """What was concluded, where the user did not say it."""


def _announced(question: Question) -> str | None:
    return headings.VALUE.get(question.columns[-1].word) if "long" in question.shape else None


def check_fits(question: Question, choices: Choices, *allowed: str) -> None:
    if choices.values not in (None, *allowed):
        raise InputError(
            f"with {SHAPES[question.shape]} the values are {' or '.join(allowed)}, "
            f"not {choices.values}"
        )
    if choices.scale and (choices.values in ("ranks", "ratios") or allowed == ("ranks",)):
        raise InputError(f"{choices.values or 'ranks'} have no scale; give only one of the two")


def of_alternatives(
    question: Question,
    figures: Figures,
    rows: Counter[tuple[str, ...]],
    size: int,
    choices: Choices,
) -> Meaning:
    """Ranks or scores. `rows` counts each expert's cells; `size` alternatives were on offer."""
    check_fits(question, choices, "ranks", "scores")
    if choices.scale:
        return Meaning("scores", choices.scale)
    if choices.values == "ranks":
        return Meaning("ranks")
    labelled = sorted(figures.where(lambda number: number.style == "labelled"))
    # Words in the labels count only if all have them: "Rank: Boats", but not "Interest rate".
    shared = all(SAYS_RANKS.search(a) or _SAYS_SCORES.search(a.lower()) for a in question.labels)
    own = f"{question.text} {question.labels[0] if shared else ''} {' '.join(labelled)}".lower()
    speaks = SAYS_RANKS.search(own) or _SAYS_SCORES.search(own)
    text = own if speaks else f"{own} {figures.layout.title.lower()}"
    said = choices.values or _announced(question)
    says_ranks = said == "ranks" or (not said and bool(SAYS_RANKS.search(text)))
    says_scores = said == "scores" or (not said and bool(_SAYS_SCORES.search(text)))
    one_is_best, one_is_worst = _ONE_IS_BEST.search(text), _ONE_IS_WORST.search(text)

    if said != "scores" and not one_is_worst:
        fits = figures.low >= 1 and figures.high <= size
        if (
            said == "ranks"
            or "ordinal" in figures.styles
            or (says_ranks and not says_scores and fits)
        ):
            return Meaning("ranks")
        if fits and (says_ranks or one_is_best or not says_scores) and _are_rankings(figures, rows):
            return Meaning(
                "ranks", note="Each row is an order, so it was read as ranks: 1 is best."
            )
    scale = _stated_scale(text if says_scores else own)
    if not scale and figures.styles == {"percent"}:
        scale = (0, 100)
    if scale and not says_ranks and not one_is_best:
        note = f"Read as scores from {scale[0]:g} to {scale[1]:g}, as the file says: high is best."
        return Meaning("scores", scale, note)

    scales = [scale] if scale else figures.likely_scales()
    if one_is_best:
        scales = [(high, low) for low, high in scales]
    candidates = scale_candidates(scales, "scale", "scores from {worst} to {best}, {best} is best")
    span = f"the numbers run from {figures.low:g} to {figures.high:g}"
    if said == "scores" or (
        says_scores and not says_ranks and not 1 <= figures.low <= figures.high <= size
    ):
        raise ChoiceNeeded(f"{span}, but on what scale?", "scale", candidates)
    if beyond := figures.where(lambda number: not 1 <= number.value <= size):
        problem = f"is not a rank from 1 to {size}; if these are scores, on what scale?"
        raise ChoiceNeeded(str(figures.error(beyond, problem)), "scale", candidates)
    raise ChoiceNeeded(f"{span}: are they ranks or scores?", "values", [_RANKS, *candidates])


def _stated_scale(text: str) -> Scale | None:
    scales = {
        (float(match[1] or match[3] or 0), float(match[2] or match[4] or match[5]))
        for match in _RANGE.finditer(text[:2000])
    }
    scales = {(low, high) for low, high in scales if low < high}
    return scales.pop() if len(scales) == 1 else None


def _are_rankings(figures: Figures, rows: Counter[tuple[str, ...]]) -> bool:
    """Most rows count 1, 2, 3, ..., and the rest only skip a place or tie as rankings do."""
    exact = answered = 0
    for row, count in rows.items():
        ranks = sorted(figures.numbers[cell].value for cell in row if cell in figures.numbers)
        whole = all(rank == int(rank) for rank in ranks)
        answered += count if ranks else 0
        if ranks == list(range(1, len(ranks) + 1)):
            exact += count if ranks else 0
        elif not (whole and len(set(ranks)) == len(ranks)) and not _ties_as_ranks(ranks):
            return False
    return exact * 2 > answered


def _ties_as_ranks(ranks: list[float]) -> bool:
    """Ties written 1 2 2 4, 1 2 2 3 or 1 2.5 2.5 4."""
    shared = [ranks.index(rank) + 1 for rank in ranks]
    mean = [first + (ranks.count(rank) - 1) / 2 for first, rank in zip(shared, ranks, strict=True)]
    return ranks in (shared, mean) or set(ranks) == set(range(1, len(set(ranks)) + 1))


def of_pairs(question: Question, figures: Figures, choices: Choices) -> Meaning:
    """Preferences on a scale, or ratios."""
    values = "preferences" if choices.values == "scores" and choices.scale else choices.values
    check_fits(question, Choices(values, choices.scale), "preferences", "ratios")
    if choices.scale:
        worst, best = choices.scale
        note = f"In each pair, {best:g} is wholly for the first named and {worst:g} for the second."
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
        note = "Read as preferences from 0 to 1: over 0.5 favours the first of a pair."
        return Meaning("preferences", (0, 1), "" if said or not figures.numbers else note)
    # One number over 1 among the halves and fifths may be a slip, so it takes more to say so.
    times = sum(column.filled.get(cell, 0) for column in figures.columns for cell in beyond)
    if said != "preferences" and saaty and figures.low < 1 and times > (0 if fractions else 1):
        return Meaning("ratios", note="Read as Saaty ratios: over 1 favours the first of a pair.")
    if not beyond:
        preferences = Candidate("preferences, 0 to 1", {"values": "preferences"})
        raise ChoiceNeeded(
            "are the fractions ratios or preferences?", "values", [_RATIOS, preferences]
        )
    scales = figures.likely_scales()[:1]
    scales += [(high, low) for low, high in scales]
    candidates = scale_candidates(
        scales, "scale", "{best} is for the first of a pair, {worst} the second"
    )
    ratios = [_RATIOS] if figures.low >= 0.11 and figures.high <= 9 else []
    problem = "is not a preference from 0 to 1; correct it, or say what the numbers are"
    raise ChoiceNeeded(
        str(figures.error(beyond, problem)), "values" if ratios else "scale", ratios + candidates
    )
