"""Takes away, in each process that has this folder on its path, what Windows lacks or forbids.

The project's code is told that it is on Windows. Libraries are not, since they would reach for
Windows' own calls; so the few that choose their POSIX side on Linux are loaded first.
"""

import asyncio  # noqa: F401
import os
import signal
import socket
import subprocess  # noqa: F401
import sys
import time
import warnings
from contextlib import suppress
from pathlib import Path

import billiard.compat  # noqa: F401
import platformdirs  # noqa: F401

_ROOT = Path(__file__).resolve().parents[3]
_OURS = tuple(str(_ROOT / package) for package in ("lsgdm_site", "decisions", "experts"))
_MODULES = "fcntl resource pwd grp termios tty pty syslog uvloop"
_NAMES = {
    os: "fork forkpty register_at_fork getuid geteuid getgid getegid setuid chown fchown fchmod "
    "killpg setsid nice mkfifo statvfs getloadavg sched_getaffinity pread pwrite fdatasync link "
    "O_NOFOLLOW O_DIRECTORY",
    signal: "SIGHUP SIGQUIT SIGKILL SIGUSR1 SIGUSR2 SIGALRM SIGPIPE alarm setitimer",
    socket: "SO_REUSEPORT TCP_USER_TIMEOUT",
    time: "tzset",
}


class _Platform(str):
    __hash__ = str.__hash__

    def __eq__(self, other):
        ours = sys._getframe(1).f_code.co_filename.startswith(_OURS)
        return other == ("win32" if ours else str(self))

    def __ne__(self, other):
        ours = sys._getframe(1).f_code.co_filename.startswith(_OURS)
        return other != ("win32" if ours else str(self))


def _held():
    for descriptor in os.listdir("/proc/self/fd"):
        with suppress(OSError):
            yield os.readlink(f"/proc/self/fd/{descriptor}")


def _forbid_moving_open_files(event, arguments):
    # A temporary file is unlinked while open here, where Windows has a flag for it.
    if event not in ("os.rename", "os.remove", "shutil.rmtree"):
        return
    if sys._getframe(1).f_globals["__name__"] == "tempfile":
        return
    for path in map(os.path.abspath, arguments[: 1 + (event == "os.rename")]):
        if any(held == path or held.startswith(f"{path}/") for held in _held()):
            raise PermissionError(13, "The file is being used by a process", path)


sys.modules.update(dict.fromkeys(_MODULES.split()))
for module, names in _NAMES.items():
    for name in names.split():
        vars(module).pop(name, None)
sys.platform = _Platform(sys.platform)
sys.addaudithook(_forbid_moving_open_files)
warnings.filterwarnings("error", category=EncodingWarning, module="lsgdm_site|decisions|experts")
