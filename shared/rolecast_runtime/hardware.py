"""What the settings mean on this machine."""

import os

from rolecast_core.settings import Settings


def thread_count(settings: Settings) -> int:
    return settings.threads or os.cpu_count() or 1
