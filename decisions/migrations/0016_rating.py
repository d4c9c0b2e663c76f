from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("decisions", "0015_mail"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="asks",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="dated",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="answer",
            name="body",
            field=models.TextField(null=True),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(
                condition=models.Q(("body__isnull", False)),
                fields=["round", "seat"],
                name="answer_standing",
            ),
        ),
    ]
