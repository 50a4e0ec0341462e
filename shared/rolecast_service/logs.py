"""JSON logs, with one request id across services and nothing of the users' text."""

import json
import logging
import traceback
from datetime import UTC, datetime

from rolecast_service.context import request_id

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


def log_as_json(service: str) -> None:
    log_with(JsonFormatter(service))
    logging.captureWarnings(True)


def log_with(formatter: logging.Formatter) -> None:
    """Send Rolecast's notices, and everyone's warnings, to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    handler.addFilter(lambda record: record.levelno >= logging.WARNING or record.name.startswith("rolecast"))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)


class JsonFormatter(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "message": record.getMessage().strip(),
            "request_id": request_id(),
        } | {name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS}
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's message may quote the user's text. Its type and its frames cannot.
            frames = traceback.extract_tb(error.__traceback__)
            entry["error"] = type(error).__name__
            entry["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(entry, default=str)
