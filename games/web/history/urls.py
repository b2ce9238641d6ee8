from django.urls import include, path

from . import views

_of_a_history = [
    path("<int:seq>", views.PositionView.as_view(), name="history-at"),
    path("ledger", views.LedgerView.as_view(), name="history-ledger"),
    path("moves", views.MovesView.as_view(), name="history-moves"),
    path("events", views.EventsView.as_view(), name="history-events"),
    path("undone", views.UndoneView.as_view(), name="history-undone"),
    path("audit", views.AuditView.as_view(), name="history-audit"),
]

urlpatterns = [
    path("games/<uuid:id>/history", views.PositionView.as_view(), name="history"),
    path("games/<uuid:id>/history/", include(_of_a_history)),
]
