from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def watch_from_last_sign_of_life(apps: Any, schema_editor: Any) -> None:
    """So that a running timer gets back the time that the upgrade took."""
    for running in apps.get_model("decisions", "Round").objects.filter(status="open"):
        signs = (running.answers, running.meeting.log)
        moments = [rows.aggregate(last=models.Max("at"))["last"] for rows in signs]
        running.watched_at = max(filter(None, [running.opened_at, *moments]))
        running.save(update_fields=["watched_at"])


class Migration(migrations.Migration):
    dependencies = [
        ("decisions", "0002_ways_in"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="lapsed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="watched_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "meeting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="decisions.meeting",
                    ),
                ),
            ],
        ),
        migrations.RunPython(watch_from_last_sign_of_life),
    ]
