"""Long work in a process of its own, which ends with it.

A thread would share the interpreter with every round that closes meanwhile, and would leave its
memory behind. The child starts afresh, as it must on Windows, which takes about a second.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import django

from decisions import kept
from decisions.errors import Interrupted, Throttled
from decisions.words import language, speaking

T = TypeVar("T")

# Whoever runs a child holds this, so that their memory never adds up.
turn = threading.Semaphore(1)
# Each takes one of the few threads that answer requests.
_requests = threading.Semaphore(2)


@contextmanager
def _requests_turn() -> Iterator[None]:
    if not _requests.acquire(blocking=False):
        raise Throttled("Several files are being made already. Wait for those first.")
    try:
        with turn:
            yield
    finally:
        _requests.release()


def run_in_turn(function: Callable[..., T], *arguments: Any) -> T:
    """For a request, which waits."""
    with _requests_turn():
        return run(function, *arguments)


def run(function: Callable[..., T], *arguments: Any) -> T:
    """It returns or raises as the function does, in the language now spoken."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=[theirs], name="lsgdm-child")
    with ours:
        with theirs:
            process.start()
        try:
            ours.send((language(), function, arguments))
            error, outcome = ours.recv()
        except (EOFError, OSError):
            raise Interrupted from None
        finally:
            process.kill()
            process.join()
    if error:
        raise error
    returned: T = outcome
    return returned


def _serve(parent: Any) -> None:
    # A signal to stop is for the parent, which leaves an unfinished job for the next start.
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _give_way()
    # A record is millions of lists, and looking through them for cycles finds none.
    gc.disable()
    # It reads each result once.
    kept.BYTES = 0
    django.setup()
    spoken, function, arguments = parent.recv()
    try:
        with speaking(spoken):
            outcome = function(*arguments)
    except Exception as error:
        error.add_note(traceback.format_exc())
        parent.send((error, None))
    else:
        parent.send((None, outcome))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _give_way() -> None:
    if sys.platform == "win32":
        import ctypes

        below_normal, this_process = 0x4000, ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(5)
