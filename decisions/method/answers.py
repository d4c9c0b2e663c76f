"""Checking one expert's answer. Plain Python, since it runs for every message of a live meeting."""

import difflib
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from decisions.method import limits
from decisions.method.errors import InputError
from decisions.method.panel import Answer
from decisions.words import later, shown

FORMS = ("ranking", "pairs", "scores", "ratios", "criteria", "follow", "hold", "abstain")
PAIR_LISTS = ("pairs", "ratios", "new", "implied")
_EXTRAS = ("scale", "among", "new", "implied", "reason", "about")
_ASIDES = {"scale", "among", "reason", "about"}
_FIELDS = (*FORMS, *_EXTRAS)
# A ninth is usually typed as 0.11 or 0.111.
_RATIO = 0.11, 9.0
_PREFERENCE = 0.0, 1.0
_SCORE_LIMIT = 1e15
_NUMBER = (int, float)
_LIST = (list, tuple)
_NOT_PAIRS = later("%(field)s must be a list of [a, b, value], not %(value)s")
_NOT_A_LIST = {
    "among": later("%(field)s must be a list of alternatives, not %(value)s"),
    "ranking": later("%(field)s must be a list of alternatives, best first, not %(value)s"),
}


def check_answer(
    data: Any, alternatives: Sequence[str], *, first: bool, criteria: Collection[str] | None = None
) -> Answer:
    """`data` as a normalised answer, or InputError. `first`: the expert has no opinion yet.

    Without `criteria`, the names of those are left for the round to check.
    """
    form = _form(data)
    known = offered = frozenset(alternatives)
    answer: Answer = {}
    if data.get("among") is not None:
        among = _distinct(_items(data["among"], "among"), known, "among")
        offered = frozenset(among)
        if len(offered) < 2:
            raise InputError("among must name at least two alternatives")
        answer["among"] = among
    if form == "ranking":
        answer[form] = _ranking(data[form], offered)
    elif form == "scores":
        answer["scale"] = _scale(data.get("scale"))
        answer[form] = _scores(data[form], offered, *answer["scale"])
        if len(answer[form]) < 2:
            raise InputError("scores must cover at least two alternatives")
    elif form == "criteria":
        answer["scale"] = _scale(data.get("scale"))
        answer[form] = _ratings(data[form], criteria, offered, *answer["scale"])
    elif form in ("pairs", "ratios"):
        answer[form] = _pairs(data[form], offered, form)
    elif form == "follow":
        if not _within(data[form], 0, 2):
            raise InputError(
                "follow must be a number from 0 to 2, not %(value)s", value=shown(data[form])
            )
        answer[form] = float(data[form])
    elif form is not None:
        if data[form] is not True:
            raise InputError(
                "%(form)s must be true, not %(value)s", form=form, value=shown(data[form])
            )
        answer[form] = True
    if first and form in ("follow", "hold"):
        raise InputError(
            "%(form)s cannot be a first answer: give a ranking, pairs, scores or ratios first",
            form=form,
        )
    if "scale" not in answer and data.get("scale") is not None:
        raise InputError("scale goes only with scores or criteria")
    for field in ("pairs", "new", "implied"):
        if field != form and data.get(field):
            if form == "abstain":
                raise InputError("an answer that abstains cannot also judge new pairs")
            answer[field] = _pairs(data[field], known, field)
    if reason := _reason(data.get("reason")):
        answer["reason"] = reason
        if data.get("about") is not None:
            answer["about"] = _about(data["about"], known)
    return answer


def is_blank(data: Any) -> bool:
    """Whether `data` is a form left unfilled: null, or nothing that compares two alternatives."""
    if not isinstance(data, Mapping):
        return data is None

    def unfilled(field: Any, value: Any) -> bool:
        if field == "scores" and isinstance(value, Mapping):
            return sum(score is not None for score in value.values()) < 2
        if field == "criteria" and isinstance(value, Mapping):
            return all(isinstance(v, Mapping) for v in value.values()) and len(_rated(value)) < 2
        return field in _FIELDS and (field in _ASIDES or value in (None, []))

    return all(unfilled(field, value) for field, value in data.items())


