from django.db import transaction
from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView

from .models import Counter, Stroke


class StrokesView(APIView):
    authentication_classes = permission_classes = throttle_classes = ()

    def post(self, request, number):
        with transaction.atomic():
            counter = Counter.objects.select_for_update().get(pk=number)
            stroke = Stroke.objects.create(counter=counter, text=request.data["text"])
        return Response({"id": stroke.pk}, status=201)


urlpatterns = [path("api/v1/counters/<int:number>/strokes", StrokesView.as_view())]
