"""Which language a request is answered in, and giving Django's templates the one catalogue."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils import translation

from decisions.method.errors import InputError
from decisions.words import catalogue, speaking

View = Callable[[HttpRequest], HttpResponse]


def speak_to_reader(get_response: View) -> View:
    """After Django's `LocaleMiddleware`, which picks the language."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with speaking(request.LANGUAGE_CODE):
            return get_response(request)

    return middleware


def language_of(scope: Mapping[str, Any]) -> str:
    """For a socket, or a request that Django has not seen yet."""
    headers, request = dict(scope["headers"]), HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    return translation.get_language_from_request(request)


def compile_for_django() -> None:
    """It reads compiled catalogues only. The scripts' one holds just their own sentences."""
    for code, file in catalogue.files().items():
        from babel import UnknownLocaleError

        try:
            catalogue.locale(code)
        except (UnknownLocaleError, ValueError):
            raise InputError(
                "%(file)s must be named for its language, such as de.po or pt-BR.po", file=file
            ) from None
        folder = settings.LOCALE_PATHS[0] / translation.to_locale(code) / "LC_MESSAGES"
        folder.mkdir(parents=True, exist_ok=True)
        for domain, used_in in (("django", ""), ("djangojs", ".js")):
            # Another process may be reading the last.
            draft = folder / f"{domain}.{os.getpid()}"
            draft.write_bytes(catalogue.compiled(code, used_in))
            draft.replace(folder / f"{domain}.mo")
