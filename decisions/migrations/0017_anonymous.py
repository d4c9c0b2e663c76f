from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("decisions", "0016_rating"),
    ]

    operations = [
        migrations.AddField(
            model_name="question",
            name="lot",
            field=models.TextField(default=""),
        ),
    ]
