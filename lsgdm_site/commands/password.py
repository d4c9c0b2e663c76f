"""`lsgdm password NAME`: the way back in for a moderator whom nobody else can help."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the moderator, who is created if missing")


def run(args: argparse.Namespace) -> None:
    from django.conf import settings

    from lsgdm_site.startup import open_database

    open_database()

    from decisions.actions import accounts

    path = accounts.password_link(accounts.moderator_named(args.name))
    print((settings.PUBLIC_URL or "http://127.0.0.1:8000") + path)
