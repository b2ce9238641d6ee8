"""The Celery app: `celery -A config.celery worker`, and `beat` for the sweep."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("glacierpost")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Web requests run on threads, where Celery would otherwise fall back to an unconfigured app.
app.set_default()
