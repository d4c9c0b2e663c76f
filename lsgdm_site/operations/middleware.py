"""Middleware for whoever runs the server: a line for each request, and what is amiss."""

import logging
import time

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from decisions.errors import OUTAGE
from decisions.live.hub import hub
from decisions.views.rules import View
from lsgdm_site.operations import logs, metrics

logger = logging.getLogger(__name__)


def observe(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - started
        route, status = logs.route_of(request), response.status_code
        # A poll is meant to take long.
        if settings.METRICS_TOKEN and "after" not in request.GET:
            metrics.REQUESTS.labels(route, f"{status // 100}xx").observe(seconds)
        if logger.isEnabledFor(logging.INFO):
            fields = {
                "method": request.method,
                "route": route,
                "status": status,
                "seconds": round(seconds, 4),
                "client": request.META.get("REMOTE_ADDR"),
            }
            logger.info("%s %s %d", request.method, route, status, extra={"fields": fields})
        return response

    return middleware


def explain_unknown_proxy(get_response: View) -> View:
    """Its word that it spoke TLS is ignored, so the redirect to HTTPS would go round for ever."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        claimed = request.META.get("HTTP_X_FORWARDED_PROTO") == "https"
        if settings.SECURE_SSL_REDIRECT and claimed and not request.is_secure():
            proxy = request.META.get("REMOTE_ADDR")
            detail = f"This came through {proxy}. If that is your proxy, add it to LSGDM_PROXIES."
            return JsonResponse({"detail": detail}, status=400)
        return get_response(request)

    return middleware


class ExplainOutage(MiddlewareMixin):
    """For pages. The API has its own reply."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OUTAGE):
            return None
        hub.database_failed(error)
        return HttpResponse(render_to_string("503.html"), status=503)
