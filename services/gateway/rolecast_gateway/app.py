"""The gateway: the public API and the page, and the internal routes on a port of their own."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI
from fastapi.concurrency import contextmanager_in_threadpool
from fastapi_offline import FastAPIOffline

from rolecast_core.settings import Settings
from rolecast_gateway.gateway import Gateway
from rolecast_gateway.openapi import complete
from rolecast_gateway.review.samples import Scorer
from rolecast_gateway.routes import browsing, claims, corrections, jobs, labelling, page, samples, uploads
from rolecast_gateway.routes.internal import router as internal_router
from rolecast_pipeline.pipeline import Pipeline
from rolecast_service.scaffold import equip
from rolecast_service.settings import ServiceSettings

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
        app.state.gateway = gateway = Gateway(pipeline, settings, score_sample)
        async with contextmanager_in_threadpool(gateway.running()):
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
    for routes in (labelling, uploads, jobs, claims, corrections, browsing, samples, page):
        app.include_router(routes.router)
    draft = app.openapi
    app.openapi = cache(lambda: complete(draft(), bool(service.api_key)))  # type: ignore[method-assign]
    return equip(app, public=settings)


def create_internal_app(public: FastAPI) -> FastAPI:
    """For workers. It shares the public app's state, so that app's lifespan must be running."""
    app = FastAPI(title="Rolecast's internal port", openapi_url=None)
    app.state = public.state
    app.include_router(internal_router)
    return equip(app)
