"""A worker's way back to Redis."""

import logging
from typing import Any

from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown

logger = logging.getLogger(__name__)


class PromptConsumer(Consumer):
    def ensure_connected(self, conn: Any) -> Any:
        """Try every second. Celery's own pauses grow to 30 s, and it has no setting for them."""
        failures: list[Exception] = []

        def failed(error: Exception, pause: float) -> None:
            if not failures:
                logger.warning("Redis cannot be reached; trying every second: %s", error)
                failures.append(error)

        conn.ensure_connection(
            failed, interval_start=1, interval_step=0, interval_max=1, callback=maybe_shutdown
        )
        self.first_connection_attempt = False
        if failures:
            logger.warning("Redis is back")
        return conn
