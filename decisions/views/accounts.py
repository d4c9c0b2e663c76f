"""Signing in and out, links that work once, and a moderator's own account."""

from django.conf import settings
from django.contrib import auth, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from decisions import access
from decisions.actions import accounts, throttle
from decisions.errors import Throttled
from decisions.method.errors import InputError
from decisions.models import Link
from decisions.state.listing import moderator_names
from decisions.views.rules import moderator, public, signed_in
from decisions.words import _


def _next_page(request: HttpRequest) -> str:
    page = request.GET.get("next", "")
    ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return page if ours else "/meetings"


@public
@require_http_methods(["GET", "HEAD", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    name, problem, status = request.POST.get("name", ""), "", 200
    if request.method == "POST":
        password, browser = request.POST.get("password", ""), access.browser_mark(request)
        try:
            user = accounts.check_password(name, password, throttle.address(request), browser)
        except InputError as error:
            problem = str(error)
        except Throttled as error:
            problem, status = str(error), error.status
        else:
            response = redirect(_next_page(request))
            access.sign_in(request, response, user)
            return response
    if request.user.is_authenticated and not problem:
        return redirect(_next_page(request))
    context = {"name": name, "problem": problem, "set_up": accounts.anyone_can_sign_in()}
    return render(request, "accounts/sign_in.html", context, status=status)


@public
@csrf_exempt
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """A sign-in outdates the CSRF token of older tabs, so the origin is checked instead."""
    own = f"{request.scheme}://{request.get_host()}"
    if request.headers.get("Origin", own) not in (own, settings.PUBLIC_URL or own):
        raise PermissionDenied
    auth.logout(request)
    messages.info(request, _("You have signed out."))
    return redirect("sign-in")


@public
@require_safe
def welcome(request: HttpRequest, purpose: str) -> HttpResponse:
    """The link's token is in the fragment, so only the page's script ever sends it."""
    if purpose not in Link.Purpose.values:
        raise Http404
    return render(request, "accounts/welcome.html", {"purpose": purpose})


@signed_in
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    others = [name for name in moderator_names() if name != moderator(request).username]
    return render(request, "accounts/account.html", {"others": others})
