"""Prometheus metrics: counts and times, and nothing about any one meeting or person."""

from collections.abc import Iterator
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from decisions.live.hub import hub
from decisions.models import Job, Round
from decisions.models.mail import Mail

REQUESTS = Histogram(
    "lsgdm_request_seconds",
    "Time that Django took over a request",
    ["route", "status"],
    buckets=(0.01, 0.05, 0.25, 1, 5),
)
TURNED_AWAY = Counter("lsgdm_turned_away", "Requests refused for want of time", ["rank"])


def _gauge(name: str, meaning: str, label: str, values: dict[str, float]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"lsgdm_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge


def _of_this_process() -> Iterator[GaugeMetricFamily]:
    feeds = list(hub.feeds.values())
    sockets = {
        "seat": sum(sum(map(len, list(feed.seats.values()))) for feed in feeds),
        "console_or_projector": sum(len(feed.watchers) for feed in feeds),
    }
    yield _gauge("sockets", "Open sockets and waiting polls on this process", "kind", {**sockets})
    usable = {part: float(part not in hub.problems) for part in ("database", "broker")}
    yield _gauge("part_up", "Whether this process can use a part", "part", usable)


def _of_the_database() -> Iterator[GaugeMetricFamily]:
    for name, meaning, model, statuses in (
        ("rounds", "Unfinished rounds", Round, ("open", "computing")),
        ("jobs", "Unfinished jobs", Job, ("queued", "running", "failed")),
        ("mail", "Unsent mail", Mail, ("queued", "failed")),
    ):
        found = model.objects.filter(status__in=statuses).values_list("status")
        counts = dict.fromkeys(statuses, 0.0) | dict(found.annotate(Count("pk")))
        yield _gauge(name, f"{meaning}, in all meetings", "status", counts)
    since = Round.objects.filter(status="computing").aggregate(at=Min("closed_at"))["at"]
    yield GaugeMetricFamily(
        "lsgdm_round_wait_seconds",
        "The longest that a closed round has now been waiting for its result",
        (timezone.now() - since).total_seconds() if since else 0,
    )


class _Meetings(Collector):
    def describe(self) -> list[GaugeMetricFamily]:
        """Without this, registering would collect at once, before the database is ready."""
        return []

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield from _of_this_process()
        with suppress(DatabaseError):
            yield from _of_the_database()


REGISTRY.register(_Meetings())


def metrics(request: HttpRequest) -> HttpResponse:
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
