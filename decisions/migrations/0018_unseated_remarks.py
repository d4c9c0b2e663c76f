import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("decisions", "0017_anonymous"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="handed_over",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="dissent",
            name="seat",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="dissents",
                to="decisions.seat",
            ),
        ),
        migrations.AlterField(
            model_name="objection",
            name="seat",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="objections",
                to="decisions.seat",
            ),
        ),
        migrations.AlterField(
            model_name="reason",
            name="seat",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reasons",
                to="decisions.seat",
            ),
        ),
        migrations.AlterField(
            model_name="suggestion",
            name="seat",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="suggestions",
                to="decisions.seat",
            ),
        ),
    ]
