import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_older_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="hints",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="result",
            name="level",
            field=models.CharField(blank=True, db_default="", default="", max_length=6),
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "due_at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, null=True
                    ),
                ),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("unfinished", models.PositiveSmallIntegerField(db_default=0, default=0)),
                ("error", models.TextField(blank=True)),
                ("notes", models.JSONField(default=dict)),
                ("findings", models.JSONField(null=True)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["created_at"], name="reviews_by_age"),
                    models.Index(
                        condition=models.Q(
                            models.Q(("error", ""), _negated=True),
                            ("due_at__isnull", False),
                            _connector="OR",
                        ),
                        fields=["due_at"],
                        name="unsettled_reviews",
                    ),
                ],
            },
        ),
    ]
