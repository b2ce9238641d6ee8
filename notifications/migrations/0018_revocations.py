from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def note_revocations(apps: Any, _: object) -> None:
    revoked = apps.get_model("notifications", "Letter").objects.filter(revoked=True)
    newest = revoked.values("player_id", "game_id").annotate(last_letter=models.Max("pk"))
    revocation = apps.get_model("notifications", "Revocation")
    revocation.objects.bulk_create(revocation(**each) for each in newest)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_sweep_indexes"),
        ("notifications", "0017_leagues"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Revocation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_letter", models.PositiveBigIntegerField()),
            ],
        ),
        migrations.AddIndex(
            model_name="letter",
            index=models.Index(fields=["game", "player", "heard"], name="letters_by_talk"),
        ),
        migrations.AddIndex(
            model_name="letter",
            index=models.Index(fields=["game", "player", "position"], name="letters_by_board"),
        ),
        migrations.AddField(
            model_name="revocation",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"
            ),
        ),
        migrations.AddField(
            model_name="revocation",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="revocation",
            constraint=models.UniqueConstraint(fields=("player", "game"), name="revoked_once"),
        ),
        migrations.RunPython(note_revocations),
        migrations.RemoveField(model_name="letter", name="revoked"),
    ]
