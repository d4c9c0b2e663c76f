from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("decisions", "0004_objection_id"),
    ]

    operations = [
        migrations.CreateModel(
            name="DeletedMeeting",
            fields=[
                ("id", models.CharField(max_length=12, primary_key=True, serialize=False)),
            ],
        ),
    ]
