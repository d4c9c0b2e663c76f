"""Moderators' accounts: links that work once, passwords and API tokens."""

import logging
from datetime import timedelta

from django.contrib.auth import authenticate
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone

from decisions import tokens
from decisions.actions import throttle, typed
from decisions.actions.change import writing
from decisions.errors import Forbidden, NotFound
from decisions.method.errors import InputError
from decisions.models import ApiToken, Link
from decisions.words import Message, later, shown

LINK_LIFE = timedelta(days=2)
# Wrong passwords within the throttle's window: for one name from one address, and in all.
GUESSES_FOR_NAME_HERE, GUESSES_HERE, GUESSES_FOR_NAME = 8, 50, 100
_SPENT = later("This link has been used or has expired. Ask for a new one.")
_TOO_MANY = later("There have been too many wrong passwords. Try again in five minutes.")

logger = logging.getLogger(__name__)


def _name(name: str) -> str:
    return typed.MODERATOR(User.normalize_username(name))


def _folded(name: str) -> str:
    """Without case, in any script. The detour is for the dotted and dotless i of Turkish."""
    return User.normalize_username(name.upper().casefold().replace("i\u0307", "i"))


def find_moderator(name: str) -> User | None:
    """In any letter case, which SQLite knows only for ASCII.

    So a database may hold both "Équipe" and "équipe". Then the nearer spelling is meant.
    """
    name = _name(name)
    alike = [
        user for user in User.objects.order_by("pk") if _folded(user.username) == _folded(name)
    ]
    return min(
        alike,
        key=lambda user: (
            user.username != name,
            user.username.encode().lower() != name.encode().lower(),
        ),
        default=None,
    )


def moderator_named(name: str) -> User:
    """That moderator; a missing one is created with no password."""
    with writing():
        return find_moderator(name) or User.objects.create_user(_name(name))


def anyone_can_sign_in() -> bool:
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def has_administrator() -> bool:
    """The one moderator who may reset passwords. Only the operator's own links make one."""
    return User.objects.filter(is_superuser=True).exists()


def _require_same_password(moderator: User) -> None:
    """Inside a write, so that a request which was let in before a reset gains nothing after it."""
    if User.objects.select_for_update().get(pk=moderator.pk).password != moderator.password:
        raise Forbidden("The password has just been changed. Sign in again.")


def create_api_token(moderator: User) -> str:
    token = tokens.new_token()
    with writing():
        _require_same_password(moderator)
        ApiToken.objects.create(moderator=moderator, digest=tokens.digest(token))
    return token


def revoke_api_token(moderator: User, token_id: int) -> None:
    with writing():
        moderator.api_tokens.filter(pk=token_id).delete()


def _link(
    purpose: str, moderator: User | None = None, then: str = "/meetings", maker: User | None = None
) -> str:
    """The token goes in the fragment, which reaches no log and no referrer."""
    token = tokens.new_token()
    with writing():
        if maker:
            _require_same_password(maker)
        Link.objects.create(
            digest=tokens.digest(token),
            purpose=purpose,
            moderator=moderator,
            maker=maker,
            next=then,
            expires_at=timezone.now() + LINK_LIFE,
        )
    return f"/welcome/{purpose}#{token}"


def set_up_link() -> str:
    return _link(Link.Purpose.SET_UP)


def invitation_link(maker: User) -> str:
    return _link(Link.Purpose.INVITATION, maker=maker)


def password_link(moderator: User, maker: User | None = None) -> str:
    """It replaces any earlier one, which may have gone astray."""
    with writing():
        Link.objects.filter(purpose=Link.Purpose.PASSWORD, moderator=moderator).delete()
        return _link(Link.Purpose.PASSWORD, moderator, maker=maker)


def sign_in_link(moderator: User, then: str) -> str:
    return _link(Link.Purpose.SIGN_IN, moderator, then)


def password_link_for(administrator: User, name: str) -> str:
    """Whoever can reset a password can read that person's meetings, so not everyone may."""
    if not administrator.is_superuser:
        raise Forbidden("Only the moderator who set this server up can reset a password.")
    moderator = find_moderator(name)
    if moderator is None:
        raise NotFound("There is no moderator called %(name)s.", name=shown(name))
    logger.warning("Moderator %d made a password link for %d", administrator.pk, moderator.pk)
    return password_link(moderator, administrator)


