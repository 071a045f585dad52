"""The memory of one tab, as a reader goes through the whole course in it."""

from contextlib import suppress

import psutil
from playwright.sync_api import Browser, Locator, Page
from support.browsing import PAGES, live

from benchmarks.reading import CHAPTER
from benchmarks.rig import PROJECT, metered, renderers, report

# Far less than a chapter takes to read. A browser collects its garbage only when it is idle.
READING_MS = 30_000


def megabytes() -> float:
    """The memory that is private to the processes that hold pages and workers."""
    total = 0
    for process in renderers():
        with suppress(psutil.Error):
            total += process.memory_full_info().uss
    return total / 1e6


def read(page: Page, address: str, parts: str) -> float:
    page.goto(address)
    for part in page.locator(parts).all():
        look_at(part)
    page.wait_for_timeout(READING_MS)
    return megabytes()


def look_at(part: Locator) -> None:
    if part.get_attribute("data-app"):
        live(part)
    else:
        part.scroll_into_view_if_needed()
        part.evaluate("image => image.decode()")


def measure(browser: Browser) -> None:
    with metered(PROJECT.site) as line, browser.new_page() as page:
        one = read(page, line.url + CHAPTER, "[data-app=kmeans]")
        tour = {path: read(page, line.url + path, "main img:visible, [data-app]") for path in PAGES}
        whole = read(page, line.url + CHAPTER, "[data-app=kmeans]")
    base, most = f"{one:.0f} MB", max(tour, key=lambda path: tour[path])
    ratio = whole / one
    report("Memory after the whole course", f"{whole:.0f} MB", base, f"{ratio:.2f}×", ratio <= 2)
    report(f"  at most, in {most}", f"{tour[most]:.0f} MB", base, f"{tour[most] / one:.2f}×")
