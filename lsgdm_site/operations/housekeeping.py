"""Clearing away what has expired, at the start and then every hour."""

import logging
import threading
import time

from django.db import Error as DatabaseError
from django.db import connection

from decisions.actions import upkeep

HOUR = 3600

logger = logging.getLogger(__name__)


def start() -> None:
    def keep_house() -> None:
        while True:
            try:
                upkeep.forget_expired()
            except DatabaseError as error:
                logger.warning("Housekeeping failed, and will be tried in an hour: %s", error)
            connection.close()
            time.sleep(HOUR)

    threading.Thread(target=keep_house, name="housekeeping", daemon=True).start()
