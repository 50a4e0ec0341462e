"""A client for a Rolecast server. It needs only httpx and pydantic."""

from rolecast.client.blocking import Client as Client
from rolecast.client.calls import AsyncClient as AsyncClient
from rolecast.client.errors import ApiError as ApiError
from rolecast.client.errors import Busy as Busy
from rolecast.client.errors import ClientError as ClientError
from rolecast.client.errors import InvalidRequest as InvalidRequest
from rolecast.client.errors import NotFound as NotFound
from rolecast.client.errors import ServerError as ServerError
from rolecast.client.errors import Unauthorized as Unauthorized
from rolecast.client.errors import Unavailable as Unavailable
from rolecast.client.errors import UnexpectedAnswer as UnexpectedAnswer
from rolecast.client.errors import Unfinished as Unfinished
from rolecast.client.errors import Unreachable as Unreachable
