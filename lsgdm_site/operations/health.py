"""Whether this process can take answers, and whether the whole installation can finish a round."""

import logging
import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse

from decisions.live.hub import hub
from decisions.models import Meeting

_WORKER_KEY = "lsgdm:worker"
_WORKER_LEASE = 5
_TROUBLE = {
    "database": "The database cannot be read or written.",
    "broker": "Redis cannot be reached.",
    "worker": "No worker is running.",
}

logger = logging.getLogger(__name__)


@cache
def _redis() -> Any:
    from redis import Redis

    return Redis.from_url(settings.REDIS_URL, **settings.REDIS_OPTIONS)


def announce_worker(**signal: Any) -> None:
    """Keep saying, for as long as this process lives, that there is a worker."""
    from redis import RedisError

    def announce() -> None:
        while True:
            with suppress(RedisError):
                _redis().set(_WORKER_KEY, 1, ex=_WORKER_LEASE)
            time.sleep(1)

    threading.Thread(target=announce, name="announce", daemon=True).start()
    logger.info("The worker is ready")


def _database_answers() -> bool:
    with suppress(DatabaseError):
        Meeting.objects.exists()
        return True
    return False


def _worker_announced() -> bool:
    from redis import RedisError

    with suppress(RedisError):
        return bool(_redis().exists(_WORKER_KEY))
    return False


def _verdict(faulty: list[str]) -> JsonResponse:
    detail = " ".join(_TROUBLE[part] for part in faulty) or "ready"
    return JsonResponse({"detail": detail, "problems": faulty}, status=503 if faulty else 200)


def healthz(request: HttpRequest) -> JsonResponse:
    """For a load balancer. Answers are saved without Redis or a worker, so those do not count."""
    return _verdict([] if _database_answers() else ["database"])


def readyz(request: HttpRequest) -> JsonResponse:
    """For a monitor, and for the minutes before a meeting."""
    faulty = list(hub.problems)
    if "database" not in faulty and not _database_answers():
        faulty.append("database")
    if settings.REDIS_URL and "broker" not in faulty and not _worker_announced():
        faulty.append("worker")
    return _verdict(faulty)
