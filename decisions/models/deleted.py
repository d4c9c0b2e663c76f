from django.db import models


class DeletedMeeting(models.Model):
    """Only the id of a meeting that its owner deleted, so that no restore brings it back."""

    id = models.CharField(primary_key=True, max_length=12)
