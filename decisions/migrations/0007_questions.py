from typing import Any

import django.utils.timezone
from django.db import migrations, models


def _id() -> tuple[str, models.Field]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def _of(model: str, name: str, **more: Any) -> models.ForeignKey:
    return models.ForeignKey(f"decisions.{model}", models.CASCADE, related_name=name, **more)


def _latest(model: str) -> models.ForeignKey:
    return models.ForeignKey(f"decisions.{model}", models.SET_NULL, null=True, related_name="+")


class Migration(migrations.Migration):
    """The first of three, since PostgreSQL will not change rows and their table in one."""

    dependencies = [("decisions", "0006_namesakes")]

    operations = [
        migrations.CreateModel(
            "Question",
            [
                _id(),
                ("meeting", _of("meeting", "questions", db_index=False)),
                ("number", models.PositiveIntegerField()),
                ("kind_name", models.CharField(default="choose", max_length=20)),
                ("title", models.TextField()),
                ("stored_options", models.JSONField(default=list)),
                ("first_settings", models.JSONField(default=dict)),
                ("stored_settings", models.JSONField(default=dict)),
                ("round", _latest("round")),
                ("result", _latest("result")),
                ("decision", models.JSONField(null=True)),
                ("options_revision", models.BigIntegerField(default=0)),
                ("fresh_look_revision", models.BigIntegerField(default=0)),
                ("recluster_revision", models.BigIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("meeting", "number"), name="question_number")
                ]
            },
        ),
        migrations.CreateModel(
            "Dissent",
            [
                _id(),
                ("question", _of("question", "dissent", db_index=False)),
                ("seat", _of("seat", "dissents")),
                ("text", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("question", "seat"), name="dissent_seat")
                ]
            },
        ),
        migrations.CreateModel(
            "Waiver",
            [
                _id(),
                ("question", _of("question", "waivers")),
                ("seat", _of("seat", "+")),
                ("revision", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            "Update",
            [
                _id(),
                ("meeting", _of("meeting", "updates")),
                ("revision", models.BigIntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("text", models.TextField()),
            ],
            options={"ordering": ["id"]},
        ),
        migrations.AddField("meeting", "current_question", _latest("question")),
        migrations.AddField("meeting", "rounds_made", models.PositiveIntegerField(default=0)),
        migrations.AddField("meeting", "hidden_words", models.JSONField(default=list)),
        migrations.AddField("round", "question", _of("question", "rounds", null=True)),
        migrations.AddField("result", "question", _of("question", "results", null=True)),
        migrations.AddField("result", "format", models.PositiveIntegerField(default=1)),
        migrations.AddField("objection", "question", _of("question", "+", null=True)),
        migrations.AddField("answer", "abstains", models.BooleanField(default=False)),
        migrations.AddField("job", "problem", models.JSONField(null=True)),
    ]
