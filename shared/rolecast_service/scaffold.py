"""What every Rolecast server has: problems, limits, a guard, a log, health and metrics."""

from fastapi import APIRouter, FastAPI
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.responses import PlainTextResponse, Response

from rolecast_core.settings import Settings
from rolecast_service.access import Guard
from rolecast_service.limits import BodyLimits
from rolecast_service.problems import answer_with_problems
from rolecast_service.request_log import RequestLog
from rolecast_service.settings import ServiceSettings
from rolecast_service.wire import Alive

_INTERNAL_BYTES = 512_000_000

_router = APIRouter(tags=["Operations"])


@_router.get("/healthz", summary="Whether the process is alive")
async def health() -> Alive:
    return Alive()


@_router.get("/metrics", summary="Prometheus metrics", response_class=PlainTextResponse)
def metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


def equip(app: FastAPI, public: Settings | None = None) -> FastAPI:
    """The public app has the API key and the users' limits. Others have the secret, and room for batches."""
    service = ServiceSettings()
    key = "api_key" if public else "service_secret"
    answer_with_problems(app)
    app.include_router(_router)
    app.add_middleware(
        BodyLimits, public or Settings(max_request_bytes=_INTERNAL_BYTES, max_upload_bytes=_INTERNAL_BYTES)
    )
    app.add_middleware(Guard, getattr(service, key), f"ROLECAST_{key.upper()}", service.host_names)
    app.add_middleware(RequestLog)
    return app
