from django.urls import path

from . import views

urlpatterns = [
    path("inbox/<slug:secret>", views.letters, name="inbox"),
    path("inbox/<slug:secret>/visit", views.visit, name="inbox-visit"),
    path("inbox/<slug:secret>/<int:number>", views.letter, name="inbox-letter"),
    path("inbox/<slug:secret>/<int:number>/board.png", views.picture, name="inbox-picture"),
    path("inbox/<slug:secret>/<int:number>/next", views.next_letter, name="inbox-next"),
]
