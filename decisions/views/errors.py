"""What a request that no view takes is told: a page for a person, JSON for a script."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from decisions.views.rules import View
from decisions.words import _


def _explained(request: HttpRequest, status: int, page: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": detail}, status=status)
    if status in (400, 500):
        # Without the request, whose host, cookies or database may be the very thing at fault.
        return HttpResponse(render_to_string(page), status=status)
    return render(request, page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _("The request is malformed, or names a host that is not in LSGDM_ALLOWED_HOSTS.")
    return _explained(request, 400, "400.html", detail)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _explained(request, 403, "403.html", _("You have no right to do that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _explained(
        request, 404, "404.html", _("There is no such call. /api/docs lists them all.")
    )


def server_error(request: HttpRequest) -> HttpResponse:
    detail = _("The server failed unexpectedly. Its log has the details.")
    return _explained(request, 500, "500.html", detail)


def explain_wrong_method(get_response: View) -> View:
    """Middleware, since Django has no handler for 405."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.status_code != 405:
            return response
        allowed = ", ".join(sorted(response["Allow"].split(", ")))
        detail = _(
            "This address takes %(allowed)s, not %(method)s.",
            allowed=allowed,
            method=request.method,
        )
        explained = _explained(request, 405, "405.html", detail)
        explained["Allow"] = allowed
        return explained

    return middleware
