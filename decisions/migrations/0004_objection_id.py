from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("decisions", "0003_fair_rounds"),
    ]

    operations = [
        migrations.AddField(
            model_name="objection",
            name="message",
            field=models.TextField(null=True),
        ),
    ]