def renamed(answer: Answer, mapping: Mapping[str, str]) -> Answer:
    """`answer` with its labels mapped, and without whatever names a label missing from `mapping`.

    What is left is a valid answer, or empty where it no longer compares anything.
    """
    result = dict(answer)
    if "ranking" in answer:
        ranking: list[str | list[str]] = []
        result["ranking"] = ranking
        for place in answer["ranking"]:
            if isinstance(place, str):
                if place in mapping:
                    ranking.append(mapping[place])
            elif tied := [mapping[a] for a in place if a in mapping]:
                ranking.append(tied if len(tied) > 1 else tied[0])
    if "scores" in answer:
        result["scores"] = {mapping[a]: u for a, u in answer["scores"].items() if a in mapping}
    if "criteria" in answer:
        result["criteria"] = {
            name: kept
            for name, scores in answer["criteria"].items()
            if (kept := {mapping[a]: u for a, u in scores.items() if a in mapping})
        }
        if len(_rated(result["criteria"])) < 2:
            del result["criteria"], result["scale"]
    if "about" in answer:
        result["about"] = {side: mapping[a] for side, a in answer["about"].items() if a in mapping}
    if "among" in answer:
        result["among"] = [mapping[a] for a in answer["among"] if a in mapping]
    for field in PAIR_LISTS:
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
    return {} if result.keys() <= _ASIDES else result


def without_knowing(answer: Answer, offered: Sequence[str], added: Collection[str]) -> Answer:
    """`answer`, with an `among` that leaves out those `added` alternatives on which it is silent.

    Otherwise a ranking would put them last, and any other form in the middle.
    """
    if not added or "among" in answer:
        return answer
    named = {
        *(label for place in tiers(answer.get("ranking", ())) for label in place),
        *answer.get("scores", ()),
        *_rated(answer.get("criteria", {})),
        *(label for pair in answer.get("pairs") or answer.get("ratios", ()) for label in pair[:2]),
    }
    among = [label for label in offered if label in named or label not in added]
    return {**answer, "among": among} if named and len(among) < len(offered) else answer


def tiers(ranking: Sequence[Any]) -> list[Sequence[Any]]:
    """A ranking with every place as a list of the alternatives that share it."""
    return [place if isinstance(place, _LIST) else [place] for place in ranking]


def _form(data: Any) -> str | None:
    """The answer's one form; None where it only has pairs that go on top of any."""
    if not isinstance(data, Mapping):
        raise InputError('an answer must be an object, such as {"ranking": ["A", "B"]}')
    for field in data:
        if field not in _FIELDS:
            raise _no_field(field)
    forms = [form for form in FORMS if data.get(form) is not None]
    if forms in (["pairs", "follow"], ["pairs", "hold"]):
        return forms[1]
    if len(forms) > 1:
        raise InputError(
            "an answer takes one form, not both %(one)s and %(other)s", one=forms[0], other=forms[1]
        )
    if not forms and not (data.get("new") or data.get("implied")):
        raise InputError("the answer is empty: it needs one of %(forms)s", forms=FORMS)
    return forms[0] if forms else None


def _nearest(text: Any, choices: Collection[str]) -> list[str]:
    return difflib.get_close_matches(str(text)[: limits.NAME_LENGTH], choices, n=1)


def _no_field(field: Any) -> InputError:
    if close := _nearest(field, _FIELDS):
        return InputError(
            "an answer has no field %(field)s; did you mean %(close)s?",
            field=shown(field),
            close=shown(close[0]),
        )
    return InputError(
        "an answer has no field %(field)s; there are %(forms)s, as well as %(extras)s",
        field=shown(field),
        forms=FORMS,
        extras=_EXTRAS,
    )


def _items(value: Any, field: str) -> Sequence[Any]:
    if not isinstance(value, _LIST):
        raise InputError(_NOT_A_LIST.get(field, _NOT_PAIRS).text, field=field, value=shown(value))
    if not value:
        raise InputError("%(field)s is empty", field=field)
    return value


def _label(value: Any, known: frozenset[str], field: str) -> str:
    if isinstance(value, str) and value in known:
        return value
    if close := _nearest(value, known):
        raise InputError(
            "%(field)s names %(name)s, which is not an alternative; did you mean %(close)s?",
            field=field,
            name=shown(value),
            close=shown(close[0]),
        )
    raise InputError(
        "%(field)s names %(name)s, which is not an alternative; there are %(known)s",
        field=field,
        name=shown(value),
        known=list(map(shown, sorted(known))),
    )


def _distinct(values: Sequence[Any], known: frozenset[str], field: str) -> list[str]:
    seen = set()
    for value in values:
        if _label(value, known, field) in seen:
            raise InputError("%(field)s names %(name)s twice", field=field, name=shown(value))
        seen.add(value)
    return list(values)


def _within(value: Any, low: float, high: float) -> bool:
    # NaN fails the comparison too.
    return not isinstance(value, bool) and isinstance(value, _NUMBER) and low <= value <= high


def _ranking(value: Any, known: frozenset[str]) -> list[str | list[str]]:
    places = _items(value, "ranking")
    # Nearly every ranking has no tie and no fault, which takes no loop of ours to see.
    if set(map(type, places)) == {str} and len(known.intersection(places)) == len(places):
        return list(places)
    places = tiers(places)
    if not all(places):
        raise InputError("ranking has an empty tie")
    _distinct([label for place in places for label in place], known, "ranking")
    return [list(place) if len(place) > 1 else place[0] for place in places]


