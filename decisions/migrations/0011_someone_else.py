from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("decisions", "0010_imported_format"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="someone_else",
            field=models.BooleanField(default=False),
        ),
    ]
