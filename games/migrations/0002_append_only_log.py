from django.db import migrations

from games.log.triggers import install_triggers, remove_triggers


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.RunPython(
            lambda _, editor: install_triggers(editor.connection),
            lambda _, editor: remove_triggers(editor.connection),
        )
    ]
