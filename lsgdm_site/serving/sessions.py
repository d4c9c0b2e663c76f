"""Django's sessions, stored under a digest, so that a copy of the database signs nobody in."""

from typing import Any

from django.contrib.sessions.backends import db
from django.utils import timezone

from decisions import tokens


def _stored(key: str | None) -> str:
    return tokens.digest(key or "")[:40]


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Any:
        live = self.model.objects.filter(expire_date__gt=timezone.now())
        session = live.filter(session_key=_stored(self.session_key)).first()
        if session is None:
            self._session_key = None
        return session

    def create(self) -> None:
        self.clear_expired()
        super().create()

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        session = super().create_model_instance(data)
        session.session_key = _stored(session.session_key)
        return session

    def exists(self, session_key: str) -> bool:
        return super().exists(_stored(session_key))

    def delete(self, session_key: str | None = None) -> None:
        super().delete(_stored(session_key or self.session_key))
