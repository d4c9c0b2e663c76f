from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("decisions", "0012_cheaper_seat_updates"),
    ]

    operations = [
        migrations.AddField(
            model_name="meeting",
            name="groups",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="reason",
            name="option",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="reason",
            name="stance",
            field=models.CharField(max_length=7, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="group",
            field=models.TextField(default=""),
        ),
    ]
