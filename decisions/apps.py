from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


def _upgrade(**signal: Any) -> None:
    """After the migrations and not among them, since it needs today's models and method."""
    from decisions.actions.upgrades import upgrade

    upgrade()


class Decisions(AppConfig):
    name = "decisions"

    def ready(self) -> None:
        post_migrate.connect(_upgrade, sender=self)
