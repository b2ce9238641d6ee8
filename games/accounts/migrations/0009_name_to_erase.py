from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_pending_erasure"),
    ]

    operations = [
        migrations.AddField(
            model_name="pendingerasure",
            name="name",
            field=models.TextField(blank=True),
        ),
    ]
