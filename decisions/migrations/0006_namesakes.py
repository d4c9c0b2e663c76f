from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import decisions.tokens
from decisions.names import likeness


def compare_names(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("decisions", "Seat").objects
    for meeting in set(seats.values_list("meeting", flat=True)):
        by_words: dict[str, str] = {}
        keys: set[str] = set()
        for pk, name in seats.filter(meeting=meeting).order_by("number").values_list("pk", "name"):
            letters, words = likeness(name)
            key = by_words.setdefault(words, letters)
            seats.filter(pk=pk).update(name_key=key, name_words=words, doubted=key in keys)
            keys.add(key)


class Migration(migrations.Migration):
    dependencies = [
        ("decisions", "0005_deleted_meetings"),
    ]

    operations = [
        migrations.CreateModel(
            name="SeatClaim",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=decisions.tokens.new_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("token_digest", models.CharField(max_length=64, unique=True)),
                ("refused", models.BooleanField(default=False)),
                ("name", models.TextField()),
                ("name_key", models.TextField()),
                ("code", models.CharField(default="", max_length=12)),
                ("address", models.CharField(default="", max_length=64)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="seat",
            name="doubted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="left",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="link_unused",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="merged_into",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="doubles",
                to="decisions.seat",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="name_key",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="seat",
            name="name_words",
            field=models.TextField(default=""),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["meeting", "name_key"], name="seat_name_key"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["meeting", "name_words"], name="seat_name_words"),
        ),
        migrations.AddField(
            model_name="seatclaim",
            name="meeting",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="claims",
                to="decisions.meeting",
            ),
        ),
        migrations.AddField(
            model_name="seatclaim",
            name="seat",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="claims",
                to="decisions.seat",
            ),
        ),
        migrations.RunPython(compare_names, migrations.RunPython.noop),
    ]
