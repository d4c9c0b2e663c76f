from django.db import migrations, models

_MOVED = {
    "meeting": ("title", "stored_options", "stored_settings", "round", "result", "decision"),
    "seat": ("dissent", "dissented_at"),
    "result": ("meeting", "method_version"),
    "job": ("error",),
}


class Migration(migrations.Migration):
    dependencies = [("decisions", "0008_fill_questions")]

    operations = [
        *(migrations.RemoveField(model, name) for model, names in _MOVED.items() for name in names),
        *(
            migrations.AlterField(
                model,
                "question",
                models.ForeignKey("decisions.question", models.CASCADE, related_name=name),
            )
            for model, name in {"round": "rounds", "result": "results", "objection": "+"}.items()
        ),
    ]
