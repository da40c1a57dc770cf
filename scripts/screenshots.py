"""Takes the README's picture from a real service. With `--all FOLDER`, every screen, for looking them over.

Run it from the project's folder, after `make bundle`: `python -m scripts.screenshots`.
"""

import argparse
import base64
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

from tests.support.browser import chromium_arguments, chromium_path
from tests.web.people import LAPTOP, PHONE, start_for_phones
from tests.web.tour import tour

PICTURE = Path(__file__).parents[1] / "docs/images/web-table.png"
SIDE_BY_SIDE = """<body style="margin: 0; display: flex; gap: 20px; align-items: center">
<img src="data:image/png;base64,{fight}" style="border: 1px solid #8a8577; border-radius: 10px">
<img src="data:image/png;base64,{player}" style="border: 9px solid #3a3f4d; border-radius: 30px">"""

Screens = Iterator[tuple[str, Page]]


def take(page: Page, size: ViewportSize, dark: bool, whole: bool = False) -> bytes:
    page.set_viewport_size(size)
    page.emulate_media(color_scheme="dark" if dark else "light")
    page.evaluate("scrollTo(0, 0)")
    page.mouse.move(0, 0)
    return page.screenshot(full_page=whole, animations="disabled")


def readme_picture(screens: Screens, browser: Browser) -> None:
    sizes: dict[str, ViewportSize] = {
        "fight": {"width": 1180, "height": 720},
        "player": {"width": 360, "height": 700},
    }
    shots = {}
    for name, page in screens:
        if name in sizes:
            shots[name] = base64.b64encode(take(page, sizes[name], dark=name == "player")).decode()
        if len(shots) == len(sizes):
            break
    both = browser.new_page(viewport={"width": 1580, "height": 722})
    both.set_content(SIDE_BY_SIDE.format(**shots))
    both.screenshot(path=PICTURE, omit_background=True)


def every_screen(screens: Screens, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, page in screens:
        whole = not page.get_by_role("dialog").count()
        for size in (PHONE, LAPTOP):
            for theme in ("dark", "light"):
                shot = take(page, size, theme == "dark", whole)
                (folder / f"{name}-{size['width']}-{theme}.png").write_bytes(shot)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    folder = parser.parse_args().all
    expect.set_options(timeout=30_000)
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        service = start_for_phones(Path(data))
        try:
            path = chromium_path()
            browser = playwright.chromium.launch(executable_path=path, args=chromium_arguments())

            def open_page(url: str, viewport: ViewportSize = LAPTOP, has_touch: bool = False) -> Page:
                page = browser.new_page(viewport=viewport, has_touch=has_touch)
                page.goto(url)
                return page

            screens = tour(service, open_page)
            if folder:
                every_screen(screens, folder)
            else:
                readme_picture(screens, browser)
        finally:
            service.finish()


if __name__ == "__main__":
    main()
