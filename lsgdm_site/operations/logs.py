"""What goes into the log. Paths can hold a meeting's code, so only their patterns are written."""

import logging
import traceback
from datetime import UTC, datetime
from typing import Any

import orjson

LEVELS = ("debug", "info", "warning", "error")
FORMATS = ("text", "json")


def configuration(level: str, form: str) -> dict[str, Any]:
    ours = {"level": level.upper()}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "filters": {"discreet": {"()": Discreet}},
        "formatters": {
            "text": {"()": TextLines, "fmt": "{asctime} {levelname} {message}", "style": "{"},
            "json": {"()": JsonLines},
        },
        "handlers": {
            "console": {
                "class": "logging.StreamHandler",
                "formatter": form,
                "filters": ["discreet"],
            }
        },
        # Below warnings, libraries write out headers, socket frames and queries.
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            "decisions": ours,
            "experts": ours,
            "lsgdm_site": ours,
            "django": {"level": "WARNING"},
            "django.request": {"level": "ERROR"},
            # A traceback every second for as long as Redis is away, which `jobs` reports once.
            "channels_redis": {"level": "CRITICAL"},
        },
    }


def route_of(request: Any) -> str:
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else "unknown"


class Discreet(logging.Filter):
    """Rewrites Django's lines about a request, which give its path and headers."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name == "uvicorn.error" and str(record.msg).startswith("Invalid UTF-8"):
            record.exc_info = None  # The client's fault, and not ours.
        if record.exc_info and (error := record.exc_info[1]):
            # Celery and asyncio quote the exception in their own message.
            record.msg = record.getMessage().replace(repr(error), type(error).__name__)
            record.args = ()
        request = getattr(record, "request", None)
        if request is None:
            return True
        status = getattr(record, "status_code", 500)
        if record.name == "django.security.DisallowedHost":
            record.msg = "Refused the host %.80r; if it is yours, add it to LSGDM_ALLOWED_HOSTS"
            record.args = (request.META.get("HTTP_HOST", ""),)
        else:
            kind = record.name.rpartition(".")[2]
            record.msg, record.args = "%s gave %s (%s)", (route_of(request), status, kind)
        if status < 500:
            record.exc_info = None
        # An outage is reported once, and not for each request that meets it.
        return status != 503


class TextLines(logging.Formatter):
    def formatException(self, exc_info: Any) -> str:
        """Where it and its causes arose, without their own words, which may quote an answer."""
        error, chain = exc_info[1], []
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\n".join(
            "Traceback (most recent call last):\n"
            + "".join(traceback.format_tb(each.__traceback__))
            + type(each).__name__
            for each in reversed(chain)
        )


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage().encode(errors="replace").decode(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # Not the exception's own words, which may quote an answer.
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = type(error).__name__
            line["stack"] = [f"{at.filename}:{at.lineno} {at.name}" for at in frames]
        return orjson.dumps(line).decode()
