from django.urls import path

from . import health, scraping

urlpatterns = [
    path("healthz", health.ready),
    path("livez", health.alive),
    path("metrics", scraping.metrics),
]
