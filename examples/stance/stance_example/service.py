"""Takes Rolecast's deliveries: `uvicorn --factory stance_example.service:app_from_environment`."""

import os
import threading
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, ValidationError
from standardwebhooks import Webhook, WebhookVerificationError

from stance_example.english import EnglishStance, english_stances
from stance_example.inbox import Inbox
from stance_example.messages import MESSAGE, Batch, Notice
from stance_example.report import draw, write_stances
from stance_example.scoring import stances

MAX_MESSAGE_BYTES = 20_000_000


class Sentence(BaseModel):
    text: str = Field(max_length=10_000)
    domain: str
    """This detector has one lexicon for every domain."""


def app_from_environment() -> FastAPI:
    if not (secret := os.environ.get("STANCE_SECRET")):
        raise SystemExit("Set STANCE_SECRET to the destination's secret: try `openssl rand -base64 32`.")
    return create_app(secret, Path(os.environ.get("STANCE_DATA_DIR", ".")))


def create_app(secret: str, folder: Path) -> FastAPI:
    """When a job ends, its chart and its stances appear in `folder`, as JOB.png and JOB.jsonl."""
    folder.mkdir(parents=True, exist_ok=True)
    app, webhook, inbox = FastAPI(title="Stance example"), Webhook(secret), Inbox(folder / "inbox.sqlite")
    drawing = threading.Lock()

    def report(notice: Notice) -> None:
        found = list(stances(inbox.propositions(notice.job)))
        subtitle = (
            f"{len(found):,} stances in {notice.done:,} of {notice.total:,} documents, scored by a lexicon"
        )
        with drawing:
            write_stances(found, folder / f"{notice.job}.jsonl")
            draw(found, subtitle, folder / f"{notice.job}.png")

    @app.post("/deliveries", status_code=204)
    async def receive(request: Request) -> None:
        """The answer comes only when the work is on disk, since Rolecast then forgets the message."""
        body = await _body(request)
        try:
            webhook.verify(body, dict(request.headers), json_parse=False)
            message = MESSAGE.validate_json(body)
        except WebhookVerificationError as error:
            raise HTTPException(401, str(error)) from error
        except ValidationError as error:
            raise HTTPException(422, "The message is neither a batch nor a notice.") from error
        if isinstance(message, Batch):
            await run_in_threadpool(inbox.add, message)
        else:
            await run_in_threadpool(report, message)

    @app.post("/stance/sentence")
    def score(sentence: Sentence) -> dict[str, list[EnglishStance]]:
        return {"stances": english_stances(sentence.text)}

    @app.get("/healthz")
    def alive() -> dict[str, str]:
        return {"status": "alive"}

    return app


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_MESSAGE_BYTES:
            raise HTTPException(413, f"The message is past {MAX_MESSAGE_BYTES:,} bytes. Lower batch_size.")
    return bytes(body)
