"""Random names and secrets. A secret is stored only as its digest."""

import hashlib
import secrets

from decisions.words import plain_digits

# No 0, 1, I, L, O, U or V: a code is read from the back of a hall, or over the radio.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTWXYZ"
CODE_LENGTH = 6


def id_from(secret: str) -> str:
    """An id that says nothing of the secret."""
    rest, letters = int(digest(f"id {secret}"), 16), ""
    # The first character is a letter, so that no spreadsheet takes an id for a number.
    for alphabet in (CODE_LETTERS[8:], *[CODE_LETTERS] * 11):
        rest, place = divmod(rest, len(alphabet))
        letters += alphabet[place]
    return letters.lower()


def new_id() -> str:
    return id_from(new_token())


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def typed_code(text: str) -> str:
    return "".join(c for c in plain_digits(text).upper() if c.isalnum())


def new_token() -> str:
    return secrets.token_hex(24)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
