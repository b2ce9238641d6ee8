import os

from django.core.wsgi import get_wsgi_application

from games.api.doorstep import reading_all_as_json

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = reading_all_as_json(get_wsgi_application())
