"""Checking one expert's answer. Plain Python, since it runs for every message of a live meeting."""

import difflib
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from decisions.method import limits
from decisions.method.errors import InputError
from decisions.method.panel import Answer

FORMS = ("ranking", "pairs", "scores", "ratios", "follow", "hold", "abstain")
_FIELDS = (*FORMS, "scale", "among", "new", "reason")
# A ninth is usually typed as 0.11 or 0.111.
_RATIO = 0.11, 9.0, "a ratio from 1/9 to 9"
_PREFERENCE = 0.0, 1.0, "a number from 0 to 1"
_SCORE_LIMIT = 1e15
_NUMBER = (int, float)
_LIST = (list, tuple)


def check_answer(data: Any, alternatives: Sequence[str], *, first: bool) -> Answer:
    """`data` as a normalised answer, or InputError. `first`: the expert has no opinion yet."""
    form = _form(data)
    known = offered = frozenset(alternatives)
    answer: Answer = {}
    if data.get("among") is not None:
        among = _distinct(_items(data["among"], "among", "alternatives"), known, "among")
        offered = frozenset(among)
        if len(offered) < 2:
            raise InputError("among must name at least two alternatives")
        answer["among"] = among
    if form == "ranking":
        answer[form] = _ranking(data[form], offered)
    elif form == "scores":
        answer["scale"] = _scale(data.get("scale"))
        answer[form] = _scores(data[form], offered, *answer["scale"])
    elif form in ("pairs", "ratios"):
        answer[form] = _pairs(data[form], offered, form)
    elif form == "follow":
        answer[form] = _number(data[form], 0, 2, "a number from 0 to 2", "follow")
    elif form is not None:
        if data[form] is not True:
            raise InputError(f"{form} must be true, not {data[form]!r:.60}")
        answer[form] = True
    if first and form in ("follow", "hold"):
        raise InputError(
            f"{form} cannot be a first answer: give a ranking, pairs, scores or ratios first"
        )
    if form != "scores" and data.get("scale") is not None:
        raise InputError("scale goes only with scores")
    if data.get("new"):
        if form == "abstain":
            raise InputError("an answer that abstains cannot also judge new pairs")
        answer["new"] = _pairs(data["new"], known, "new")
    if reason := _reason(data.get("reason")):
        answer["reason"] = reason
    return answer


def is_blank(data: Any) -> bool:
    """Whether `data` is a form left unfilled: null, or nothing that compares two alternatives."""
    if not isinstance(data, Mapping):
        return data is None

    def unfilled(field: Any, value: Any) -> bool:
        if field == "scores" and isinstance(value, Mapping):
            return sum(score is not None for score in value.values()) < 2
        return field in _FIELDS and (field in ("scale", "among", "reason") or value in (None, []))

    return all(unfilled(field, value) for field, value in data.items())


def renamed(answer: Answer, mapping: Mapping[str, str]) -> Answer:
    """`answer` with its labels mapped, and without whatever names a label missing from `mapping`.

    What is left is a valid answer, or empty where it no longer compares anything.
    """
    result = dict(answer)
    if "ranking" in answer:
        places = ([mapping[a] for a in place if a in mapping] for place in tiers(answer["ranking"]))
        result["ranking"] = [place if len(place) > 1 else place[0] for place in places if place]
    if "scores" in answer:
        result["scores"] = {mapping[a]: u for a, u in answer["scores"].items() if a in mapping}
    if "among" in answer:
        result["among"] = [mapping[a] for a in answer["among"] if a in mapping]
    for field in ("pairs", "ratios", "new"):
        if field in answer:
            result[field] = [
                [mapping[a], mapping[b], value]
                for a, b, value in answer[field]
                if a in mapping and b in mapping
            ]
            if not result[field]:
                del result[field]
    if "among" in result and len(result["among"]) < 2:
        result = {field: result[field] for field in result if field not in ("among", "ranking")}
    if "ranking" in result and not result["ranking"]:
        del result["ranking"]
    if "scores" in result and len(result["scores"]) < 2:
        del result["scores"], result["scale"]
    return {} if result.keys() <= {"among", "reason"} else result


def without_knowing(answer: Answer, offered: Sequence[str], added: Collection[str]) -> Answer:
    """`answer`, with an `among` that leaves out those `added` alternatives on which it is silent.

    Otherwise a ranking would put them last, and any other form in the middle.
    """
    if not added or "among" in answer:
        return answer
    named = {
        *(label for place in tiers(answer.get("ranking", ())) for label in place),
        *answer.get("scores", ()),
        *(label for pair in answer.get("pairs") or answer.get("ratios", ()) for label in pair[:2]),
    }
    among = [label for label in offered if label in named or label not in added]
    return {**answer, "among": among} if named and len(among) < len(offered) else answer


def tiers(ranking: Sequence[Any]) -> list[Sequence[Any]]:
    """A ranking with every place as a list of the alternatives that share it."""
    return [place if isinstance(place, _LIST) else [place] for place in ranking]


