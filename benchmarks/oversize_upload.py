"""How soon, and in how much memory, is an upload past the limit refused?"""

import gzip
import http.client
import io
import itertools
import time
import zipfile
from collections.abc import Iterable
from contextlib import closing, suppress
from typing import Annotated

import openpyxl
import typer
from rig import Rig, running

from rolecast_core.settings import Settings

_BLOCK = b"Nous soutenons votre projet.\n" * 36_000


def upload(rig: Rig, name: str, blocks: Iterable[bytes], length: int | None = None) -> int:
    """With no length, the body is sent in chunks and the server cannot know its size."""
    head = f'--cut\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'.encode()
    tail = b"\r\n--cut--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=cut"}
    if length:
        headers["Content-Length"] = str(len(head) + length + len(tail))
        # As curl does for a large body, it waits to hear whether the server wants it.
        headers["Expect"] = "100-continue"
    url = rig.http.base_url
    with closing(http.client.HTTPConnection(url.host, url.port)) as connection:
        with suppress(ConnectionError):
            body = () if length else itertools.chain([head], blocks, [tail])
            connection.request("POST", "/v1/jobs", body, headers)
        return connection.getresponse().status


def swollen_workbook(blocks: int) -> bytes:
    empty, swollen = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(empty)
    with (
        zipfile.ZipFile(empty) as source,
        zipfile.ZipFile(swollen, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in source.namelist():
            with book.open(name, "w", force_zip64=True) as part:
                part.write(source.read(name))
                if "worksheets" in name:
                    part.writelines(itertools.repeat(b" " * len(_BLOCK), blocks))
    return swollen.getvalue()


def main(limit: Annotated[int, typer.Option(help="In bytes.")] = Settings().max_upload_bytes) -> None:
    blocks = int(1.05 * limit) // len(_BLOCK) + 1
    uploads = [
        ("plain, of a stated size", "a.txt", [], blocks * len(_BLOCK)),
        ("plain, of no stated size", "a.txt", [_BLOCK] * blocks, None),
        ("gzip, ten times the limit", "a.txt.gz", [gzip.compress(_BLOCK)] * blocks * 10, None),
        ("xlsx", "a.xlsx", [swollen_workbook(blocks)], None),
    ]
    with running(workers=0, delay=0, ROLECAST_MAX_UPLOAD_BYTES=str(limit)) as rig:
        print(f"limit {limit:,} bytes; gateway's peak at rest {rig.gateway.peak_megabytes:.0f} MB")
        for kind, name, content, length in uploads:
            began = time.monotonic()
            status = upload(rig, name, content, length)
            seconds = time.monotonic() - began
            print(f"{kind:28}{status} in {seconds:5.2f} s; peak {rig.gateway.peak_megabytes:.0f} MB")


if __name__ == "__main__":
    typer.run(main)
