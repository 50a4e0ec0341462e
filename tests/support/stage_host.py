"""The six real stage services in one process, so that they share one loaded encoder."""

import sys

from rolecast.assembly import load_stage
from rolecast_core.settings import Settings
from rolecast_pipeline.routes import CORE_STAGES
from rolecast_pipeline.table import STAGES
from rolecast_service.logs import log_as_json
from rolecast_service.server import listen, serve
from rolecast_service.stage_app import create_stage_app


def stage_apps(ports, settings):
    """One port for each stage, in the order of CORE_STAGES."""
    stages = {name: load_stage(name, settings) for name in CORE_STAGES}
    return {
        listen("127.0.0.1", port): create_stage_app(STAGES[name], stage)
        for (name, stage), port in zip(stages.items(), ports, strict=True)
    }


if __name__ == "__main__":
    log_as_json("stages")
    serve(stage_apps([int(port) for port in sys.argv[1:]], Settings()))
