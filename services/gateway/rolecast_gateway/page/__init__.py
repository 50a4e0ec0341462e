"""The web page: its files, and the routes that it calls."""

from fastapi import APIRouter

from rolecast_gateway.page import browse_routes, correction_routes, file_routes, lookup_routes, sample_routes

router = APIRouter()
for _routes in (file_routes, lookup_routes, correction_routes, browse_routes, sample_routes):
    router.include_router(_routes.router)
