import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import notifications.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="BouncingAddress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.EmailField(max_length=254, unique=True)),
                ("bounces", models.PositiveIntegerField(default=0)),
                ("stopped", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Mailbox",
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
                ("error", models.TextField(blank=True)),
                ("name", models.TextField(unique=True)),
                ("uid_validity", models.BigIntegerField(default=0)),
                ("last_uid", models.BigIntegerField(default=0)),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("polled_at", models.DateTimeField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="IncomingMail",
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
                ("error", models.TextField(blank=True)),
                ("raw", models.BinaryField()),
                (
                    "door",
                    models.CharField(
                        choices=[
                            ("inbox", "the local inbox"),
                            ("listener", "the SMTP listener"),
                            ("imap", "IMAP"),
                            ("webhook", "the provider's webhook"),
                        ],
                        default="inbox",
                        max_length=10,
                    ),
                ),
                ("oversized", models.BooleanField(default=False)),
                ("mailbox_digest", models.CharField(max_length=64, null=True, unique=True)),
                ("envelope_sender", models.TextField(null=True)),
                ("envelope_recipients", models.JSONField(default=list)),
                ("fingerprint", models.CharField(max_length=64, null=True, unique=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("acted", "changed something"),
                            ("answered", "was answered, and changed nothing"),
                            ("unreadable", "held no command that could be used"),
                            ("automatic", "was written by a machine"),
                            ("bounce", "reported that a letter of ours will never arrive"),
                            ("repeated", "had been delivered before"),
                            ("stranger", "had no token and came from no player"),
                        ],
                        max_length=20,
                    ),
                ),
                ("crashes", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["player", "created_at"], name="notificatio_player__b7a73d_idx"
                    ),
                    models.Index(
                        condition=models.Q(
                            models.Q(("error", ""), _negated=True),
                            ("due_at__isnull", False),
                            _connector="OR",
                        ),
                        fields=["id"],
                        name="unsettled_incoming",
                    ),
                    models.Index(fields=["created_at"], name="incoming_by_age"),
                    models.Index(
                        condition=models.Q(
                            models.Q(("outcome", ""), _negated=True),
                            models.Q(("raw", b""), _negated=True),
                        ),
                        fields=["created_at"],
                        name="full_incoming",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Letter",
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
                ("error", models.TextField(blank=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("invitation", "Invitation"),
                            ("declined", "Declined"),
                            ("started", "Started"),
                            ("prompt", "Prompt"),
                            ("receipt", "Receipt"),
                            ("refusal", "Refusal"),
                            ("answer", "Answer"),
                            ("ahead", "Ahead"),
                            ("summary", "Summary"),
                            ("result", "Result"),
                            ("undone", "Undone"),
                            ("reminder", "Reminder"),
                            ("expired", "Expired"),
                            ("seat", "Seat"),
                            ("resigning", "Resigning"),
                            ("abandoning", "Abandoning"),
                            ("publicity", "Publicity"),
                            ("welcome", "Welcome"),
                            ("address", "Address"),
                            ("sign-in", "Sign In"),
                        ],
                        max_length=20,
                    ),
                ),
                ("address", models.EmailField(max_length=254)),
                ("decision", models.PositiveIntegerField(null=True)),
                (
                    "token",
                    models.CharField(
                        default=notifications.models.new_token, max_length=20, unique=True
                    ),
                ),
                ("message_id", models.CharField(max_length=320, unique=True)),
                ("subject", models.TextField()),
                ("text", models.TextField()),
                ("html", models.TextField(default="")),
                ("position", models.PositiveIntegerField(default=None, null=True)),
                ("remarks", models.JSONField(default=list)),
                ("heard", models.PositiveBigIntegerField(default=0)),
                ("sent_at", models.DateTimeField(null=True)),
                ("undeliverable_at", models.DateTimeField(null=True)),
                ("revoked", models.BooleanField(default=False)),
                ("provider_id", models.CharField(blank=True, db_index=True, max_length=320)),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="letters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(
                            models.Q(("error", ""), _negated=True),
                            ("due_at__isnull", False),
                            _connector="OR",
                        ),
                        fields=["id"],
                        name="unsettled_letters",
                    ),
                    models.Index(fields=["created_at"], name="letters_by_age"),
                    models.Index(
                        condition=models.Q(
                            models.Q(
                                ("sent_at__isnull", False),
                                ("undeliverable_at__isnull", False),
                                _connector="OR",
                            ),
                            models.Q(("text", ""), _negated=True),
                        ),
                        fields=["created_at"],
                        name="full_letters",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Unsubscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "game"), name="unsubscribed_once")
                ],
            },
        ),
    ]
