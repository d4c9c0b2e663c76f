"""Django behind a fixed pool of threads.

Django's own ASGI handler gives each request a new thread and database connection, so a burst of
a thousand phones exhausts the database. Here a request waits, whole, for one of a few threads.
"""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted, RequestDataTooBig
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, JsonResponse

from decisions.method import limits


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pool = ThreadPoolExecutor(settings.HTTP_THREADS, "http")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(_limited(scope, receive))
        except RequestAborted:
            return
        except RequestDataTooBig as error:
            response: HttpResponseBase = JsonResponse({"detail": str(error)}, status=413)
        else:
            loop = asyncio.get_running_loop()
            response = await loop.run_in_executor(self.pool, self.respond, scope, body)
        await self.send_response(response, send)

    def respond(self, scope: Any, body: io.BytesIO) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            response.close()
            return response


def _limited(scope: Any, receive: Any) -> Any:
    """`receive`, refusing a body as soon as it is known to be too large."""
    headers = dict(scope["headers"])
    upload = headers.get(b"content-type", b"").startswith(b"multipart/form-data")
    limit = limits.FILE_BYTES if upload else settings.MESSAGE_BYTES
    declared, received = int(headers.get(b"content-length", 0)), 0

    async def limited() -> Any:
        nonlocal received
        if max(declared, received) <= limit:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise RequestDataTooBig(f"The request is larger than the limit of {limit // 2**20} MB.")

    return limited
