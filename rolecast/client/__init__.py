"""A client for a Rolecast server. It needs only httpx and pydantic."""

from rolecast.client.blocking import Client
from rolecast.client.calls import AsyncClient
from rolecast.client.errors import (
    ApiError,
    Busy,
    ClientError,
    InvalidRequest,
    NotFound,
    ServerError,
    Unauthorized,
    Unavailable,
    UnexpectedAnswer,
    Unfinished,
    Unreachable,
)

__all__ = [
    "ApiError",
    "AsyncClient",
    "Busy",
    "Client",
    "ClientError",
    "InvalidRequest",
    "NotFound",
    "ServerError",
    "Unauthorized",
    "Unavailable",
    "UnexpectedAnswer",
    "Unfinished",
    "Unreachable",
]
