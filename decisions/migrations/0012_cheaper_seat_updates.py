from typing import Any

from django.db import migrations, models


def leave_room(apps: Any, schema_editor: Any) -> None:
    """Each answer updates its seat. With room in the page, PostgreSQL then writes no index."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("ALTER TABLE decisions_seat SET (fillfactor = 45)")


class Migration(migrations.Migration):
    dependencies = [("decisions", "0011_someone_else")]

    operations = [
        migrations.AlterField(
            "seat",
            "merged_into",
            models.ForeignKey(
                "decisions.seat", models.CASCADE, null=True, related_name="doubles", db_index=False
            ),
        ),
        migrations.AddIndex(
            "seat",
            models.Index(
                fields=["merged_into"],
                condition=models.Q(merged_into__isnull=False),
                name="seat_merged",
            ),
        ),
        migrations.RunPython(leave_room),
    ]
