"""Whether the gateway can label now, and if not, why."""

import logging
import threading
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI, Request, Response

from rolecast_core.document import Options
from rolecast_core.errors import ModelError, RolecastError, StageUnavailable
from rolecast_core.settings import Settings
from rolecast_pipeline.pipeline import Pipeline
from rolecast_pipeline.table import STAGES
from rolecast_service.errors import Loading, StageLoading
from rolecast_service.problems import problem_response, problems
from rolecast_service.remote import RemoteStage
from rolecast_service.wire import Ready

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_MISLABELLED_RETRY_SECONDS = 15


class ProbeFailed(RolecastError):
    """The models load, but label the probe sentence wrongly."""

    code = ModelError.code
    status = 503


class Readiness:
    """The probe costs a translation, so it runs at the start and after an outage, not for every caller."""

    def __init__(self, pipeline: Pipeline, settings: Settings) -> None:
        self._pipeline = pipeline
        remote = [row for row in STAGES.values() if settings.url_of(row.name)]
        self._remote = [RemoteStage(row, settings) for row in remote]
        # A stage that nobody has asked for is not loaded just to be probed.
        self._probed = [Options()]
        self._probed += [
            Options(lang=row.lang, method=row.method) for row in remote if row.lang and row.method
        ]
        self._unproven: RolecastError | None = Loading("The models are loading.")
        self._doubted = threading.Event()
        self._stopped = threading.Event()

    def obstacle(self) -> RolecastError | None:
        with ThreadPoolExecutor(len(STAGES)) as pool:
            outages = [outage for outage in pool.map(_outage, self._remote) if outage]
        if not outages:
            return self._unproven
        self._unproven = Loading("The stages answer, and the probe sentence is being labelled.")
        self._doubted.set()
        down = [outage for outage in outages if not isinstance(outage, StageLoading)]
        worst = (down or outages)[0]
        worst.args = (" ".join(map(str, outages)),)
        return worst

    def watch(self) -> None:
        while True:
            self._doubted.clear()
            if self._stopped.is_set():  # After the clearing, which could otherwise undo a stop.
                return
            before, self._unproven = self._unproven, (failure := self._probe())
            if failure is None:
                logger.info("Ready: the probe sentence is labelled correctly.")
                self._doubted.wait()
                continue
            if str(failure) != str(before):
                logger.warning("Not ready: %s", failure)
            self._stopped.wait(
                _MISLABELLED_RETRY_SECONDS if isinstance(failure, ProbeFailed) else _RETRY_SECONDS
            )

    def stop(self) -> None:
        self._stopped.set()
        self._doubted.set()

    def _probe(self) -> RolecastError | None:
        try:
            for options in self._probed:
                self._pipeline.probe(options)
        except StageUnavailable as error:
            return error if error.status == StageUnavailable.status else Loading(str(error))
        except ModelError as error:
            return ProbeFailed(str(error))
        return None


def _outage(stage: RemoteStage) -> RolecastError | None:
    try:
        stage.check()
    except StageUnavailable as error:
        return error
    except RolecastError as error:
        return ProbeFailed(str(error))
    return None


@asynccontextmanager
async def _watching(app: FastAPI) -> AsyncIterator[None]:
    app.state.readiness = readiness = Readiness(app.state.pipeline, app.state.settings)
    threading.Thread(target=readiness.watch, name="readiness", daemon=True).start()
    try:
        yield
    finally:
        readiness.stop()


router = APIRouter(tags=["Operations"], lifespan=_watching)


@router.get(
    "/readyz",
    summary="Whether every stage answers, and a probe sentence was labelled correctly",
    response_model=Ready,
    responses=problems(Loading, StageUnavailable, ProbeFailed),
)
def ready(request: Request) -> Ready | Response:
    obstacle = request.app.state.readiness.obstacle()
    return problem_response(obstacle) if obstacle else Ready()
