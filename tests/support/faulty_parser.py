"""A parser service that passes texts to the real one, and that a test can hold up, break or have kill.

It is steered by words in the texts and by files in its folder.
"""

import errno
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from rolecast_core.settings import Settings
from rolecast_pipeline.table import STAGES
from rolecast_service.remote import RemoteStage
from rolecast_service.server import listen, serve
from rolecast_service.stage_app import create_stage_app
from rolecast_service.watchdog import WatchedStage

HELD = "lentement"
"""A text with this word waits until the file `open` exists, and makes the file `holding` meanwhile."""
FRAGILE = "fragile"
"""A text with this word raises until the file `mended` exists."""
POISON = "poison"
"""A text with this word kills the process named in the file `victim`."""


class FaultyParser:
    def __init__(self):
        self._real = RemoteStage(STAGES["parser"], Settings())

    @property
    def models(self):
        return self._real.models | ({"labeller": "upgraded"} if Path("upgraded").exists() else {})

    def __call__(self, batch):
        texts = "".join(f"{request.text}\n" for request in batch)
        with Path("seen").open("a", encoding="utf-8") as seen:
            seen.write(texts)
        while HELD in texts and not Path("open").exists():
            Path("holding").touch()
            time.sleep(0.05)
        if FRAGILE in texts and not Path("mended").exists():
            raise ValueError("a fault caused by the test")
        if Path("full").exists() and "projets" in texts:
            raise OSError(errno.ENOSPC, "No space left on device")
        if POISON in texts:
            _kill_victim()
        return self._real(batch)


def _kill_victim():
    """After a restart, it waits for the test to name the new process."""
    while True:
        with suppress(ProcessLookupError, ValueError):
            return os.kill(int(Path("victim").read_text()), signal.SIGKILL)
        time.sleep(0.05)


if __name__ == "__main__":
    app = create_stage_app(STAGES["parser"], WatchedStage(FaultyParser()))
    serve({listen("127.0.0.1", int(sys.argv[1])): app})
