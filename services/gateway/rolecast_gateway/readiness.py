"""Whether the gateway can label now, and if not, why."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor

from rolecast_core.document import Options
from rolecast_core.errors import ModelError, RolecastError, StageUnavailable
from rolecast_core.settings import Settings
from rolecast_pipeline.pipeline import Pipeline
from rolecast_pipeline.table import STAGES
from rolecast_service.errors import Loading, StageLoading
from rolecast_service.remote import RemoteStage

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_MISLABELLED_RETRY_SECONDS = 15


class ProbeFailed(ModelError, status=503):
    """The models load, but label the probe sentence wrongly."""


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

    def obstacle(self) -> RolecastError | None:
        with ThreadPoolExecutor(len(STAGES)) as pool:
            outages = [outage for outage in pool.map(_outage, self._remote) if outage]
        if not outages:
            return self._unproven
        self._unproven = Loading("The stages answer, and the probe sentence is being labelled.")
        down = [outage for outage in outages if not isinstance(outage, StageLoading)]
        worst = (down or outages)[0]
        worst.args = (" ".join(map(str, outages)),)
        return worst

    def watch(self, stop: threading.Event) -> None:
        while not stop.is_set():
            if before := self._unproven:
                if failure := self._probe():
                    self._unproven = failure
                    if str(failure) != str(before):
                        logger.warning("Not ready: %s", failure)
                elif self._unproven is before:  # An outage that was seen meanwhile calls for another probe.
                    self._unproven = None
                    logger.info("Ready: the probe sentence is labelled correctly.")
            is_mislabelled = isinstance(self._unproven, ProbeFailed)
            stop.wait(_MISLABELLED_RETRY_SECONDS if is_mislabelled else _RETRY_SECONDS)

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
