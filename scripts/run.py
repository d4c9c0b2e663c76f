"""Serve Consensus Room from this checkout, with no shell. Takes the options of `lsgdm serve`."""

import os
import signal
import subprocess
import sys

from environment import PYTHON, ROOT, prepare

prepare("requirements.txt")
serve = [str(PYTHON), str(ROOT / "manage.py"), "serve", *sys.argv[1:]]
if sys.platform != "win32":
    os.execv(PYTHON, serve)
# Windows cannot replace a process. Ctrl+C reaches the server too, which needs a moment to stop.
signal.signal(signal.SIGINT, lambda *_: None)
sys.exit(subprocess.call(serve))
