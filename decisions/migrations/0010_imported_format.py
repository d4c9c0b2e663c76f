from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("decisions", "0009_drop_what_moved")]

    operations = [
        migrations.AddField("importedrecord", "record", models.BinaryField(default=b"")),
        migrations.AddField("importedrecord", "format", models.PositiveIntegerField(default=0)),
    ]
