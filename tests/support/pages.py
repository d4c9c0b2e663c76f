"""Getting a browser into a moderator's pages."""

from functools import cache

import httpx

PASSWORD = "a long test passphrase"


def visitor(url, address=None):
    """An HTTP client that keeps cookies and sends the CSRF token, as a page's script does."""
    transport = httpx.HTTPTransport(local_address=address, verify=False)
    client = httpx.Client(base_url=url, timeout=60, transport=transport, trust_env=False)
    client.get("/sign-in")
    client.event_hooks["request"].append(
        lambda request: request.headers.update({"X-CSRFToken": client.cookies["csrftoken"]})
    )
    return client


def signed_in(site, name="owner"):
    """A visitor who has set PASSWORD through a real link. It is shared, so do not sign it out."""
    return _signed_in(site, name)


# With no default, so that one name has one entry: setting a password again ends its sign-ins.
@cache
def _signed_in(site, name):
    token = site.run("password", name).stdout.strip().partition("#")[2]
    client = visitor(site.url)
    client.post("/api/welcome", json={"token": token, "password": PASSWORD}).raise_for_status()
    return client


def sign_in(page, site, name="owner"):
    """Sign the page's browser in as the moderator whom `site.moderator(name)` speaks for."""
    value = signed_in(site, name).cookies["sessionid"]
    page.context.add_cookies([{"name": "sessionid", "value": value, "url": site.url}])
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
