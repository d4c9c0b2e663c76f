"""The ASGI application: pages and API, static files, sockets and the hub's life."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lsgdm_site.settings")
django.setup()

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from servestatic import ServeStaticASGI

from decisions.live.consumer import MeetingConsumer
from decisions.live.lifespan import lifespan
from lsgdm_site import celery  # noqa: F401  Importing celery makes it the default.
from lsgdm_site.serving import static_files
from lsgdm_site.serving.http import PooledHandler

application = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(
            PooledHandler(),
            root=static_files.collected(),
            prefix=settings.STATIC_URL,
            immutable_file_test=lambda path, url: True,
            add_headers_function=lambda headers, path, url: headers.add_header(
                "X-Content-Type-Options", "nosniff"
            ),
        ),
        "websocket": MeetingConsumer.as_asgi(),
        "lifespan": lifespan,
    }
)
