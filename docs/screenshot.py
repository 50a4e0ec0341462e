"""Takes the README's screenshot from a running gateway: `python docs/screenshot.py [URL]`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer
from playwright.sync_api import sync_playwright


def main(url: Annotated[str, typer.Argument()] = "http://127.0.0.1:8000") -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1100, "height": 1000}, device_scale_factor=1.5)
        page.goto(url)
        page.get_by_role("link", name="Light verb").click()
        bottom = page.locator(".panel").first.evaluate("panel => panel.getBoundingClientRect().bottom")
        page.set_viewport_size({"width": 1100, "height": int(bottom) + 11})
        page.screenshot(path=Path(__file__).with_name("screenshot.png"))


if __name__ == "__main__":
    typer.run(main)
