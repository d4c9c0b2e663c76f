"""Whether this process can serve."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from decisions.models import Meeting


def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Meeting.objects.exists()
    except DatabaseError:
        return JsonResponse({"detail": "The database cannot be reached."}, status=503)
    return JsonResponse({"detail": "ready"})
