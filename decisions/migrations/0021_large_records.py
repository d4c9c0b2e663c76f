from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import Sum
from django.db.models.functions import Length


def estimate(apps: Any, schema_editor: Any) -> None:
    """Roughly, from what is stored: it only says whose exports are worth a process of their own."""
    meetings = apps.get_model("decisions", "Meeting").objects
    stored = Sum(Length("inputs") + Length("frozen") / 16)
    results = apps.get_model("decisions", "Result").objects.values_list("question__meeting")
    files = apps.get_model("decisions", "ImportedRecord").objects
    sizes = dict([*results.annotate(size=stored), *files.values_list("meeting", Length("data"))])
    for meeting, size in sizes.items():
        meetings.filter(pk=meeting).update(record_bytes=size)


class Migration(migrations.Migration):
    dependencies = [
        ("decisions", "0020_translations"),
    ]

    operations = [
        migrations.AddField(
            model_name="meeting",
            name="record_bytes",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("round", "Round"),
                    ("insight", "Insight"),
                    ("diagnostics", "Diagnostics"),
                    ("export", "Export"),
                    ("record", "Record"),
                ],
                max_length=12,
            ),
        ),
        migrations.CreateModel(
            name="Chunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(db_index=True, max_length=64)),
                ("until", models.DateTimeField(db_index=True, null=True)),
                ("compressed", models.BinaryField()),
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
        migrations.RunPython(estimate, migrations.RunPython.noop),
    ]