def unspent_link(token: str) -> Link:
    link = Link.objects.filter(digest=tokens.digest(token), expires_at__gt=timezone.now()).first()
    if link is None or (link.purpose == Link.Purpose.SET_UP and has_administrator()):
        raise NotFound(_SPENT)
    return link


def use_link(token: str, name: str = "", password: str = "") -> tuple[User, str]:
    """Spend a link. Gives the moderator to sign in, and the page to go to."""
    link = unspent_link(token)
    moderator = link.moderator or _newcomer(link, name)
    hashed = None if link.purpose == Link.Purpose.SIGN_IN else _hashed(password, moderator)
    with writing():
        if not Link.objects.filter(pk=link.pk).delete()[0]:
            raise NotFound(_SPENT)
        if moderator.pk is None:
            _enrol(moderator)
        if hashed:
            _set_password(moderator, hashed, operator=link.purpose != Link.Purpose.INVITATION)
        if link.purpose == Link.Purpose.SET_UP:
            Link.objects.filter(purpose=link.purpose).delete()
    logger.info("Moderator %d came in by a %s link", moderator.pk, link.purpose)
    return moderator, link.next


def _taken(moderator: User) -> InputError:
    return InputError("There is already a moderator called %(name)s.", name=moderator.username)


def _newcomer(link: Link, name: str) -> User:
    existing = find_moderator(name)
    if link.purpose == Link.Purpose.SET_UP:
        # The operator, who holds this link, may have made the name with `lsgdm token` already.
        return existing or User(username=_name(name))
    if existing:
        raise _taken(existing)
    return User(username=_name(name))


def _enrol(newcomer: User) -> None:
    """Someone may have taken the name while the password was being hashed."""
    if existing := find_moderator(newcomer.username):
        raise _taken(existing)
    try:
        newcomer.save()
    except IntegrityError:
        raise _taken(newcomer) from None


def _hashed(password: str, moderator: User) -> str:
    try:
        validate_password(password, moderator)
    except ValidationError as error:
        raise InputError("Choose another password. %(why)s", why=" ".join(error.messages)) from None
    return make_password(password)


def _set_password(moderator: User, hashed: str, *, operator: bool) -> None:
    """Store it, and end every way in that whoever knew the last one could have kept.

    Sessions end by themselves, since each holds a digest of the password. `operator` says that
    they came by a link which the server's own command line printed.
    """
    had_one = moderator.has_usable_password()
    moderator.password = hashed
    if operator and not has_administrator():
        moderator.is_superuser = True
    moderator.save(update_fields=["password", "is_superuser"])
    Link.objects.filter(Q(moderator=moderator) | Q(maker=moderator)).delete()
    if had_one:
        moderator.api_tokens.all().delete()


def _authenticated(name: str, password: str, allowances: dict[str, int], wrong: Message) -> User:
    with throttle.guess("password", allowances, _TOO_MANY):
        moderator = authenticate(username=name, password=password)
        if not isinstance(moderator, User):
            logger.info("A wrong password was given")
            raise InputError(wrong)
    return moderator


def check_password(name: str, password: str, address: str, browser: str) -> User:
    """A browser in which this moderator has signed in before has an allowance of its own.

    So nobody in the hall, where all share an address, can keep the moderator out by guessing.
    """
    name, known = _name(name), find_moderator(name)
    allowances = {
        throttle.key("password", _folded(name), address): GUESSES_FOR_NAME_HERE,
        throttle.key("password", address): GUESSES_HERE,
        throttle.key("password for", _folded(name)): GUESSES_FOR_NAME,
    }
    if known and browser.startswith(f"{known.pk} "):
        allowances = {throttle.key("password in", browser): GUESSES_FOR_NAME_HERE}
    wrong = later("That name and password do not match.")
    moderator = _authenticated(known.username if known else name, password, allowances, wrong)
    logger.info("Moderator %d signed in", moderator.pk)
    return moderator


def change_password(moderator: User, old: str, new: str) -> None:
    """A drill's moderator came by a link, and has no old password to give."""
    if had_one := moderator.has_usable_password():
        allowances = {throttle.key("password of", str(moderator.pk)): GUESSES_FOR_NAME_HERE}
        wrong = later("That is not your current password.")
        # Checking it may store it again, under a stronger hash.
        moderator.password = _authenticated(moderator.username, old, allowances, wrong).password
    hashed = _hashed(new, moderator)
    with writing():
        _require_same_password(moderator)
        _set_password(moderator, hashed, operator=not had_one)
    logger.info("Moderator %d changed their password", moderator.pk)
