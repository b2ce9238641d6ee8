from django.urls import path

from . import views

urlpatterns = [path("unsubscribe/<str:signed>", views.subscription, name="unsubscribe")]
