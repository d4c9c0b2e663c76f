"""What the OpenAPI page says beyond the routes' signatures: answers, replies and refusals.

An answer is checked by `check_answer`, for files and sockets too, so no model describes it.
"""

from typing import Any

from ninja import NinjaAPI
from ninja.operation import Operation

from decisions.actions.answers import TRUSTED_COLLEAGUES
from decisions.api.base import InMeeting
from decisions.method import limits

Json = dict[str, Any]

INTRODUCTION = """
Send `Authorization: Bearer TOKEN`. A moderator's token comes from `lsgdm token NAME` or the
account page, and a seat's from `POST /api/join`. A browser's cookie works too, with its CSRF token.

A meeting takes five calls: create it, let experts join, open a round, store answers, and close the
round. The result is then in `state`.

A refusal is `{"detail": "the cause"}`. A meeting that you have no right to is a 404.

A moderator's write may carry two headers. With `Seen-Revision`, the `revision` of the state that
you acted on, it is refused (409, `"stale": true`) if what it changes has been changed since. With
`Idempotency-Key`, any unique text, a repeat changes nothing (409, `"done": true`).

The socket `/ws/meetings/ID` takes the same header. It sends `{"type": "state", "state": ...}` on
connecting and on every change, and a `heartbeat` in between. A seat may send
`{"type": "answer", "id": "unique text", "round": N, "answer": ...}`, and gets
`{"type": "saved", "id"}` once that is stored, or `{"type": "error", "id", "detail", "status"}`.
"""

TEXT: Json = {"type": "string"}
NUMBER: Json = {"type": "number"}
WHOLE: Json = {"type": "integer"}


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _list(items: Json, **more: Any) -> Json:
    return {"type": "array", "items": items, **more}


def _object(*required: str, **properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(required or properties)}


def _or_null(schema: Json, description: str = "") -> Json:
    return {"anyOf": [schema, {"type": "null"}], "description": description}


def _between(low: float, high: float) -> Json:
    return {**NUMBER, "minimum": low, "maximum": high}


def _pairs(low: float, high: float, description: str) -> Json:
    parts = [TEXT, TEXT, _between(low, high)]
    pair = {"type": "array", "prefixItems": parts, "minItems": 3, "maxItems": 3}
    return _list(pair, description=description)


_FIELDS = {
    "ranking": _list({"anyOf": [TEXT, _list(TEXT)]}, description="Best first; a list is a tie"),
    "pairs": _pairs(0, 1, "[a, b, p]: 1 is wholly for a, and 0.5 is equal"),
    "scores": {"type": "object", "additionalProperties": NUMBER, "description": "With `scale`"},
    "ratios": _pairs(0.11, 9, "[a, b, r]: a is r times as good as b, from 1/9 to 9"),
    "follow": {**_between(0, 2), "description": "Move by this share of the advice"},
    "hold": {"const": True, "description": "Keep the last opinion"},
    "abstain": {"const": True, "description": "Count no opinion of this seat until it gives one"},
    "scale": _list(NUMBER, minItems=2, maxItems=2, description="The lowest and highest score"),
    "among": _list(TEXT, description="The options that were on offer when it was given"),
    "new": _pairs(0, 1, "Pairs about an added option, on top of any form"),
    "reason": {**TEXT, "maxLength": limits.REASON_LENGTH},
}
_EXAMPLES = {
    "A ranking with a tie": {"ranking": ["Boats", ["Medics", "Scouts"]]},
    "Pairs": {"pairs": [["Boats", "Medics", 0.7], ["Medics", "Scouts", 0.4]]},
    "Scores": {"scores": {"Boats": 8, "Medics": 3, "Scouts": 5}, "scale": [0, 10]},
    "Ratios": {"ratios": [["Boats", "Medics", 3], ["Boats", "Scouts", 0.5]]},
    "Following advice": {"follow": 0.75},
    "Holding": {"hold": True, "reason": "Boats cannot pass the bridge."},
}
_SCHEMAS = {
    "Refusal": _object(detail=TEXT),
    "Answer": {
        "type": "object",
        "description": "Exactly one of ranking, pairs, scores, ratios, follow, hold and abstain, "
        "or `new` alone. A first answer cannot be follow or hold. After it, pairs and ratios "
        "change only the pairs that they name.",
        "properties": _FIELDS,
        "additionalProperties": False,
    },
    "State": _object(
        *("revision", "round", "result"),
        revision={**WHOLE, "description": "It only grows"},
        round=_or_null(_object(number=WHOLE, status={"enum": ["open", "computing", "closed"]})),
        result=_or_null(
            _object(
                round=WHOLE,
                verdict=TEXT,
                leader=_or_null(TEXT),
                backing=_or_null(NUMBER),
                ranking=_list(_list(TEXT)),
            ),
            "Of the latest round that counts",
        ),
        answered={**WHOLE, "description": "For a moderator or a projector"},
        answer=_or_null({"type": "object"}, "For a seat: its own, in this round"),
        advice=_list({"type": "array"}, description="For a seat: each [a, b, p] to move to"),
    ),
}


