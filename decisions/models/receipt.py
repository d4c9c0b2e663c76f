from django.db import models


class Receipt(models.Model):
    """A write that has been done, by the digest of its sender's key. A repeat is known by it."""

    digest = models.CharField(primary_key=True, max_length=64)
    meeting = models.ForeignKey("Meeting", models.CASCADE, related_name="+")
