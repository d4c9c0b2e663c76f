"""Clearing away what has expired, at the start and then every hour."""

import logging
import shutil
import threading
import time
from pathlib import Path

from django.db import Error as DatabaseError
from django.db import connection

from decisions.actions import upkeep
from lsgdm_site.serving.static_files import is_collected

HOUR = 3600
# Another version may be serving from the same data folder, and marks its own folder every hour.
UNUSED_AFTER = 24 * HOUR

logger = logging.getLogger(__name__)


def _remove_other_versions(static: Path) -> None:
    static.touch()
    for folder in static.parent.iterdir():
        if is_collected(folder) and time.time() - folder.stat().st_mtime > UNUSED_AFTER:
            shutil.rmtree(folder, ignore_errors=True)


def start(static: Path) -> None:
    """`static` is the folder of static files that this process serves."""

    def keep_house() -> None:
        while True:
            try:
                _remove_other_versions(static)
                upkeep.forget_expired()
            except (OSError, DatabaseError) as error:
                logger.warning("Housekeeping failed, and will be tried in an hour: %s", error)
            connection.close()
            time.sleep(HOUR)

    threading.Thread(target=keep_house, name="housekeeping", daemon=True).start()