def takes(schema: Json, examples: Json) -> Json:
    """`openapi_extra` for a route that checks its body itself."""
    named = {name: {"value": value} for name, value in examples.items()}
    content = {"application/json": {"schema": schema, "examples": named}}
    return {"requestBody": {"content": content}}


def gives(schema: Json) -> Json:
    return {"responses": {200: {"content": {"application/json": {"schema": schema}}}}}


TAKES_ANSWER = takes(_ref("Answer"), _EXAMPLES)
TAKES_TRUST = takes(
    {"additionalProperties": _between(0, 1), "maxProperties": TRUSTED_COLLEAGUES},
    {"One colleague": {"SEAT": 0.9}},
)
TAKES_SETTINGS = takes({}, {"Two clusters": {"clusters": 2}})
GIVES_MEETING = gives(_object(id=TEXT, code=TEXT, link=TEXT))
GIVES_SEAT = gives(_object(meeting=TEXT, seat=TEXT, token=TEXT))
GIVES_ROUND = gives(_object(number=WHOLE))
GIVES_STATE = gives(_ref("State"))
GIVES_RECORD = gives(
    _object(
        panel=_or_null({"type": "object"}, "The panel file; its experts are seat ids"),
        analysis=_or_null({"type": "object"}, "As `lsgdm analyse --json` gives it"),
        log=_list({"type": "object"}),
    )
)

_REFUSALS = {
    400: "The request cannot be read",
    401: "No moderator's token or cookie came with it",
    403: "The caller may not do this, or a cookie came without its CSRF token",
    404: "There is no such thing, or the caller has no right to it",
    408: "The body took too long to arrive",
    409: "The meeting is not at a step where this makes sense",
    413: "The body is over its limit",
    422: "The input is wrong, in the place that `detail` names",
    429: "Too many guesses or writes; wait, and send it again",
    503: "The database cannot be used; send it again",
}
_ROLES = {"moderator": "moderators", "seat": "seats", "screen": "projector"}


class DescribedAPI(NinjaAPI):
    rules: dict[str, object] = {}

    def get_openapi_operation_id(self, operation: Operation) -> str:
        """The one hook that sees each route, and so its access rule."""
        name = super().get_openapi_operation_id(operation)
        self.rules[name] = operation.auth_callbacks[0]
        return name

    def get_openapi_schema(self, **options: Any) -> Any:
        spec = super().get_openapi_schema(**options)
        refusal = {"application/json": {"schema": _ref("Refusal")}}
        components = spec["components"]
        components["schemas"].update(_SCHEMAS)
        components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        components["responses"] = {
            str(status): {"description": meaning, "content": refusal}
            for status, meaning in _REFUSALS.items()
        }
        for path in spec["paths"].values():
            for method, operation in path.items():
                _describe(operation, self.rules[operation["operationId"]], writes=method != "get")
        return spec


def _describe(operation: Json, rule: object, *, writes: bool) -> None:
    who, unmet = "anyone", {401}
    if isinstance(rule, InMeeting):
        who = "the meeting's " + ", ".join(_ROLES[role] for role in rule.roles)
    elif operation.get("security"):
        who, unmet = "any moderator", set()
    if operation.get("security"):
        operation["security"] = [{"token": []}]
    if not writes:
        unmet |= {403, 408, 413}
    operation["description"] = f"{operation.get('description', '')}\n\nFor {who}.".strip()
    operation["responses"].update(
        (status, {"$ref": f"#/components/responses/{status}"})
        for status in _REFUSALS
        if status not in unmet
    )
