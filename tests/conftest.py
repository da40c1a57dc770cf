"""The one browser that all tests share."""

import inspect

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import chromium_arguments, chromium_path

PATIENCE_MS = 30_000
pytest_plugins = ["tests.support.runtime", "tests.support.service", "tests.support.postgres"]


def pytest_collection_modifyitems(items):
    # Playwright keeps an event loop running in this thread, after which no asyncio test can start its own.
    with_asyncio = {item.path for item in items if inspect.iscoroutinefunction(item.function)}
    with_browser = {item.path for item in items if "playwright" in item.fixturenames}
    # Browser files next, so that the quick ones even out the workers at the end.
    items.sort(key=lambda item: (item.path not in with_asyncio, item.path not in with_browser))


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    path = chromium_path()
    chromium = playwright.chromium.launch(executable_path=path, args=chromium_arguments())
    yield chromium
    chromium.close()


@pytest.fixture
def open_page(browser):
    """Opens a page as another person would: with storage of its own. An uncaught error in it fails the test."""
    contexts, errors = [], []

    def open_one(url=None, **options):
        # With no graphics card, drawing each fade takes a tenth of the tests' time.
        context = browser.new_context(**{"ignore_https_errors": True, "reduced_motion": "reduce", **options})
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: errors.append(error.error))
        contexts.append(context)
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert not errors
