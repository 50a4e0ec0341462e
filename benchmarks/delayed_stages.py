"""Stands in for the stages of the `direct` method: each call takes a fixed time, and calls overlap freely."""

import asyncio
import re
import sys
from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse

from rolecast_service.server import listen, serve
from rolecast_service.wire import stage_path


def parse(request: dict[str, Any]) -> dict[str, Any]:
    words = [
        {
            "id": at,
            "form": word[0],
            "lemma": word[0],
            "norm": word[0],
            "start": word.start(),
            "end": word.end(),
        }
        | {"upos": "X", "feats": "_", "head": 0 if at == 2 else 2, "deprel": "root" if at == 2 else "dep"}
        for at, word in enumerate(re.finditer(r"\S+", request["text"]), start=1)
    ]
    return {"sentences": [words]}


def label(request: dict[str, Any]) -> dict[str, Any]:
    arguments = [
        {"role": "ARG0", "start": 0, "end": 1, "head": 0},
        {"role": "ARG1", "start": 2, "end": len(request["words"]), "head": 2},
    ]
    frame = {"evoker": {"predicate": 1, "roleset": "support.01"}, "arguments": arguments}
    return {"frames": [frame] if len(request["words"]) > 2 else []}


def create_app(delay: float) -> FastAPI:
    app = FastAPI()

    @app.post(stage_path("parser"))
    @app.post(stage_path("french-srl"))
    async def answer(request: Request) -> JSONResponse:
        stage = parse if request.url.path == stage_path("parser") else label
        items = [stage(item) for item in (await request.json())["items"]]
        await asyncio.sleep(delay)
        return JSONResponse({"items": items, "models": {"stages": "fixed delay"}})

    return app


if __name__ == "__main__":
    serve({listen("127.0.0.1", int(sys.argv[1])): create_app(float(sys.argv[2]))})
