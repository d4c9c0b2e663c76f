"""`lsgdm serve`: migrate, then serve pages, API and sockets."""

import argparse
import asyncio
import os
import signal
import socket
import sys
from contextlib import nullcontext, suppress

from decisions import heap
from decisions.method.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default=os.environ.get("LSGDM_HOST") or "127.0.0.1",
        help="address to listen on; 0.0.0.0 lets phones on this network join (default: 127.0.0.1)",
    )
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument(
        "--demo", action="store_true", help="open a drill with 15 simulated experts"
    )


def run(args: argparse.Namespace) -> None:
    os.environ["LSGDM_HOST"] = args.host
    listener = _listen(args.host, args.port)

    import uvicorn
    from django.conf import settings

    from lsgdm_site import startup

    heap.share_one_heap()
    startup.open_database(new="make")
    startup.warn_of_mistakes()
    startup.load_the_method(computes=not settings.REDIS_URL)

    from lsgdm_site import celery
    from lsgdm_site.asgi import application
    from lsgdm_site.operations import housekeeping
    from lsgdm_site.serving import greeting
    from lsgdm_site.serving.connections import Connection

    config = uvicorn.Config(
        application,
        http=Connection,
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_max_size=settings.MESSAGE_BYTES,
        backlog=8192,
        # uvicorn would otherwise believe whatever runs on this machine.
        proxy_headers=bool(settings.PROXIES),
        forwarded_allow_ips=settings.PROXIES,
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        # Longer than the proxy's, so that the proxy never reuses a connection as it is closed.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    companion = greeting.greet(args.host, listener.getsockname()[1], demo=args.demo)
    housekeeping.start()
    startup.prepare_for_a_large_room()
    server = uvicorn.Server(config)
    if sys.platform != "win32":
        Connection.listener = listener

    async def serve() -> None:
        drill = asyncio.ensure_future(companion()) if companion else None
        await server.serve([listener])
        startup.leave_soon()
        if drill:
            drill.cancel()

    # Once uvicorn has shut down it raises the signal again, which must not cut the rest short.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: setattr(server, "should_exit", True))
    with (
        nullcontext() if settings.REDIS_URL else celery.embedded_worker(),
        asyncio.Runner(loop_factory=config.get_loop_factory()) as runner,
    ):
        runner.run(serve())
    _leave_one_file()


def _leave_one_file() -> None:
    """Empty SQLite's log into its main file, for whoever copies that once the server is stopped."""
    from django.db import Error, connection

    if connection.vendor == "sqlite":
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=8192)
    except (OSError, OverflowError) as error:
        # `create_server` appends the address to the system's own error, which it then hides.
        cause = getattr(error.__context__, "strerror", None) or error
        raise InputError(
            f"cannot listen on {host} port {port}: {cause}; choose another --host or --port"
        ) from error
    if sys.platform == "linux":
        # uvicorn closes a silent socket only after sending what it has buffered, which for a client
        # that has stopped reading is never. Accepted sockets inherit this limit, in milliseconds.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener
