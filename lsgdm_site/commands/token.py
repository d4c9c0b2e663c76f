"""`lsgdm token NAME`: a new API token, for a moderator who is created if missing."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the moderator's name")


def run(args: argparse.Namespace) -> None:
    from lsgdm_site.startup import open_database

    open_database()

    from decisions.actions import accounts

    print(accounts.create_api_token(accounts.moderator_named(args.name)))
