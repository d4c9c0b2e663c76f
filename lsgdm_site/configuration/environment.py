"""Reading the environment. A value that cannot work is refused in one line, with what to do.

A refusal never repeats a URL, since it may hold a password.
"""

import os
import re
import tempfile
import warnings
from collections.abc import Collection
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from platformdirs import user_data_path

from decisions.method.errors import InputError

SECRET_LENGTH = 32
NEW_SECRET = "python3 -c 'import secrets; print(secrets.token_urlsafe(48))'"
_HOST = re.compile(r"\*|[a-z0-9.-]+|\[[0-9a-f:.]+\]")


def text(name: str, default: str = "") -> str:
    """An empty value counts as none, as compose files and unit files give those."""
    return os.environ.get(name, "").strip() or default


def _items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def choice(name: str, default: str, choices: Collection[str]) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise InputError(f"{name} is {value!r}; choose one of {', '.join(choices)}")
    return value


def count(name: str, default: int, most: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and 1 <= int(value) <= most):
        raise InputError(f"{name} is {value!r}; give a whole number from 1 to {most}")
    return int(value)


def secret(name: str) -> str:
    if 0 < len(text(name)) < SECRET_LENGTH:
        raise InputError(
            f"{name} has under {SECRET_LENGTH} characters; make one with: {NEW_SECRET}"
        )
    return text(name)


def data_folder() -> Path:
    folder = Path(text("LSGDM_DATA_DIR") or user_data_path("lsgdm")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(
            f"cannot write to the data folder {folder}: {error.strerror}; "
            "set LSGDM_DATA_DIR to a folder that this user owns"
        ) from None
    return folder


def _malformed(name: str, example: str) -> InputError:
    return InputError(f"{name} is not a usable address; write it like {example}")


def _url(name: str, example: str, schemes: Collection[str]) -> SplitResult:
    try:
        parts = urlsplit(text(name))
        # A "#" or "/" in a password ends the address early, unless it is percent-encoded.
        if parts.scheme in schemes and parts.port != 0 and not parts.fragment:
            return parts
    except ValueError:
        pass
    raise _malformed(name, example)


def public_url() -> str:
    """As a browser would give it in `Origin`."""
    name, example = "LSGDM_URL", "https://meetings.example.org, with no path"
    if not text(name):
        return ""
    parts = _url(name, example, ("http", "https"))
    usual_port = ":443" if parts.scheme == "https" else ":80"
    host = parts.netloc.lower().removesuffix(usual_port)
    if not _HOST.fullmatch(re.sub(r":\d+$", "", host)) or parts.path.strip("/") or parts.query:
        raise _malformed(name, example)
    return f"{parts.scheme}://{host}"


def allowed_hosts() -> list[str]:
    hosts = [host.lower() for host in _items("LSGDM_ALLOWED_HOSTS")]
    for host in hosts:
        if not _HOST.fullmatch(host):
            raise InputError(
                f"LSGDM_ALLOWED_HOSTS has {host!r}; list names such as meetings.example.org, "
                "with no scheme, port or path"
            )
    return hosts


def proxies() -> list[str]:
    try:
        return [str(ip_network(item)) for item in _items("LSGDM_PROXIES")]
    except ValueError as error:
        raise InputError(
            f"LSGDM_PROXIES: {error}; list addresses or networks, such as 10.0.0.5,10.1.0.0/24"
        ) from None


def database() -> dict[str, Any] | None:
    name, example = "DATABASE_URL", "postgres://USER:PASSWORD@HOST:5432/NAME"
    if not text(name):
        return None
    parts = _url(name, example, ("postgres", "postgresql", "sqlite"))
    if not parts.path.strip("/"):
        raise _malformed(name, example)
    with warnings.catch_warnings(action="ignore"):
        config = dict(environ.Env.db_url_config(text(name)))
    # On its own, under the name that PostgreSQL's image reads, a password needs no encoding.
    return config | {"PASSWORD": config.get("PASSWORD") or os.environ.get("POSTGRES_PASSWORD", "")}


def redis_url() -> str:
    name, example = "REDIS_URL", "redis://:PASSWORD@HOST:6379/0, or rediss://… for TLS"
    if text(name):
        parts = _url(name, example, ("redis", "rediss"))
        if not parts.hostname or not re.fullmatch(r"/?\d*", parts.path):
            raise _malformed(name, example)
    return text(name)


def mail() -> dict[str, Any]:
    name, example = "EMAIL_URL", "smtp+tls://USER:PASSWORD@HOST:587"
    if not text(name):
        return {}
    parts = _url(name, example, environ.Env.EMAIL_SCHEMES)
    config = dict(environ.Env.email_url_config(text(name)))
    if not parts.scheme.startswith("smtp"):
        return config
    if not parts.hostname or parts.path.strip("/") or parts.query:
        raise _malformed(name, example)
    # A password is never sent in clear.
    encrypted = parts.scheme != "smtp" or bool(parts.password)
    # Port 465 speaks TLS from the first byte and 587 after STARTTLS, whatever the scheme says.
    at_once = parts.port == 465 or (parts.scheme in ("smtps", "smtp+ssl") and parts.port != 587)
    return config | {
        "EMAIL_PORT": parts.port or (465 if at_once else 587 if encrypted else 25),
        "EMAIL_USE_SSL": at_once,
        "EMAIL_USE_TLS": encrypted and not at_once,
    }
