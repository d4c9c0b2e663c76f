"""The ASGI application: pages and API, static files, sockets and the hub's life."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lsgdm_site.settings")
django.setup()

from channels.routing import ProtocolTypeRouter

from decisions.live.consumer import MeetingConsumer
from decisions.live.lifespan import lifespan
from lsgdm_site import celery  # noqa: F401  Importing celery makes it the default.
from lsgdm_site.serving.http import PooledHandler
from lsgdm_site.serving.static_files import StaticFiles

application = ProtocolTypeRouter(
    {
        "http": StaticFiles(PooledHandler()),
        "websocket": MeetingConsumer.as_asgi(),
        "lifespan": lifespan,
    }
)
