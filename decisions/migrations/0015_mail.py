import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import decisions.models.mail


class Migration(migrations.Migration):
    dependencies = [
        ("decisions", "0014_agenda"),
    ]

    operations = [
        migrations.CreateModel(
            name="Mailing",
            fields=[
                (
                    "meeting",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="decisions.meeting",
                    ),
                ),
                ("site_url", models.TextField(default="")),
                ("language", models.TextField(default="en")),
                ("on_opening", models.BooleanField(default=True)),
                ("hours_before", models.JSONField(default=decisions.models.mail.usual_reminders)),
                ("long_round", models.PositiveIntegerField(default=0)),
                ("quiet_until", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Outbox",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("holder", models.CharField(default="", max_length=12)),
                ("held_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("ask_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("send_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="seatclaim",
            name="mailed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seatclaim",
            name="unopened",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Mail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("invitation", "Invitation"),
                            ("link", "Link"),
                            ("opening", "Opening"),
                            ("reminder", "Reminder"),
                        ],
                        max_length=10,
                    ),
                ),
                ("round", models.PositiveIntegerField(default=0)),
                ("place", models.PositiveIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[("queued", "Queued"), ("sent", "Sent"), ("failed", "Failed")],
                        default="queued",
                        max_length=6,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("problem", models.JSONField(null=True)),
                (
                    "meeting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mail",
                        to="decisions.meeting",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mail",
                        to="decisions.seat",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["status", "place", "id"], name="mail_turn")],
            },
        ),
    ]
