"""Every route of the site."""

from django.urls import include, path

from decisions.api import api
from decisions.views.rules import operator, public
from experts import api as seat_calls
from experts import door
from lsgdm_site.operations import health, metrics

api.add_router("", door.router)
api.add_router("", seat_calls.router)

handler400 = "decisions.views.errors.bad_request"
handler403 = "decisions.views.errors.forbidden"
handler404 = "decisions.views.errors.not_found"
handler500 = "decisions.views.errors.server_error"

urlpatterns = [
    path("healthz", public(health.healthz), name="healthz"),
    path("readyz", public(health.readyz)),
    path("metrics", operator(metrics.metrics)),
    path("api/", api.urls),
    path("", include("experts.urls")),
    path("", include("decisions.views.urls")),
]
