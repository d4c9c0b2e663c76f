"""Random names and secrets. A secret is stored only as its digest."""

import hashlib
import secrets

# No 0, 1, I, L, O, U or V: a code is read from the back of a hall, or over the radio.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTWXYZ"
CODE_LENGTH = 6


def _letters(count: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(count))


def new_id() -> str:
    # The first character is a letter, so that no spreadsheet takes an id for a number.
    return (secrets.choice(CODE_LETTERS[8:]) + _letters(11)).lower()


def new_code() -> str:
    return _letters(CODE_LENGTH)


def typed_code(text: str) -> str:
    return "".join(c for c in text.upper() if c.isalnum())


def new_token() -> str:
    return secrets.token_hex(24)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
