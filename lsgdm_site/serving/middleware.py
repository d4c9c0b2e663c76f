"""Headers that every response from Django carries, and sparing the API what only pages need."""

from collections.abc import Callable
from typing import cast

from django.contrib.messages.middleware import MessageMiddleware
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

# Plotly writes inline styles. Nothing needs an inline script.
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def protective_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cross-Origin-Resource-Policy", "same-origin")
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def messages_for_pages(get_response: View) -> View:
    with_messages = cast(View, MessageMiddleware(get_response))
    return lambda request: (get_response if request.path.startswith("/api/") else with_messages)(
        request
    )
