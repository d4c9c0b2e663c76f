"""The textbook Channels app, as its tutorial builds one, tuned only enough to finish.

Daphne, `RedisChannelLayer`, cookie authentication, an answer per HTTP request and one `group_send`
per expert. The tuning: a database pool or SQLite's WAL, and room in the layer for every message.
It checks no answer and computes nothing. Its pages, files and states are the product's, ready made
and from memory, and it compares no names.
"""

import json
import os
import pickle
from pathlib import Path
from typing import Any

import django
import environ
from django.conf import settings

_database = environ.Env().db("DATABASE_URL")
_database["OPTIONS"] = (
    {"transaction_mode": "IMMEDIATE", "timeout": 60, "init_command": "PRAGMA journal_mode=WAL"}
    if _database["ENGINE"].endswith("sqlite3")
    else {"pool": {"min_size": 4, "max_size": 20}}
)
_redis = {"address": os.environ["REDIS_URL"], "socket_timeout": 60, "max_connections": 1000}
settings.configure(
    SECRET_KEY="benchmark",
    ALLOWED_HOSTS=["127.0.0.1"],
    SESSION_COOKIE_NAME=os.environ["COOKIE"],
    ROOT_URLCONF=__name__,
    DATABASES={"default": _database},
    INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
    CHANNEL_LAYERS={
        "default": {
            "BACKEND": "channels_redis.core.RedisChannelLayer",
            "CONFIG": {"hosts": [_redis], "capacity": 20_000, "expiry": 600},
        }
    },
)
django.setup()

from asgiref.sync import async_to_sync
from channels.auth import AuthMiddlewareStack
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from django.contrib import auth
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.core.asgi import get_asgi_application
from django.core.management import call_command
from django.db import connection, models, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path, re_path

REPLIES = pickle.loads(Path(os.environ["REPLIES"]).read_bytes())
STATE = REPLIES.get("state", "x" * 1024)


class Ballot(models.Model):
    expert = models.ForeignKey(User, models.CASCADE)
    body = models.JSONField()

    class Meta:
        app_label = "textbook"


def answer(request: HttpRequest) -> JsonResponse:
    Ballot._default_manager.create(expert_id=request.user.pk, body=json.loads(request.body))
    return JsonResponse({})


async def file(request: HttpRequest) -> HttpResponse:
    headers, body = REPLIES[request.path]
    return HttpResponse(body, headers=headers)


def page(request: HttpRequest) -> HttpResponse:
    """It finds out who is asking, as any page with a seat on it must."""
    headers, body = REPLIES[request.path]
    return HttpResponse(body, headers={**headers, "Seat": str(request.user.pk)})


def join(request: HttpRequest) -> JsonResponse:
    user = User.objects.create(username=json.loads(request.body)["name"])
    auth.login(request, user)
    return JsonResponse({"seat": str(user.pk), "token": request.session.session_key})


def colleagues(request: HttpRequest, meeting: str) -> JsonResponse:
    others = User.objects.exclude(pk=request.user.pk or 0).order_by("username")
    found = others.filter(username__icontains=request.GET["search"])[:30]
    return JsonResponse({"found": list(found.values("pk", "username"))})


class Expert(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.group = f"expert{self.scope['user'].pk}"
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        await self.send(STATE)

    async def receive(self, text_data: Any = None, bytes_data: Any = None) -> None:
        await Ballot._default_manager.acreate(
            expert_id=self.scope["user"].pk, body=json.loads(text_data)
        )
        await self.send('{"type":"saved"}')

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def advice(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


urlpatterns = [
    re_path("^.*(?:answer|trust)$", answer),
    path("api/join", join),
    path("api/meetings/<meeting>/colleagues", colleagues),
    re_path("^static/", file),
    re_path("", page),
]
application = ProtocolTypeRouter(
    {"http": get_asgi_application(), "websocket": AuthMiddlewareStack(Expert.as_asgi())}
)


def _sign_in(count: int) -> list[str | None]:
    call_command("migrate", verbosity=0)
    with connection.schema_editor() as editor:
        editor.create_model(Ballot)
    keys = []
    with transaction.atomic():
        for user in User.objects.bulk_create(User(username=f"e{n}") for n in range(count)):
            session = SessionStore()
            session[auth.SESSION_KEY] = str(user.pk)
            session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
            session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
            session.create()
            keys.append(session.session_key)
    return keys


@async_to_sync
async def _deliver(experts: list[int]) -> None:
    layer = get_channel_layer()
    for expert in experts:
        await layer.group_send(f"expert{expert}", {"type": "advice", "text": "a" * 1024})


def work() -> None:
    """As the worker: read a count and print session keys, then deliver on being told to."""
    print(json.dumps(_sign_in(int(input()))), flush=True)
    experts = list(User.objects.values_list("pk", flat=True))
    input()
    _deliver(experts)


if __name__ == "__main__":
    work()
