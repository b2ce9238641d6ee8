from django.urls import path

from .webhook import PREFIX, webhook

urlpatterns = [path(f"{PREFIX}<path:route>", webhook)]
