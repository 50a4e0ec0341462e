"""`rolecast worker`."""

from typing import Annotated

import typer

from rolecast_core.settings import Settings


def worker(
    check: Annotated[
        bool, typer.Option("--check", help="Do no work: exit with 0 if a worker on this host is alive.")
    ] = False,
) -> None:
    """Label the chunks of corpus jobs that the gateway queues in Redis."""
    from rolecast.assembly import build_pipeline
    from rolecast_jobs.settings import JobSettings
    from rolecast_service.logs import log_as_json
    from rolecast_service.watchdog import WatchedStage
    from rolecast_worker.worker import check_worker, run_worker

    if check:
        check_worker(JobSettings())
    else:
        log_as_json("worker")
        settings = Settings()
        pipeline = build_pipeline(
            settings, lambda name, stage: stage if settings.url_of(name) else WatchedStage(stage)
        )
        run_worker(pipeline, JobSettings())
