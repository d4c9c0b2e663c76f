"""Running an ordinary view on the event loop, so that a crowd's requests need no thread each.

The view runs in a greenlet, with all its middleware. Where it waits for a batch, the loop goes on.
It cannot query by mistake, since Django refuses any query on the loop.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import copy_context
from functools import partial
from typing import Any, TypeVar, cast

from greenlet import getcurrent, greenlet

from decisions.live.turns import Busy

Out = TypeVar("Out")


class NeedsThread(BaseException):
    """No `Exception`, so that it passes Django's handlers."""


class _Paused(greenlet):
    pass


def on_loop() -> bool:
    return isinstance(getcurrent(), _Paused)


def wait(awaitable: Awaitable[Out]) -> Out:
    """`await`, for a view that is on the loop. As a task, it has the view's own language."""
    loop = getcurrent().parent
    assert loop
    return cast(Out, loop.switch(asyncio.ensure_future(awaitable)))


def use_thread() -> None:
    """Before a query of a view's own. On the loop it starts the request again, so write after."""
    if on_loop():
        raise NeedsThread


async def run(work: Callable[[], Out], turn: Callable[[], Awaitable[None]]) -> Out:
    """`turn` is awaited each time that the work is ready to go on."""
    paused = _Paused(work)
    paused.gr_context = copy_context()
    go_on: Callable[[], Any] = paused.switch
    try:
        while True:
            out = go_on()
            if paused.dead:
                return cast(Out, out)
            try:
                go_on = partial(paused.switch, await out)
            except Busy:
                raise
            except Exception as error:
                go_on = partial(paused.throw, error)
            await turn()
    finally:
        if not paused.dead:
            paused.throw()
