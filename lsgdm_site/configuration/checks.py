"""Settings that work one by one, but are likely to be a mistake together."""

from typing import Any

from django.conf import settings
from django.core import checks

from lsgdm_site.configuration import environment

TAG = "lsgdm"


@checks.register(TAG)
def likely_mistakes(**unused: Any) -> list[checks.CheckMessage]:
    postgresql = "postgresql" in settings.DATABASES["default"]["ENGINE"]
    mistakes = [
        (
            settings.REDIS_URL and not postgresql,
            "REDIS_URL is set, but the database is a SQLite file that other machines cannot share",
            "set DATABASE_URL to PostgreSQL, or run every process here with one LSGDM_DATA_DIR",
        ),
        (
            postgresql and not environment.text("LSGDM_SECRET_KEY"),
            "LSGDM_SECRET_KEY is not set, so a sign-in holds only where the data folder is shared",
            f"give every process the same key, made with: {environment.NEW_SECRET}",
        ),
        (
            "*" in settings.ALLOWED_HOSTS,
            "LSGDM_ALLOWED_HOSTS has *, so another site can point its own name at this server",
            "list the names that people use, or set LSGDM_URL",
        ),
        (
            settings.PROXIES and not settings.PUBLIC_URL,
            "LSGDM_PROXIES is set but LSGDM_URL is not, so cookies are not marked Secure",
            "set LSGDM_URL to the address that people type",
        ),
    ]
    return [
        checks.Warning(message, hint=hint, id=f"lsgdm.W{number:03}")
        for number, (made, message, hint) in enumerate(mistakes, 1)
        if made
    ]
