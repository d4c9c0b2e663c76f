"""`lsgdm serve`: migrate, then serve pages, API and sockets."""

import argparse
import asyncio
import os
import socket

from decisions.method.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default=os.environ.get("LSGDM_HOST", "127.0.0.1"),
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

    startup.open_database()

    from lsgdm_site import celery, greeting
    from lsgdm_site.asgi import application

    if not settings.REDIS_URL:
        celery.start_worker_thread()
    config = uvicorn.Config(
        application,
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_max_size=settings.MESSAGE_BYTES,
        backlog=8192,
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    companion = greeting.greet(args.host, listener.getsockname()[1], demo=args.demo)
    startup.prepare_for_a_large_room()

    async def serve() -> None:
        drill = asyncio.ensure_future(companion()) if companion else None
        await uvicorn.Server(config).serve([listener])
        if drill:
            drill.cancel()

    with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
        runner.run(serve())


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=8192)
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise InputError(
            f"cannot listen on {host} port {port}: {cause}; choose another --host or --port"
        ) from error
