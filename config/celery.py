"""The Celery app: `celery -A config.celery worker`, and `beat` for the sweep."""

import os

from celery import Celery
from celery.signals import setup_logging

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("glacierpost")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Web requests run on threads, where Celery would otherwise fall back to an unconfigured app.
app.set_default()
# With a receiver here, Celery leaves logging as the settings made it.
setup_logging.connect(lambda **_: None, weak=False)
