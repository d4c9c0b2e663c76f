"""A route declares its reply as its return annotation, which mypy checks and OpenAPI is made from.

Ninja's own `response=` would also validate and copy each reply, and rewrite its times.
"""

from typing import Generic, TypeVar

import orjson
from django.http import HttpResponse

from decisions.contracts.refusal import Refused

T = TypeVar("T")


class Encoded(HttpResponse, Generic[T]):
    """A `T` that is JSON already."""

    def __init__(self, content: bytes, status: int = 200):
        super().__init__(content, content_type="application/json", status=status)


class Download(HttpResponse):
    def __init__(self, content: bytes | str, content_type: str, saved_as: str):
        headers = {"Content-Disposition": f'attachment; filename="{saved_as}"'}
        super().__init__(content, content_type=content_type, headers=headers)


def refused(status: int, detail: str, **extra: object) -> Encoded[Refused]:
    """`detail` may quote text from outside that is not Unicode."""
    reply = {"detail": detail.encode(errors="replace").decode(), **extra}
    return Encoded(orjson.dumps(reply), status)
