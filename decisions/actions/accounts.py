"""Moderators' accounts: links that work once, passwords and API tokens."""

import logging
from datetime import timedelta

from django.contrib.auth import authenticate
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils import timezone

from decisions import texts, tokens
from decisions.actions import throttle
from decisions.actions.change import writing
from decisions.errors import Forbidden, NotFound, Throttled
from decisions.method.errors import InputError
from decisions.models import ApiToken, Link

LINK_LIFE = timedelta(days=2)
# Wrong passwords within the throttle's window: for one name from one address, and in all.
GUESSES_FOR_NAME_HERE, GUESSES_HERE, GUESSES_FOR_NAME = 8, 50, 100
_SPENT = "This link has been used or has expired. Ask for a new one."

logger = logging.getLogger(__name__)


def _name(name: str) -> str:
    return User.normalize_username(texts.line(name, "The moderator's name", limit=100))


def find_moderator(name: str) -> User | None:
    return User.objects.filter(username__iexact=_name(name)).first()


def moderator_named(name: str) -> User:
    """That moderator; a missing one is created with no password."""
    with writing():
        return find_moderator(name) or User.objects.create_user(_name(name))


def anyone_can_sign_in() -> bool:
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def create_api_token(moderator: User) -> str:
    token = tokens.new_token()
    with writing():
        ApiToken.objects.create(moderator=moderator, digest=tokens.digest(token))
    return token


def revoke_api_token(moderator: User, token_id: int) -> None:
    with writing():
        moderator.api_tokens.filter(pk=token_id).delete()


def _link(purpose: str, moderator: User | None = None, then: str = "/meetings") -> str:
    """The token goes in the fragment, which reaches no log and no referrer."""
    token = tokens.new_token()
    with writing():
        Link.objects.create(
            digest=tokens.digest(token),
            purpose=purpose,
            moderator=moderator,
            next=then,
            expires_at=timezone.now() + LINK_LIFE,
        )
    return f"/welcome/{purpose}#{token}"


def set_up_link() -> str:
    return _link(Link.Purpose.SET_UP)


def invitation_link() -> str:
    return _link(Link.Purpose.INVITATION)


def password_link(moderator: User) -> str:
    return _link(Link.Purpose.PASSWORD, moderator)


def sign_in_link(moderator: User, then: str) -> str:
    return _link(Link.Purpose.SIGN_IN, moderator, then)


def password_link_for(administrator: User, name: str) -> str:
    """Whoever can reset a password can read that person's meetings, so not everyone may."""
    if not administrator.is_superuser:
        raise Forbidden("Only the moderator who set this server up can reset a password.")
    moderator = find_moderator(name)
    if moderator is None:
        raise NotFound(f"There is no moderator called {name!r}.")
    logger.warning("Moderator %d made a password link for %d", administrator.pk, moderator.pk)
    return password_link(moderator)


def unspent_link(token: str) -> Link:
    link = Link.objects.filter(digest=tokens.digest(token), expires_at__gt=timezone.now()).first()
    if link is None or (link.purpose == Link.Purpose.SET_UP and anyone_can_sign_in()):
        raise NotFound(_SPENT)
    return link


def use_link(token: str, name: str = "", password: str = "") -> tuple[User, str]:
    """Spend a link. Gives the moderator to sign in, and the page to go to."""
    link = unspent_link(token)
    moderator = link.moderator or _newcomer(link, name)
    if link.purpose != Link.Purpose.SIGN_IN:
        _set_password(moderator, password)
    with writing():
        if not Link.objects.filter(pk=link.pk).delete()[0]:
            raise NotFound(_SPENT)
        moderator.save()
        if link.purpose in (Link.Purpose.PASSWORD, Link.Purpose.SET_UP):
            Link.objects.filter(purpose=link.purpose, moderator=link.moderator).delete()
    return moderator, link.next


def _newcomer(link: Link, name: str) -> User:
    existing = find_moderator(name)
    if link.purpose == Link.Purpose.SET_UP:
        # The operator, who holds this link, may have made the name with `lsgdm token` already.
        return existing or User(username=_name(name))
    if existing:
        raise InputError(f"There is already a moderator called {existing.username}.")
    return User(username=_name(name))


def _set_password(moderator: User, password: str) -> None:
    try:
        validate_password(password, moderator)
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from None
    moderator.password = make_password(password)
    # The first password ends the set-up link, so its owner takes the place of that link's holder.
    if not anyone_can_sign_in():
        moderator.is_superuser = True


def check_password(name: str, password: str, address: str) -> User:
    name = _name(name)
    limits = {
        throttle.key("password", name.casefold(), address): GUESSES_FOR_NAME_HERE,
        throttle.key("password", address): GUESSES_HERE,
        throttle.key("password for", name.casefold()): GUESSES_FOR_NAME,
    }
    if any(throttle.failures(key) >= limit for key, limit in limits.items()):
        raise Throttled("There have been too many wrong passwords. Try again in five minutes.")
    known = find_moderator(name)
    moderator = authenticate(username=known.username if known else name, password=password)
    if not isinstance(moderator, User):
        throttle.count_failure(*limits)
        raise InputError("That name and password do not match.")
    return moderator


def change_password(moderator: User, old: str, new: str, address: str) -> None:
    """A drill's moderator came by a link, and has no old password to give."""
    if moderator.has_usable_password():
        try:
            check_password(moderator.username, old, address)
        except InputError:
            raise InputError("That is not your current password.") from None
    _set_password(moderator, new)
    with writing():
        moderator.save(update_fields=["password", "is_superuser"])