def _scale(value: Any) -> list[float]:
    if not isinstance(value, _LIST) or len(value) != 2:
        raise InputError('scores need a scale of two numbers, such as "scale": [0, 10]')
    for end in value:
        if not _within(end, -_SCORE_LIMIT, _SCORE_LIMIT):
            raise InputError(
                "each end of scale must be a number within 1e15, not %(value)s", value=shown(end)
            )
    low, high = map(float, value)
    if low >= high:
        raise InputError(
            "scale must run from low to high, not from %(low)g to %(high)g", low=low, high=high
        )
    return [low, high]


def _scores(value: Any, known: frozenset[str], low: float, high: float) -> dict[str, float]:
    if not isinstance(value, Mapping):
        raise InputError("scores must be an object of alternatives and numbers")
    scores = {}
    for label, score in value.items():
        if score is None:
            continue
        _label(label, known, "scores")
        if not _within(score, low, high):
            raise InputError(
                "the score of %(name)s must be a number from %(low)g to %(high)g, not %(value)s",
                name=shown(label),
                low=low,
                high=high,
                value=shown(score),
            )
        scores[label] = float(score)
    return scores


def _ratings(
    value: Any, criteria: Collection[str] | None, known: frozenset[str], low: float, high: float
) -> dict[str, dict[str, float]]:
    if not isinstance(value, Mapping) or len(value) > limits.CRITERIA:
        raise InputError('criteria must be an object, such as {"Cost": {"A": 4, "B": 2}}')
    ratings = {}
    for name, scores in value.items():
        if criteria is not None:
            check_criterion(name, criteria)
        if rated := _scores(scores, known, low, high):
            ratings[name] = rated
    if len(_rated(ratings)) < 2:
        raise InputError("criteria must rate at least two alternatives")
    return ratings


def _rated(ratings: Mapping[str, Mapping[str, Any]]) -> set[str]:
    return {label for scores in ratings.values() for label, u in scores.items() if u is not None}


def check_criterion(name: str, criteria: Collection[str]) -> None:
    if not criteria:
        raise InputError("the answer rates criteria, but the question has none")
    if name not in criteria:
        raise InputError(
            "there is no criterion %(name)s; there are %(known)s",
            name=shown(name),
            known=list(map(shown, criteria)),
        )


def _pairs(value: Any, known: frozenset[str], field: str) -> list[list[Any]]:
    low, high = _RATIO if field == "ratios" else _PREFERENCE
    pairs: dict[tuple[str, str], float] = {}
    for item in _items(value, field):
        if not isinstance(item, _LIST) or len(item) != 3:
            raise InputError(
                "each entry of %(field)s must be [a, b, value], not %(entry)s",
                field=field,
                entry=shown(item),
            )
        a, b = _label(item[0], known, field), _label(item[1], known, field)
        if a == b:
            raise InputError("%(field)s compares %(name)s with itself", field=field, name=shown(a))
        if not _within(item[2], low, high):
            raise _out_of_range(field, *map(shown, item))
        number = float(item[2])
        if pairs.setdefault((a, b), number) != number:
            raise InputError(
                "%(field)s gives two values for %(a)s against %(b)s",
                field=field,
                a=shown(a),
                b=shown(b),
            )
    return [[a, b, number] for (a, b), number in pairs.items()]


def _out_of_range(field: str, a: str, b: str, value: str) -> InputError:
    values = {"field": field, "a": a, "b": b, "value": value}
    if field == "ratios":
        return InputError(
            "%(a)s against %(b)s in %(field)s must be a ratio from 1/9 to 9, not %(value)s",
            **values,
        )
    return InputError(
        "%(a)s against %(b)s in %(field)s must be a number from 0 to 1, not %(value)s", **values
    )


def _about(value: Any, known: frozenset[str]) -> dict[str, str]:
    if not isinstance(value, Mapping) or list(value) not in ([], ["for"], ["against"]):
        raise InputError('about must be {"for": OPTION} or {"against": OPTION}')
    return {stance: _label(option, known, "about") for stance, option in value.items()}


def _reason(value: Any) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        raise InputError("reason must be text")
    if len(value) > limits.REASON_LENGTH:
        raise InputError(
            "reason is %(length)s characters long; the limit is %(limit)s",
            length=len(value),
            limit=limits.REASON_LENGTH,
        )
    # A database takes neither NUL nor half a surrogate pair, and neither should cost the answer.
    return value.replace("\0", "").encode(errors="replace").decode().strip()