def _form(data: Any) -> str | None:
    """The answer's one form; None where it only judges an added alternative."""
    if not isinstance(data, Mapping):
        raise InputError('an answer must be an object, such as {"ranking": ["A", "B"]}')
    for field in data:
        if field not in _FIELDS:
            raise InputError(f"an answer has no field {field!r:.60}; {_hint(field, _FIELDS)}")
    forms = [form for form in FORMS if data.get(form) is not None]
    if len(forms) > 1:
        raise InputError(f"an answer takes one form, not both {forms[0]} and {forms[1]}")
    if not forms and not data.get("new"):
        raise InputError("the answer is empty: it needs one of " + ", ".join(FORMS))
    return forms[0] if forms else None


def _hint(text: Any, choices: Collection[str]) -> str:
    if close := difflib.get_close_matches(str(text)[: limits.NAME_LENGTH], choices, n=1):
        return f"did you mean {close[0]!r}?"
    return f"there are {', '.join(map(repr, sorted(choices))):.200}"


def _items(value: Any, place: str, of: str) -> Sequence[Any]:
    if not isinstance(value, _LIST):
        raise InputError(f"{place} must be a list of {of}, not {value!r:.60}")
    if not value:
        raise InputError(f"{place} is empty")
    return value


def _label(value: Any, known: frozenset[str], place: str) -> str:
    if not isinstance(value, str) or value not in known:
        raise InputError(
            f"{place} names {value!r:.60}, which is not an alternative; {_hint(value, known)}"
        )
    return value


def _distinct(values: Sequence[Any], known: frozenset[str], place: str) -> list[str]:
    seen = set()
    for value in values:
        if _label(value, known, place) in seen:
            raise InputError(f"{place} names {value!r:.60} twice")
        seen.add(value)
    return list(values)


def _number(value: Any, low: float, high: float, expected: str, place: str, *names: str) -> float:
    """`names` go into `place` only on failure, since a file can hold millions of good numbers."""
    # NaN fails the comparison too.
    if isinstance(value, bool) or not isinstance(value, _NUMBER) or not low <= value <= high:
        raise InputError(f"{place.format(*names)} must be {expected}, not {value!r:.60}")
    return float(value)


def _ranking(value: Any, known: frozenset[str]) -> list[str | list[str]]:
    places = tiers(_items(value, "ranking", "alternatives, best first"))
    if not all(places):
        raise InputError("ranking has an empty tie")
    _distinct([label for place in places for label in place], known, "ranking")
    return [list(place) if len(place) > 1 else place[0] for place in places]


def _scale(value: Any) -> list[float]:
    if not isinstance(value, _LIST) or len(value) != 2:
        raise InputError('scores need a scale of two numbers, such as "scale": [0, 10]')
    low, high = (
        _number(end, -_SCORE_LIMIT, _SCORE_LIMIT, "a number within 1e15", "each end of scale")
        for end in value
    )
    if low >= high:
        raise InputError(f"scale must run from low to high, not from {low:g} to {high:g}")
    return [low, high]


def _scores(value: Any, known: frozenset[str], low: float, high: float) -> dict[str, float]:
    if not isinstance(value, Mapping):
        raise InputError("scores must be an object of alternatives and numbers")
    expected = f"a number from {low:g} to {high:g}"
    scores = {
        _label(label, known, "scores"): _number(
            score, low, high, expected, "the score of {!r:.60}", label
        )
        for label, score in value.items()
        if score is not None
    }
    if len(scores) < 2:
        raise InputError("scores must cover at least two alternatives")
    return scores


def _pairs(value: Any, known: frozenset[str], place: str) -> list[list[Any]]:
    low, high, expected = _RATIO if place == "ratios" else _PREFERENCE
    pairs: dict[tuple[str, str], float] = {}
    for item in _items(value, place, "[a, b, value]"):
        if not isinstance(item, _LIST) or len(item) != 3:
            raise InputError(f"each entry of {place} must be [a, b, value], not {item!r:.60}")
        a, b = _label(item[0], known, place), _label(item[1], known, place)
        if a == b:
            raise InputError(f"{place} compares {a!r:.60} with itself")
        number = _number(
            item[2], low, high, expected, "{!r:.60} against {!r:.60} in {}", a, b, place
        )
        if pairs.setdefault((a, b), number) != number:
            raise InputError(f"{place} gives two values for {a!r:.60} against {b!r:.60}")
    return [[a, b, number] for (a, b), number in pairs.items()]


def _reason(value: Any) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        raise InputError("reason must be text")
    if len(value) > limits.REASON_LENGTH:
        raise InputError(
            f"reason is {len(value)} characters long; the limit is {limits.REASON_LENGTH}"
        )
    # A database takes neither NUL nor half a surrogate pair, and neither should cost the answer.
    return value.replace("\0", "").encode(errors="replace").decode().strip()
