"""How long does the first page of a large job take to open in Chromium?

The job is generated: the real labels of a few sentences, with random rolesets and confidences.
"""

import random
import shutil
import statistics
import time

import typer
from playwright.sync_api import Browser, sync_playwright
from rig import Rig, running

from rolecast_core.document import Document, Record
from rolecast_core.rolesets import rolesets
from rolecast_jobs.job import JobRequest
from rolecast_jobs.store import JobStore

_SEEDS = {
    "Nous soutenons votre projet.": "We support your project.",
    "Les électeurs font confiance au maire.": "The voters trust the mayor.",
    "Marie pense que le gouvernement baissera les impôts.": "Marie thinks the government will cut taxes.",
    "Le ministre a répondu à la question hier soir.": "The minister answered the question last night.",
}


def _generate(rig: Rig, documents: int) -> str:
    answers = (
        rig.http.post("/v1/explain", json={"text": text, "english": english})
        for text, english in _SEEDS.items()
    )
    seeds = [Document.model_validate(answer.raise_for_status().json()["document"]) for answer in answers]
    chance, names = random.Random(0), sorted(rolesets())

    def labelled(record: Record) -> Document:
        seed = next(each for each in seeds if record.text.startswith(each.text))
        # As in a real corpus, a few rolesets are common and most are rare.
        frames = tuple(
            frame.model_copy(
                update={
                    "roleset": names[int(len(names) ** chance.random()) - 1],
                    "confidence": chance.random(),
                }
            )
            for frame in seed.sentences[0].frames
        )
        sentence = seed.sentences[0].model_copy(update={"frames": frames})
        return seed.model_copy(update={"text": record.text, "sentences": (sentence,)})

    # It is filled out of the gateway's sight, which would otherwise label it.
    store = JobStore(rig.folder / "generated", chunk_documents=1000)
    records = (Record(id=str(at), text=f"{chance.choice(seeds).text} #{at}") for at in range(documents))
    job = store.create(records, JobRequest(name="generated.csv"))
    while chunks := job.pending(100):
        for chunk in chunks:
            job.finish(chunk.number, [labelled(record) for record in job.records(chunk.number)])
    job.folder.rename(rig.folder / "jobs" / job.id)
    return job.id


def _seconds_to_open(browser: Browser, address: str) -> float:
    """With an empty cache, from the start of navigation until the charts and 20 results are drawn."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address, wait_until="commit")
        drawn = "() => document.querySelectorAll('.results > li').length === 20 && performance.now()"
        return float(page.wait_for_function(drawn).json_value()) / 1000


def main(documents: int = 100_000, repeats: int = 5) -> None:
    with running(workers=0, delay=None) as rig, sync_playwright() as playwright:
        job = _generate(rig, documents)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        address, results = str(rig.http.base_url.join(f"/#/jobs/{job}")), f"/v1/jobs/{job}/documents"
        began, idle = time.monotonic(), rig.gateway.cpu_seconds
        while (page := rig.http.get(results).raise_for_status().json())["indexing"]:
            time.sleep(2)
        if page["total"] != documents:
            raise SystemExit(f"The index holds {page['total']:,} documents of {documents:,}.")
        seconds, cpu = time.monotonic() - began, rig.gateway.cpu_seconds - idle
        print(f"indexing {documents:,} documents: {seconds:.0f} s, of which {cpu:.0f} s of CPU")
        commonest = rig.http.get(f"/v1/jobs/{job}/counts").json()["roleset"][0]["value"]
        for name, query in (("first page", ""), ("filtered twice", f"?roleset={commonest}&lemma=soutenir")):
            times = [_seconds_to_open(browser, address + query) for _ in range(repeats)]
            print(f"{name}: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")


if __name__ == "__main__":
    typer.run(main)
