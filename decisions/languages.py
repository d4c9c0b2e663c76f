"""Which language a request is answered in, and giving Django's templates the one catalogue."""

import os
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils import translation
from django.utils.translation import trans_real

from decisions.method.errors import InputError
from decisions.words import catalogue, speaking

View = Callable[[HttpRequest], HttpResponse]


@lru_cache(1024)
def _first_on_offer(wishes: str) -> str | None:
    """`wishes` is written as Accept-Language is."""
    for wish, weight in trans_real.parse_accept_lang_header(wishes.replace("_", "-")):
        if weight and (code := catalogue.nearest(wish)):
            return code
    return None


def _stated(query: str, cookie: str, accepted: str) -> str:
    """The language in the address, else the reader's own choice, else their browser's, or none."""
    named, chosen = dict(parse_qsl(query)), parse_cookie(cookie)
    wishes = named.get("language", ""), chosen.get("language", ""), accepted
    return next(filter(None, (_first_on_offer(wish[:200]) for wish in wishes)), "")


def language_of(scope: Mapping[str, Any]) -> str:
    """What to be `speaking`, for a socket or a request that Django has not seen yet."""
    headers = dict(scope["headers"])
    told = scope["query_string"], headers.get(b"cookie", b""), headers.get(b"accept-language", b"")
    return _stated(*(text.decode("latin-1") for text in told))


@cache
def _teach_django(code: str) -> None:
    """Left to itself it reads only compiled files, and compiling them would slow every start."""
    if code in catalogue.files():
        trans_real.translation(code).merge(catalogue.translations(code))


def speak_to_reader(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        told = "QUERY_STRING", "HTTP_COOKIE", "HTTP_ACCEPT_LANGUAGE"
        with speaking(_stated(*(request.META.get(name, "") for name in told))):
            code = catalogue.language()
            _teach_django(code)
            translation.activate(code)
            response = get_response(request)
        response.headers.setdefault("Content-Language", code)
        return response

    return middleware


def choices(request: HttpRequest) -> dict[str, Any]:
    """For every page."""
    return {"languages": catalogue.names()}


def check_catalogues() -> None:
    if (folder := os.environ.get("LSGDM_TRANSLATIONS")) and not os.path.isdir(folder):
        raise InputError("LSGDM_TRANSLATIONS must be a folder, and %(path)s is none", path=folder)
    for code, file in catalogue.files().items():
        if file.parent == catalogue.SHIPPED:
            continue
        from babel import UnknownLocaleError

        try:
            catalogue.locale(code)
        except (UnknownLocaleError, ValueError):
            raise InputError(
                "%(file)s must be named for its language, such as de.po or pt-BR.po", file=file
            ) from None
        try:
            catalogue.translations(code)
        except UnicodeDecodeError:
            raise InputError("%(file)s must be saved as UTF-8", file=file) from None
