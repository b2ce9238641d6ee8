from django.urls import include, path, re_path

from .views import account, clocks, help, history, moves, orders, pictures, service, tables, talk

_v1 = [
    path("me", account.MeView.as_view()),
    path("me/export", account.AccountExportView.as_view()),
    path("me/addresses", account.AddressesView.as_view()),
    path("me/addresses/<path:email>", account.AddressView.as_view()),
    path("me/away", clocks.AwayView.as_view()),
    path("me/back", clocks.BackView.as_view()),
    path("help", help.TopicsView.as_view()),
    path("help/<str:topic>", help.TopicView.as_view()),
    path("games", tables.GamesView.as_view()),
    path("games/<uuid:id>", tables.GameView.as_view()),
    path("games/<uuid:id>/join", tables.JoinView.as_view()),
    path("games/<uuid:id>/decline", tables.DeclineView.as_view()),
    path("games/<uuid:id>/invite", tables.InviteView.as_view()),
    path("games/<uuid:id>/abandon", tables.AbandonView.as_view()),
    path("games/<uuid:id>/resign", clocks.ResignView.as_view()),
    path("games/<uuid:id>/substitute", clocks.SubstituteView.as_view()),
    path("games/<uuid:id>/chat", talk.ChatView.as_view()),
    path("games/<uuid:id>/memo", talk.MemoView.as_view()),
    path("games/<uuid:id>/log", history.LogView.as_view()),
    path("games/<uuid:id>/choices", moves.ChoicesView.as_view()),
    path("games/<uuid:id>/moves", moves.MovesView.as_view()),
    path("games/<uuid:id>/undo", moves.UndoView.as_view()),
    path("games/<uuid:id>/preview", moves.PreviewView.as_view()),
    path("games/<uuid:id>/hint", moves.HintView.as_view()),
    path("games/<uuid:id>/orders", orders.OrdersView.as_view()),
    path("games/<uuid:id>/orders/<int:number>", orders.OrderView.as_view()),
    path("games/<uuid:id>/events", history.EventsView.as_view()),
    path("games/<uuid:id>/positions/<int:seq>", history.PositionView.as_view()),
    path("games/<uuid:id>/board.svg", pictures.BoardSvgView.as_view()),
    path("games/<uuid:id>/board.png", pictures.BoardPngView.as_view()),
    path("games/<uuid:id>/export", history.ExportView.as_view()),
    path("games/<uuid:id>/record", history.RecordView.as_view()),
    path("schema", service.SchemaView.as_view(), name="schema"),
    path("docs", service.DocsView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_v1)),
    re_path(r"^api(?:/|$)", service.NoRouteView.as_view()),
    path("healthz", service.health),
]
