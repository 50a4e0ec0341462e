"""The gateway: the public API and the page, and the internal routes on a port of their own."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from rolecast_core.settings import Settings
from rolecast_gateway import (
    allennlp_routes,
    claim_routes,
    delivery_routes,
    explain_routes,
    internal_routes,
    job_routes,
    label_routes,
    page,
    readiness,
)
from rolecast_gateway.openapi import complete
from rolecast_gateway.review.scores import Scorer
from rolecast_pipeline.pipeline import Pipeline
from rolecast_service.limits import Admission
from rolecast_service.scaffold import equip
from rolecast_service.settings import ServiceSettings

ROUTERS = (
    label_routes.router,
    explain_routes.router,
    allennlp_routes.router,
    job_routes.router,
    claim_routes.router,
    page.router,
    delivery_routes.router,
    readiness.router,
)
"""Their lifespans start in this order."""

_DESCRIPTION = (
    "Who did what to whom in French text, in English PropBank roles, and why. "
    "Offsets count Unicode code points in the text as it was sent. "
    "Errors are RFC 9457 problem documents with a stable `code`."
)


def create_app(pipeline: Pipeline, settings: Settings, score_sample: Scorer) -> FastAPI:
    service = ServiceSettings()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        # A full queue holds a thread for each request, and must leave the other routes theirs.
        current_default_thread_limiter().total_tokens += service.max_pending_requests
        yield

    app = FastAPIOffline(
        title="Rolecast",
        version=version("rolecast"),
        description=_DESCRIPTION,
        redoc_url=None,
        static_url="/docs/assets",
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
        lifespan=lifespan,
    )
    app.state.pipeline = pipeline
    app.state.settings = settings
    app.state.score_sample = score_sample
    app.state.admission = Admission("gateway", service.max_pending_requests)
    for router in ROUTERS:
        app.include_router(router)
    draft = app.openapi
    app.openapi = cache(lambda: complete(draft(), bool(service.api_key)))  # type: ignore[method-assign]
    return equip(app, public=settings)


def create_internal_app(public: FastAPI) -> FastAPI:
    """For workers. It shares the public app's state, so that app's lifespan must be running."""
    app = FastAPI(title="Rolecast's internal port", openapi_url=None)
    app.state = public.state
    app.include_router(internal_routes.router)
    return equip(app)
