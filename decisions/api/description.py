"""The OpenAPI page: each route's declared reply, who may call it, and how it may be refused."""

from collections.abc import Mapping
from typing import Any, get_args, get_origin, get_type_hints

from ninja import NinjaAPI
from ninja.operation import Operation
from pydantic.json_schema import JsonSchemaValue

from decisions.api.base import InMeeting
from decisions.api.replies import Download, Encoded
from decisions.api.schemas import derive
from decisions.contracts import kinds
from decisions.contracts.choose.answer import EXAMPLES
from decisions.contracts.refusal import Done, Refused
from decisions.contracts.socket import AnswerMessage, FromServer, TrustMessage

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
The schemas whose names end in `Message` describe these.
"""

JSON = "application/json"


def takes(declared: object, examples: Mapping[str, object]) -> dict[str, object]:
    """`openapi_extra` for a body that its action checks, as it does for files and sockets."""
    named = {name: {"value": value} for name, value in examples.items()}
    return {"requestBody": {"content": {JSON: {"declared": declared, "examples": named}}}}


TAKES_ANSWER = takes(kinds.Answer, EXAMPLES)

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
    503: "The database cannot be used, or the server is busy; send it again",
}
_ROLES = {"moderator": "moderators", "seat": "seats", "screen": "projector"}


def replies(route: Operation) -> dict[str, Any]:
    """By media type, what its return annotation declares."""
    annotation = get_type_hints(route.view_func)["return"]
    members = get_args(annotation) if Download in get_args(annotation) else [annotation]
    declared: dict[str, Any] = {}
    for member in members:
        if member is Download:
            declared["*/*"] = bytes
        elif get_origin(member) is Encoded:
            [declared[JSON]] = get_args(member)
        else:
            declared[JSON] = Done if member is type(None) else member
    return declared


class DescribedAPI(NinjaAPI):
    routes: dict[str, Operation] = {}

    def get_openapi_operation_id(self, operation: Operation) -> str:
        """The one hook that sees each route."""
        name = super().get_openapi_operation_id(operation)
        self.routes[name] = operation
        return name

    def get_openapi_schema(self, **options: Any) -> Any:
        spec = super().get_openapi_schema(**options)
        refusal: JsonSchemaValue = {JSON: {"declared": Refused}}
        components, bodies = spec["components"], [*refusal.values()]
        components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        components["responses"] = {
            str(status): {"description": meaning, "content": refusal}
            for status, meaning in _REFUSALS.items()
        }
        for path in spec["paths"].values():
            for method, operation in path.items():
                route = self.routes[operation["operationId"]]
                _describe(operation, route.auth_callbacks[0], writes=method != "get")
                content = {media: {"declared": each} for media, each in replies(route).items()}
                operation["responses"][200]["content"] = content
                bodies += content.values()
                if route.openapi_extra:
                    bodies.append(operation["requestBody"]["content"][JSON])
        schemas, named = derive(
            [FromServer, AnswerMessage, TrustMessage, *(b["declared"] for b in bodies)]
        )
        for body in bodies:
            body["schema"] = schemas[body.pop("declared")]
        assert not (twice := named.keys() & components["schemas"]), f"also a body's name: {twice}"
        components["schemas"] |= named
        return spec


def _describe(operation: JsonSchemaValue, rule: object, *, writes: bool) -> None:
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
