"""How people get in. Moderators themselves are Django's users."""

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone


class ApiToken(models.Model):
    moderator = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)


class Link(models.Model):
    """A link that works once."""

    class Purpose(models.TextChoices):
        SET_UP = "set-up"  # Creates the first moderator, who administers the others.
        INVITATION = "invitation"
        PASSWORD = "password"
        SIGN_IN = "sign-in"

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=10, choices=Purpose)
    moderator = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    # Null where the server's own command line printed it.
    maker = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    next = models.TextField(default="/meetings")
    expires_at = models.DateTimeField()


class PickedAddress(models.Model):
    """Which of the server's addresses goes into links, if a moderator has said. At most one."""

    ip = models.CharField(max_length=15)
    adapter = models.TextField()


class Failure(models.Model):
    """A wrong code or password."""

    key = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
