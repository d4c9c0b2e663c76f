"""Handing jobs to Celery. One thread does it, so a broker that hangs holds nobody else up."""

import logging
import threading

from celery import current_app

PROBE_SECONDS = 1.0

logger = logging.getLogger(__name__)


class Courier:
    def __init__(self) -> None:
        self.reachable = True
        self._unsent: dict[tuple[str, ...], None] = {}
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        with self._changed:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="courier", daemon=True)
                self._thread.start()

    def enqueue(self, job_id: str) -> None:
        self.send("decisions.run_job", job_id)

    def send(self, task: str, *arguments: str) -> None:
        """Return at once. A message that cannot be sent is dropped, as the sweep sends another."""
        self.start()
        with self._changed:
            self._unsent[task, *arguments] = None
            self._changed.notify()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._unsent, PROBE_SECONDS)
                calls, self._unsent = list(self._unsent), {}
            try:
                self._deliver(calls)
            except Exception as error:
                if self.reachable:
                    logger.warning("Redis cannot be reached; jobs will wait for it: %s", error)
                self.reachable = False
            else:
                if not self.reachable:
                    logger.warning("Redis is back")
                self.reachable = True

    @staticmethod
    def _deliver(calls: list[tuple[str, ...]]) -> None:
        with current_app.producer_or_acquire() as producer:
            for task, *arguments in calls:
                current_app.send_task(task, arguments, producer=producer, ignore_result=True)
            if not calls:
                # A round trip, so that the console hears of an outage before a round closes.
                producer.channel.queue_declare(current_app.conf.task_default_queue)


courier = Courier()
