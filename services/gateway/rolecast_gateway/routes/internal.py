"""Where workers fetch chunks and post results. Only the internal port serves these."""

from typing import Annotated

from fastapi import APIRouter, Depends

from rolecast_gateway.gateway import GatewayDep
from rolecast_jobs.errors import OtherRelease
from rolecast_jobs.leases import RELEASE, ChunkResults, Lease, Setback, Ticket
from rolecast_service.limits import takes_upload

router = APIRouter(prefix="/internal/jobs/{job}/chunks/{chunk}")


async def _ticket(job: str, chunk: int, release: str = "0.2.0 or older") -> Ticket:
    if release != RELEASE:
        raise OtherRelease(f"The gateway is of release {RELEASE}, and the worker of {release}. Upgrade both.")
    return Ticket(job=job, chunk=chunk)


TicketDep = Annotated[Ticket, Depends(_ticket)]


@router.post("/claim")
def claim(ticket: TicketDep, gateway: GatewayDep) -> Lease | None:
    return gateway.coordinator.claim(ticket)


@router.post("/begin")
def begin(ticket: TicketDep, gateway: GatewayDep) -> bool:
    return gateway.coordinator.begin(ticket)


@router.post("/renew")
async def renew(ticket: TicketDep, gateway: GatewayDep, awaited: str | None = None) -> None:
    # Not in a thread: a lease must not lapse because the threads are all taken.
    gateway.coordinator.renew(ticket, awaited or None)


@router.post("/finish")
@takes_upload
def finish(ticket: TicketDep, results: ChunkResults, gateway: GatewayDep) -> None:
    gateway.coordinator.finish(ticket, results)


@router.post("/release")
def release(ticket: TicketDep, setback: Setback, gateway: GatewayDep) -> None:
    gateway.coordinator.release(ticket, setback)
