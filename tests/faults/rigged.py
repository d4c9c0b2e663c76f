"""The `lsgdm` command, made to misbehave for as long as a file of that name is in FAULT_CUES."""

import asyncio
import os
import sys
import time
from pathlib import Path

CUES = Path(os.environ["FAULT_CUES"])


def cued(name):
    return (CUES / name).exists()


def rig():
    from celery import Celery
    from django.db import OperationalError

    from decisions.actions import results
    from decisions.kinds import choose
    from decisions.live.hub import Hub

    play_round, send_task, save = choose.play_round, Celery.send_task, Hub.save
    export = results.WORK["export"]

    def play_when_let(*arguments):
        if cued("fail"):
            raise ZeroDivisionError
        if cued("no-room"):
            raise OperationalError("database or disk is full")
        if cued("hold") and not cued("holder"):
            (CUES / f"{os.getpid()}").write_text(str(os.getpid()))
            (CUES / f"{os.getpid()}").rename(CUES / "holder")
            while cued("hold"):
                time.sleep(0.02)
        return play_round(*arguments)

    def export_when_let(*arguments):
        while cued("slow-files"):
            time.sleep(0.02)
        return export(*arguments)

    def send_as_cued(*arguments, **options):
        while cued("endless-send"):
            time.sleep(0.02)
        if cued("twice"):
            send_task(*arguments, **options)
            (CUES / "repeated").touch()
        return send_task(*arguments, **options)

    async def acknowledge_at_once(*arguments):
        asyncio.ensure_future(save(*arguments)).add_done_callback(asyncio.Future.exception)

    choose.play_round, Celery.send_task = play_when_let, send_as_cued
    results.WORK["export"] = export_when_let
    if cued("acknowledge-early"):
        Hub.save = acknowledge_at_once


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    from lsgdm_site import cli, startup

    load = startup.load_the_method
    startup.load_the_method = lambda **options: (load(**options), rig())
    sys.exit(cli.main())
